"""A bike is written to only once a person has confirmed it, over each transport's real code."""

import asyncio
import json
import shlex
import time
from contextlib import AsyncExitStack, asynccontextmanager

import pytest

from devices.bike.control import ControlMode, data_watchdog
from devices.bike.direct_connect import discovery
from devices.bike.interface import Load
from devices.bike.simulated.backend import in_process_backend
from profiles.settings import Settings
from tests.rigs.bluez import fake_bluez
from tests.rigs.controlled_ride import FE_C, FTMS, trainer
from tests.rigs.direct_connect import LOOPBACK, announced, direct_connect
from tests.rigs.waiting import until
from trainer.app.cli import main
from trainer.app.config import pairing
from trainer.app.daemon.device_factory import choose_bike
from trainer.app.daemon.device_tasks import DeviceTasks
from trainer.app.daemon.pairing_actions import PairingActions
from trainer.app.daemon.pairing_buttons import ButtonMapper
from trainer.app.daemon.pairing_handler import PairingHandler
from trainer.app.daemon.swappable_bike import SwappableBike
from trainer.station.handlebar import Handlebar

each_transport = pytest.mark.parametrize(
    "transport", ["bluetooth", pytest.param("network", marks=pytest.mark.slow)]
)


class Running:
    """A station's bike and its pairing desk, in a session that asks for a load."""

    def __init__(self, settings):
        self.bike, self.told, self.readings = SwappableBike(choose_bike(settings)), [], 0
        self.is_in_session = True
        self.handler = PairingHandler(
            PairingActions(settings, self.bike, lambda: self.is_in_session),
            self.told.append,
            ButtonMapper(settings, Handlebar()),
        )

    def on_reading(self):
        self.readings += 1
        self.bike.ask(Load(300) if self.is_in_session else None, time.monotonic())

    async def ride(self):
        """For long enough to be woken twice, or loaded."""
        await until(lambda: self.readings > 40 and self.told[-1].unconfirmed, "an unconfirmed bike", 20)


@asynccontextmanager
async def running(folder, **settings):
    station = Running(Settings(data_dir=folder, **settings))
    async with DeviceTasks() as devices:
        devices.start(station.handler.run())
        devices.start(station.bike.run(station.on_reading))
        try:
            yield station
        except AssertionError as error:
            error.add_note(str(station.bike.status))
            raise


@pytest.fixture
def near(monkeypatch):
    """`async with near(machine, transport) as address`"""
    for name in ("WAKE_SILENT_AFTER_S", "WAKE_IDLE_AFTER_S", "WAKE_AGAIN_AFTER_S"):
        monkeypatch.setattr(data_watchdog, name, 0.02)
    for name in (
        *("devices.bike.search.COMPARE_S", "devices.bike.scan.LOOK_EVERY_S"),
        *("devices.bike.simulated.machine.REPORT_EVERY_S", "devices.bike.control.controller.STEP_S"),
        *("devices.bike.source.WATCH_EVERY_S", "trainer.app.daemon.pairing_handler.REREAD_EVERY_S"),
    ):
        monkeypatch.setattr(name, 0.01)

    @asynccontextmanager
    async def near(machine, transport):
        async with AsyncExitStack() as stack:
            if transport == "bluetooth":
                bluez = await stack.enter_async_context(fake_bluez(machine))
                monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", bluez.env["DBUS_SYSTEM_BUS_ADDRESS"])
                yield machine.address
            else:
                for module in ("devices.bike.factory", "trainer.app.bike_setup.radio"):
                    monkeypatch.setattr(f"{module}.Backend", in_process_backend)  # Nothing is in range.
                monkeypatch.setenv(discovery.SWITCH, LOOPBACK)
                server = await stack.enter_async_context(direct_connect(machine))
                await stack.enter_async_context(announced(server))
                yield server.address

    return near


def remembered_by_the_first_version(folder, address, name, power_scale=1.0):
    path = pairing.pairing_file(folder, "home")
    path.parent.mkdir()
    bike = {"address": address, "name": name, "power_scale": power_scale}
    path.write_text(json.dumps({"version": 1, "bike": bike, "sensors": []}))
    return path


