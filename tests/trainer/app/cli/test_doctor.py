import json
import os
import shutil
import socket
import time
from types import SimpleNamespace

import psutil
import pytest

from devices.child_process import start_python
from devices.headset import problems
from profiles.settings import DeviceChoice
from tests.rigs.bluez import fake_bluez
from tests.rigs.monado import monado
from tests.rigs.mosquitto import free_port, mosquitto
from trainer.app.config import pairing
from trainer.app.doctor import headset, servers
from trainer.app.doctor.checks import run_checks
from trainer.app.doctor.clock import check_clock
from trainer.app.doctor.folder import check_folder
from trainer.app.doctor.headset import check_headset

CHECKS = ["settings", "data", "bike", "bluetooth", "headset", "broker", "page", "clock"]


@pytest.fixture(autouse=True)
def bare_computer(monkeypatch, tmp_path):
    monkeypatch.setenv("TRAINER_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("TRAINER_HEADSET", "none")
    monkeypatch.setenv("TRAINER_MQTT_PORT", "0")
    monkeypatch.setenv("TRAINER_HTTP_PORT", "0")
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={tmp_path}/no-bus")
    monkeypatch.setenv("XR_RUNTIME_JSON", str(tmp_path / "no-runtime.json"))


@pytest.fixture
def troubles(trainer):
    """The checks that failed or warned, as text."""

    def run(options):
        code, out, _ = trainer(f"doctor --json {options}")
        report = json.loads(out)
        assert [check["check"] for check in report["checks"]] == CHECKS
        assert code == (not report["ok"]) == any(check["verdict"] == "failed" for check in report["checks"])
        bad = [check for check in report["checks"] if check["verdict"] in ("failed", "warning")]
        assert all(check["fix"] for check in bad)
        return {check["check"]: f"{check['verdict']}: {check['detail']}" for check in bad}

    return run


def test_a_bare_computer_is_told_the_fix_and_nothing_is_written(trainer, tmp_path):
    code, out, _ = trainer("doctor --data-dir new/folder")
    assert (code, list(tmp_path.iterdir())) == (1, [])
    assert "FAILED   bluetooth  Bluetooth cannot be reached" in out
    assert "Fix: Run `sudo systemctl start dbus bluetooth`" in out
    assert trainer("doctor --simulate")[0] == 0
    assert trainer("doctor --headset maybe")[0] == 2


def test_bluetooth_counts_only_if_a_chosen_or_paired_device_needs_it(troubles, tmp_path):
    assert troubles("--bike none") == troubles("--bike tcp://127.0.0.1:1") == {}
    pairing.remember(tmp_path, "home", "tcp://127.0.0.1:1", "Trainer")
    assert troubles("") == troubles("--bike trainer") == {}
    assert list(troubles("--sensor Strap")) == list(troubles("--station other")) == ["bluetooth"]


async def test_the_adapter_and_the_permission_are_tried_for_real(monkeypatch):
    async def bluetooth():
        return (await run_checks({}, None))["bluetooth"]

    async with fake_bluez() as rig:
        monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", rig.env["DBUS_SYSTEM_BUS_ADDRESS"])
        assert ((await bluetooth()).verdict, rig.discovering) == ("ok", False)
        rig.failures["StartDiscovery"].append("org.freedesktop.DBus.Error.AccessDenied")
        assert "usermod" in (await bluetooth()).fix


def test_bad_files_are_findings(troubles, tmp_path):
    assert "Cannot read gone.log" in troubles("--bike replay:gone.log")["bike"]
    pairing.remember(tmp_path, "home", "F2:00:00:00:00:01", "Trainer")
    pairing.pairing_file(tmp_path, "home").write_text('{"version": 7}')
    assert "newer football-trainer" in troubles("")["bike"]
    (tmp_path / "settings.toml").write_text('bike = "sim"')
    assert troubles("") == {}
    (tmp_path / "settings.toml").write_text("ftp = 9000")
    assert "ftp: '9000' is too high" in troubles("--simulate")["settings"]
    assert "Not a directory" in troubles("--simulate --data-dir settings.toml/data")["data"]


def test_a_data_folder_that_is_nearly_full_or_another_users_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=7_000_000))
    assert (check_folder(tmp_path).verdict, "7 MB" in check_folder(tmp_path).detail) == ("warning", True)
    (tmp_path / pairing.FOLDER).mkdir()
    monkeypatch.setattr(os, "access", lambda *_: False)  # Root, as in CI, may write anything.
    assert "chown" in check_folder(tmp_path).fix


def test_a_taken_port_fails_only_if_it_was_named(troubles, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert troubles(f"--simulate --http-port {port}") == {
            "page": f"failed: Port {port} is already in use"
        }
        monkeypatch.delenv("TRAINER_MQTT_PORT")
        monkeypatch.setattr(servers, "MQTT_PORT", servers.MQTT_PORT._replace(number=port))
        assert troubles("--simulate")["broker"].startswith("warning")
    assert "as well" in troubles(f"--simulate --http-port {port} --mqtt-port {port}")["page"]


def test_the_built_in_broker_is_started_for_real(troubles, monkeypatch):
    monkeypatch.setattr(servers, "EMBEDDED_LIMIT_S", 1)
    monkeypatch.setattr("trainer.bus.broker._spawn", lambda _: start_python("-c", "raise SystemExit(1)"))
    assert troubles("--simulate") == {"broker": "failed: The built-in broker did not start"}


def test_a_coarse_clock_is_a_warning(monkeypatch):
    monkeypatch.setattr(time, "get_clock_info", lambda _: SimpleNamespace(resolution=1 / 64))
    assert (check_clock().verdict, "16 ms" in check_clock().detail) == ("warning", True)


def test_a_broker_must_take_the_login_which_is_never_shown(troubles, trainer):
    assert (
        "No MQTT broker answers" in troubles(f"--simulate --broker mqtt://127.0.0.1:{free_port()}")["broker"]
    )
    with mosquitto() as broker:
        assert troubles(f"--simulate --broker {broker.url}") == {}
    with mosquitto(["allow_anonymous false"]) as broker:
        code, out, _ = trainer(f"doctor --simulate --broker mqtt://me:secret@127.0.0.1:{broker.port}")
    assert (code, "refused the login" in out, "secret" in out) == (1, True, False)


def test_a_computer_with_no_runtime_is_only_warned(troubles):
    assert troubles("--bike sim --headset auto")["headset"].startswith("warning")


async def test_a_runtime_that_hangs_or_crashes_takes_only_its_own_process(monkeypatch):
    monkeypatch.setattr(headset, "PROBE", ("-c", "import os; os.kill(os.getpid(), 9)"))
    assert "failed (Killed)" in (await check_headset(DeviceChoice.AUTO)).detail
    monkeypatch.setattr(headset, "PROBE", ("-c", hang := "import time; time.sleep(600)"))
    monkeypatch.setattr(headset, "LIMIT_S", 0.05)
    frozen = await check_headset(DeviceChoice.AUTO)
    assert (frozen.detail, frozen.fix.endswith("--headset none")) == (problems.FROZEN.problem, True)
    assert not [c for c in psutil.Process().children() if c.status() != "zombie" and hang in c.cmdline()]


async def test_a_real_runtime_is_found(monkeypatch):
    with monado() as rig:
        for name in ("XDG_RUNTIME_DIR", "XR_RUNTIME_JSON"):
            monkeypatch.setenv(name, rig.env[name])
        finding = await check_headset(DeviceChoice.AUTO)
    assert (finding.verdict, "Monado" in finding.detail) == ("ok", True)
