import asyncio
import json
import shlex
import signal
import sys
from subprocess import DEVNULL

import pytest

from devices.bike import scan, search
from devices.bike.packet_log import Notify
from devices.bike.packet_log_reader import read_log
from devices.bike.simulated.machine import Machine
from devices.remote.simulated import SimulatedRemote
from tests.rigs.bluez import fake_bluez
from tests.rigs.direct_connect import direct_connect
from tests.rigs.sensors import POWER_METER, Strap
from tests.rigs.waiting import until
from trainer.app.cli import main
from trainer.app.config import pairing

BIKE, PEDALS, NEIGHBOUR = "F2:00:00:00:B1:CE", "F2:00:00:00:00:02", "F2:00:00:00:00:03"


@pytest.fixture
def bike(capsys, monkeypatch, tmp_path):
    """`await bike("scan")`, on a thread, so that this loop can serve the devices."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TRAINER_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={tmp_path}/no-bus")
    monkeypatch.setattr(search, "COMPARE_S", 0.03)
    monkeypatch.setattr(scan, "LOOK_EVERY_S", 0.01)
    monkeypatch.setattr("tests.rigs.bluez.ADVERTISE_EVERY_S", 0.01)
    monkeypatch.setattr("devices.bike.recording.RETRY_S", 0)
    monkeypatch.setattr("devices.bike.simulated.machine.REPORT_EVERY_S", 0.02)

    def run(command):
        with pytest.raises(SystemExit) as ended:
            main(["bike", *shlex.split(command)])
        return ended.value.code or 0, *capsys.readouterr()

    return lambda command: asyncio.to_thread(run, command)


@pytest.fixture
async def room(bike, monkeypatch):
    others = [
        Strap(120),
        Machine("Pedals", PEDALS, -70, POWER_METER),
        Machine("Next door\x1b[2J\u202e\nF2:00", NEIGHBOUR, -90),
        Machine("Phone", "F2:00:00:00:00:04", -40, {}),
    ]
    async with fake_bluez(others=others) as rig:
        monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", rig.env["DBUS_SYSTEM_BUS_ADDRESS"])
        yield rig


def paired(folder):
    stored = pairing.load(folder, "home")
    return [(stored.role(device), device.address, device.power_scale) for device in stored.devices]


async def test_a_scan_shows_signal_abilities_and_pairings_with_names_as_plain_text(bike, room, tmp_path):
    pairing.remember(tmp_path, "home", BIKE.lower(), "Old name", power_scale=0.9)
    pairing.remember(tmp_path, "home", "tcp://gym:1", "Away\x1b[1m", as_sensor=True)
    code, out, err = await bike("scan --seconds 0.3")
    assert (code, out.splitlines()) == (
        0,
        [
            "ADDRESS            SIGNAL          OFFERS       PAIRED     NAME",
            "F2:00:00:00:5A:01  -30 dBm strong  heart-rate   -          Strap",
            "F2:00:00:00:B1:CE  -50 dBm strong  ftms, power  bike x0.9  Test trainer",
            "F2:00:00:00:00:02  -70 dBm fair    power        -          Pedals",
            "F2:00:00:00:00:03  -90 dBm weak    ftms, power  -          Next door [2J F2:00",
            "tcp://gym:1        not heard       -            sensor     Away [1m",
        ],
    )
    assert "Other devices: 1" in err

    pairing.pairing_file(tmp_path, "home").write_text("{")
    code, out, err = await bike("scan --seconds 0.3 --all --json")
    assert (code, err.count("\n"), "home.json is damaged" in err) == (0, 1, True)
    assert json.loads(out)["devices"][1] == {
        "name": "Phone",
        "address": "F2:00:00:00:00:04",
        "heard": True,
        "signal_dbm": -40,
        "abilities": [],
        "paired": None,
        "power_scale": None,
        "confirmed": False,
    }


async def test_each_device_gets_the_role_that_it_can_fill(bike, room, tmp_path):
    await bike("pair pedals --power-scale 2")
    assert paired(tmp_path) == [("bike", PEDALS, 2)]
    assert "in place of Pedals" in (await bike(f"pair {BIKE.lower()}"))[1]
    await bike("pair pedals --power-scale 1,5")
    assert "is a sensor" in (await bike("pair strap"))[1]
    assert "only heart rate" in (await bike("pair strap --as bike"))[2]
    assert "offers no power" in (await bike("pair phone"))[2]
    assert paired(tmp_path) == [("bike", BIKE, 1), ("sensor", PEDALS, 1.5), ("sensor", Strap(0).address, 1)]
    assert "WriteValue" not in room.calls
    assert room.machine.advertising


async def test_pairing_leaves_a_link_in_use_alone_and_follows_a_new_address(bike, room, tmp_path):
    pairing.remember(tmp_path, "home", "F2:00:00:00:00:99", "Test trainer", power_scale=0.8)
    room.connect_machine(room.machine)
    assert "in place of" in (await bike("pair 'Test trainer'"))[1]
    assert (paired(tmp_path), room.machine.advertising) == ([("bike", BIKE, 0.8)], False)


async def test_scaling_and_forgetting_need_no_radio(bike, tmp_path):
    pairing.remember(tmp_path, "home", BIKE, "Trainer")
    for address in (PEDALS, NEIGHBOUR):
        pairing.remember(tmp_path, "home", address, "Pedals", as_sensor=True)
    await bike("pair trainer --power-scale 0.9")
    assert f"Give its address: {PEDALS} or {NEIGHBOUR}" in (await bike("forget pedals"))[2]
    assert await bike(f"forget {NEIGHBOUR}") == (0, f"Forgot Pedals ({NEIGHBOUR}).\n", "")
    await bike("forget --all --station other")
    assert paired(tmp_path) == [("bike", BIKE, 0.9), ("sensor", PEDALS, 1)]
    await bike("forget --all")
    assert paired(tmp_path) == []


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("scan", "no system D-Bus"),
        ("scan --seconds nan", "out of range"),
        ("pair", "Name the device"),
        ("pair sim", "not a device"),
        ("pair Trainer", "no system D-Bus"),
        ("pair Trainer --power-scale 90%", "not a factor"),
        ("pair tcp://127.0.0.1:99999", "tcp://HOST:PORT"),
        ("forget", "either one device or --all"),
        ("forget Trainer", "has no paired devices"),
        ("record .", "never written over"),
        ("record no/folder.log", "No such file"),
        ("record x.log --bike sim", "only a real one"),
    ],
)
async def test_a_mistake_gets_one_line_and_leaves_nothing(bike, tmp_path, command, cause):
    code, out, err = await bike(command)
    assert (code, out, err.count("\n"), list(tmp_path.iterdir())) == (2, "", 1, [])
    assert cause in err


def test_a_recording_that_reaches_no_bike_leaves_no_file(bike, trainer, tmp_path):
    code, _, err = trainer("bike record ride.log")
    assert (code, "no system D-Bus" in err, list(tmp_path.iterdir())) == (2, True, [])


@pytest.mark.parametrize(("ending", "code"), [(signal.SIGINT, 0), (signal.SIGKILL, -9)])
async def test_a_paired_network_trainer_is_recorded_however_that_ends(bike, tmp_path, ending, code):
    log = tmp_path / "ride.log"
    async with direct_connect() as server:
        await bike(f"pair {server.address.upper()}/")
        assert paired(tmp_path) == [("bike", server.address, 1)]
        command = ("-c", "from trainer.app.cli import main; main()", "bike", "record", log)
        recorder = await asyncio.create_subprocess_exec(sys.executable, *command, stdout=DEVNULL)
        try:
            await until(lambda: log.exists() and log.read_text().count("notify") > 4)
        finally:
            recorder.send_signal(ending)
        assert await recorder.wait() == code
    assert sum(isinstance(entry.event, Notify) for entry in read_log(log)) >= 4
    assert "127.0.0.1" not in log.read_text()


async def test_a_remote_pairs_by_name_or_by_its_network_address(bike, monkeypatch, tmp_path):
    async with fake_bluez(others=[remote := SimulatedRemote("Clicker")]) as rig:
        monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", rig.env["DBUS_SYSTEM_BUS_ADDRESS"])
        assert "has only buttons" in (await bike("pair Clicker --as bike"))[2]
        assert "is a remote" in (await bike("pair Clicker"))[1]
    assert "is a remote" in (await bike("pair tcp://127.0.0.1:9 --as remote"))[1]
    assert paired(tmp_path) == [("remote", remote.address, 1), ("remote", "tcp://127.0.0.1:9", 1)]
    assert (await bike("forget Clicker"))[0] == 0
    assert paired(tmp_path) == [("remote", "tcp://127.0.0.1:9", 1)]