async def loaded(machine):
    await until(lambda: machine.load_w > 20, "a load", 20)


@pytest.mark.parametrize(
    ("transport", "services"),
    [("bluetooth", FTMS), ("bluetooth", FE_C), ("network", FTMS)],
    ids=["ftms", "fe-c", "direct connect"],
)
@pytest.mark.parametrize("power_w", [0, 180], ids=["idle", "pedalled"])
async def test_a_bike_that_nobody_confirmed_receives_no_write(near, transport, services, power_w, tmp_path):
    machine, marker = trainer(services), tmp_path / "home.load-on"
    machine.pedal(power_w, power_w / 2)
    machine.write = lambda uuid, data: machine.written.append(data)
    marker.touch()
    async with near(machine, transport), running(tmp_path) as station:
        await station.ride()
        assert station.bike.reading(time.monotonic()).power_w == power_w
        assert "only read until you confirm" in station.bike.status.problem
    assert (machine.written, list(tmp_path.iterdir())) == ([], [marker])


@each_transport
@pytest.mark.parametrize("how", ["page", "command"])
@pytest.mark.parametrize("was_remembered", [False, True], ids=["new", "remembered unasked"])
async def test_confirming_gives_resistance_in_the_session_and_on_the_link_under_way(
    near, transport, how, was_remembered, tmp_path
):
    machine = trainer()
    async with near(machine, transport) as address:
        if was_remembered:
            remembered_by_the_first_version(tmp_path, address, machine.name)
        async with running(tmp_path) as station:
            await station.ride()
            assert machine.written == []
            if how == "page":
                command = {"id": 1, "action": "pair", "address": station.told[-1].unconfirmed.address}
                station.handler.on_command(json.dumps(command).encode())
            else:
                assert await asyncio.to_thread(exit_code, station.bike.status.fix.split("`")[1]) == 0
            await loaded(machine)
            station.is_in_session = False
            await until(lambda: machine.is_light and not station.bike.status.problem)
            await until(lambda: station.told[-1].unconfirmed is None)
            assert machine.links == 1
    bike = pairing.load(tmp_path, "home").bike
    assert (bike.address, bike.confirmed) == (address, True)


def exit_code(command):
    with pytest.raises(SystemExit) as ended:
        main(shlex.split(command)[1:])
    return ended.value.code or 0


async def test_a_load_left_on_an_unconfirmed_bike_is_told_of_and_lifted_once_it_is_confirmed(near, tmp_path):
    machine = trainer()
    machine.brake.set(ControlMode.ERG, 300)
    (tmp_path / "home.load-on").touch()
    async with near(machine, "network") as address:
        stored = remembered_by_the_first_version(tmp_path, address, machine.name).read_bytes()
        async with running(tmp_path) as station:
            station.is_in_session = False
            await station.ride()
            assert station.bike.status.problem.endswith("the resistance may still be on")
            assert (machine.written, pairing.pairing_file(tmp_path, "home").read_bytes()) == ([], stored)
            station.handler.on_command(json.dumps({"id": 1, "action": "pair", "address": address}).encode())
            await until(lambda: machine.written and machine.is_light)


@pytest.mark.parametrize("how", ["named", "scaled"])
async def test_a_remembered_bike_that_a_person_named_or_gave_a_scale_is_theirs(near, how, tmp_path):
    machine = trainer()
    async with near(machine, "bluetooth") as address:
        remembered_by_the_first_version(tmp_path, address, machine.name, 0.9 if how == "scaled" else 1.0)
        async with running(tmp_path, bike=machine.name if how == "named" else "auto"):
            await loaded(machine)
    await until(lambda: pairing.load(tmp_path, "home").bike.confirmed)


async def test_a_bike_forgotten_by_command_is_let_go_after_the_session(near, tmp_path):
    machine = trainer()
    async with near(machine, "bluetooth") as address:
        pairing.remember(tmp_path, "home", address, machine.name)
        async with running(tmp_path) as station:
            await loaded(machine)
            pairing.forget(tmp_path, "home", address)
            station.is_in_session = False
            await until(lambda: station.bike.status.problem == "No bike is paired")
            assert (machine.is_light, machine.advertising) == (True, True)
