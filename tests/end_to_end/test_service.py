"""The daemon with nobody at a terminal: unprivileged, read-only, watched, and paired from afar."""

import os
import re
import signal
import socket
import subprocess
import sys
import sysconfig
import tempfile
import urllib.request
from pathlib import Path

import pytest

from devices.bike.simulated.machine import Machine
from tests.rigs.bluez import fake_bluez
from tests.rigs.daemon import running_daemon, watching
from tests.rigs.programs import require

pytestmark = pytest.mark.slow

CHECKOUT = Path(__file__).parents[2]
NOBODY = 65534
WATCHDOG_S = 1
# The mounts are private to the daemon, and end with it.
AS_A_SERVICE = f"""
mount --bind -o ro "$1" python && mount --bind -o ro "$2" packages && mount --bind -o ro "$3" product &&
export JOURNAL_STREAM=$(stat -L -c %d:%i /proc/$$/fd/2) && shift 3 &&
exec setpriv --reuid {NOBODY} --regid {NOBODY} --clear-groups --no-new-privs --bounding-set -all "$@"
"""
# The command, with a way to stop the tick while the loop and the servers go on.
TRAINER = """
import signal
from trainer.app.cli import main
from trainer.station.station import Station
signal.signal(signal.SIGUSR1, lambda *_: setattr(Station, "advance", lambda *_: None))
main()
"""


@pytest.fixture
def machine():
    if os.geteuid() != 0:
        pytest.skip("needs root, to mount the install read-only and to become another user")
    with tempfile.TemporaryDirectory() as name:  # tmp_path is closed to other users
        root = Path(name)
        root.chmod(0o755)
        for folder in ("python", "packages", "product", "state", "cache"):
            (root / folder).mkdir()
        for folder in ("state", "cache"):
            os.chown(root / folder, NOBODY, NOBODY)
        yield root


@pytest.fixture
def manager(machine):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(str(machine / "notify"))
        (machine / "notify").chmod(0o666)
        yield listener


@pytest.fixture
def service(machine, manager):
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": "/nonexistent",
        "LD_LIBRARY_PATH": f"{machine}/python/lib",
        "PYTHONPATH": f"{machine}/product:{machine}/packages",
        "NOTIFY_SOCKET": f"{machine}/notify",
        "WATCHDOG_USEC": str(WATCHDOG_S * 1_000_000),
        "NUMBA_CACHE_DIR": f"{machine}/cache",
        "NUMBA_DISABLE_JIT": "1",  # a cache is tied to the install's path, and a compile takes a minute
        "TRAINER_DATA_DIR": f"{machine}/state",
        "TRAINER_MONITOR_TOKEN": "a-secret-for-the-monitor",
        "FOOTBALL_TRAINER_MDNS": "off",
    }
    require("setpriv")
    command = [
        *(require("unshare"), "--mount", "sh", "-c", AS_A_SERVICE, "sh"),
        *(sys.base_prefix, sysconfig.get_path("purelib"), CHECKOUT),
        *(f"{machine}/python/bin/python3.{sys.version_info.minor}", "-c", TRAINER),
        *("run", "--bike", "sim", "--headset", "none", "--mqtt-port", "0", "--http-port", "0"),
    ]
    with (
        (machine / "journal").open("a") as journal,
        subprocess.Popen(command, cwd=machine, env=environment, stdout=journal, stderr=journal) as process,
    ):
        yield process
        process.kill()
    print((machine / "journal").read_text())


def notices(manager, quiet_s=60):
    """Each message's first line, until there has been none for that long."""
    manager.settimeout(quiet_s)
    while True:
        try:
            yield manager.recv(4096).decode().split("\n")[0]
        except TimeoutError:
            return


def test_it_starts_unprivileged_and_feeds_the_watchdog_only_while_it_ticks(machine, manager, service):
    heard = notices(manager)
    assert next(heard).startswith("EXTEND_TIMEOUT_USEC=")
    assert "READY=1" in heard
    assert [next(heard) for _ in range(3)] == ["WATCHDOG=1"] * 3
    status = Path(f"/proc/{service.pid}/status").read_text()
    assert f"Uid:\t{NOBODY}\t{NOBODY}" in status
    assert "CapEff:\t0000000000000000" in status
    assert os.statvfs(f"/proc/{service.pid}/root{machine}/product").f_flag & os.ST_RDONLY
    assert any((machine / "cache").iterdir())

    service.send_signal(signal.SIGUSR1)
    assert len(list(zip(range(10), notices(manager, quiet_s=2 * WATCHDOG_S), strict=False))) < 10
    with urllib.request.urlopen(re.search(r"Page: (\S+)", (machine / "journal").read_text())[1]) as page:
        assert page.status == 200

    service.terminate()  # the units' WatchdogSignal
    assert next(notices(manager)) == "STOPPING=1"
    assert service.wait(60) == 0
    journal = (machine / "journal").read_text()
    assert all(re.fullmatch(r"<6>[^\x1b]*", line) for line in journal.splitlines())
    assert "secret" not in journal


async def test_an_unknown_programme_is_refused_before_any_server_starts():
    async with running_daemon("--simulate", "--programme", "marathon") as daemon:
        assert await daemon.exit_code() == 2
        assert daemon.out == ""
        assert re.fullmatch(r"trainer: There is no programme 'marathon'\..*\n", daemon.err)


@pytest.mark.engine
async def test_one_of_two_bikes_is_paired_over_mqtt_and_ridden_without_a_restart():
    mine = Machine("Mine", "F2:00:00:00:00:07")
    async with (
        fake_bluez(others=[mine]) as radio,
        running_daemon("--headset", "none", env=radio.env) as daemon,
        watching(await daemon.address("MQTT")) as watcher,
    ):

        async def ask(command_id, action, **fields):
            await watcher.send("pairing/command", {"id": command_id, "action": action, **fields})
            return await watcher.first(
                "pairing", lambda told: (told["outcome"] or {}).get("id") == command_id
            )

        await watcher.first("pairing")
        assert {device["name"] for device in (await ask(1, "scan"))["devices"]} == {"Mine", "Test trainer"}
        assert (await ask(2, "pair", address=mine.address))["outcome"]["ok"]
        await watcher.first("status", lambda status: status["devices"].get("bike", {}).get("name") == "Mine")
        assert (await watcher.command("start"))["ok"]
        assert "during a session" in (await ask(3, "forget", address=mine.address))["outcome"]["text"]
        assert await daemon.stop(signal.SIGTERM) == 0
