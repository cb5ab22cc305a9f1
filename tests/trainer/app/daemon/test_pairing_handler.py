import asyncio
import json
import time
from contextlib import asynccontextmanager
from itertools import count

import pytest

from devices.bike import uuids
from devices.bike.interface import Load
from devices.bike.simulated.backend import in_process_backend
from devices.bike.simulated.machine import Machine
from devices.remote.messages import Button
from devices.remote.simulated import SimulatedRemote
from devices.status import DeviceState
from profiles.settings import Settings
from tests.rigs.waiting import until
from trainer.app.config import pairing
from trainer.app.daemon.device_factory import choose_bike
from trainer.app.daemon.device_tasks import DeviceTasks
from trainer.app.daemon.pairing_actions import IN_SESSION, PairingActions
from trainer.app.daemon.pairing_buttons import ButtonMapper
from trainer.app.daemon.pairing_handler import BUSY, NOT_AUTO, PairingHandler
from trainer.app.daemon.swappable_bike import SwappableBike
from trainer.bus.messages.buttons import ButtonMap
from trainer.station.handlebar import Handlebar

LIGHT_W = 60


class Room:
    """A station that is paired with `old`, and a phone."""

    def __init__(self, folder):
        self.folder = folder
        self.old = Machine("Old", "F2:00:00:00:00:01")
        self.new = Machine("<b>New</b>", "F2:00:00:00:00:02")
        heart_rate = {uuids.HEART_RATE_SERVICE: uuids.HEART_RATE_MEASUREMENT}
        self.strap = Machine("Strap", "F2:00:00:00:00:03", characteristic_by_service=heart_rate)
        self.remote = SimulatedRemote("Clicker")
        self.remote.switched_on = False
        self.is_in_session = False
        self.told = []
        self._ids = count()

    @asynccontextmanager
    async def running(self):
        pairing.remember(self.folder, "home", self.old.address, self.old.name)
        settings = Settings(data_dir=self.folder)
        self.bike = SwappableBike(choose_bike(settings))
        self.handlebar = Handlebar(self.bike.remotes)
        actions = PairingActions(settings, self.bike, lambda: self.is_in_session)
        self.handler = PairingHandler(actions, self.told.append, ButtonMapper(settings, self.handlebar))
        async with DeviceTasks() as devices:
            devices.start(self.handler.run())
            devices.start(self.bike.run(lambda: None))
            await self.riding(self.old)
            yield

    async def riding(self, machine):
        await until(lambda: self.bike.status.state is DeviceState.CONNECTED, "a bike", 10)
        assert self.bike.status.name == machine.name

    async def make_heavy(self):
        def is_heavy():
            self.old.report(time.monotonic())
            self.bike.ask(Load(400, hold=True), time.monotonic())
            return self.old.brake.load_w() >= 100

        self.old.pedal(200, 85)
        await until(is_heavy, "a load", 10)

    def send(self, action, **fields):
        command = {"id": next(self._ids), "action": action} | fields
        self.handler.on_command(json.dumps(command).encode())
        return command["id"]

    async def outcome(self, command_id):
        def find():
            return next((s.outcome for s in self.told if s.outcome and s.outcome.id == command_id), None)

        return await until(find, "an outcome", 10)

    async def ask(self, action, **fields):
        return await self.outcome(self.send(action, **fields))

    @property
    def roles(self):
        return {device.name: device.paired for device in self.told[-1].devices}


@pytest.fixture
def room(tmp_path, monkeypatch):
    room = Room(tmp_path)
    backend = in_process_backend(room.old, room.new, room.strap, room.remote)
    for module in ("devices.bike.factory", "devices.bike.scan", "trainer.app.bike_setup.radio"):
        monkeypatch.setattr(f"{module}.Backend", lambda: backend)
    monkeypatch.setattr("trainer.app.daemon.pairing_actions.SCAN_S", 0.1)
    return room


async def test_another_bike_takes_over_without_a_restart_once_the_old_one_is_light(room):
    async with room.running():
        assert (await room.ask("scan")).ok
        assert room.roles == {"Old": "bike", "<b>New</b>": None, "Strap": None}
        await room.riding(room.old)
        await room.make_heavy()
        outcome = await room.ask("pair", address=room.new.address)
        assert "in place of Old" in outcome.text
        assert room.old.advertising
        assert room.old.brake.load_w() < LIGHT_W
        await room.riding(room.new)
        assert (await room.ask("pair", address=room.strap.address)).ok
        await until(lambda: not room.strap.advertising, "the strap", 10)
        assert room.roles == {"Old": None, "<b>New</b>": "bike", "Strap": "sensor"}
    assert pairing.load(room.folder, "home").bike.address == room.new.address


async def test_a_forgotten_bike_stays_forgotten_until_one_is_paired(room):
    async with room.running():
        assert (await room.ask("forget", address=room.old.address)).ok
        assert (await room.ask("scan")).ok
        assert room.old.advertising
        assert room.bike.status.problem == "No bike is paired"
        assert pairing.load(room.folder, "home").bike is None
        assert (await room.ask("pair", address=room.old.address)).ok
        await room.riding(room.old)


async def test_a_session_is_left_alone_and_one_that_starts_gets_its_bike_back(room, monkeypatch):
    monkeypatch.setattr("trainer.app.daemon.pairing_actions.SCAN_S", 60)
    async with room.running():
        scan = room.send("scan")
        await until(lambda: room.old.advertising)
        assert (await room.ask("scan")).text == BUSY
        room.is_in_session = True
        assert (await room.outcome(scan)).text == IN_SESSION
        await room.riding(room.old)
        for action in ("scan", "pair", "forget"):
            assert (await room.ask(action, address=room.old.address)).text == IN_SESSION
            assert not room.old.advertising


async def test_only_a_device_that_was_heard_is_paired_and_no_command_runs_twice(room):
    async with room.running():
        assert "not heard" in (await room.ask("pair", address=room.new.address)).text
        assert "not paired" in (await room.ask("forget")).text
        assert "`action`" in (await room.ask("explode")).text
        room.send("scan", id="once")
        room.send("scan", id="once")
        first = await room.outcome("once")
        assert first.ok
        room.send("scan", id="once")
        assert (room.told[-1].busy, room.told[-1].outcome) == (None, first)


async def test_leaving_while_a_bike_is_being_released_still_makes_it_light(room):
    async with room.running():
        await room.make_heavy()
        room.send("scan")
        await until(lambda: room.bike.status.state is not DeviceState.CONNECTED)
    assert room.old.brake.load_w() < LIGHT_W
    assert asyncio.all_tasks() == {asyncio.current_task()}


async def test_a_remote_is_left_alone_until_it_is_paired_and_again_once_it_is_forgotten(room):
    room.remote.switched_on = True
    async with room.running():
        assert (await room.ask("scan")).ok
        await room.riding(room.old)
        assert (room.roles["Clicker"], room.remote.advertising) == (None, True)
        assert "is a remote" in (await room.ask("pair", address=room.remote.address)).text
        await until(lambda: room.remote.written, "the station's details", 10)
        await room.riding(room.old)
        room.remote.press(Button.SELECT)
        assert (room.roles["Clicker"], room.bike.remotes.held) == ("remote", {"select"})
        assert (await room.ask("forget", address=room.remote.address)).ok
        await room.riding(room.old)
        assert (room.remote.advertising, room.bike.remotes.held, room.handlebar.devices()) == (
            True,
            set(),
            {},
        )


async def test_mapped_buttons_outlast_the_station_until_they_are_reset(room):
    async with room.running():
        assert (await room.ask("map", device="keyboard", button="PageUp", does="pass")).ok
        assert (await room.ask("map", device="remote", button="select")).ok
        assert "Give `device`" in (await room.ask("map", does="pass")).text
        assert "`does`" in (await room.ask("map", device="remote", button="up", does="fly")).text
    room.told.clear()
    async with room.running():
        kept = ButtonMap(keyboard={"PageUp": "pass"}, remote={"select": None})
        await until(lambda: room.told and room.told[-1].buttons == kept, "the kept buttons", 10)
        assert room.handlebar.mapped == {"select": None}
        assert (await room.ask("reset_map", id="reset")).ok
        assert (room.told[-1].buttons, room.handlebar.mapped) == (ButtonMap(), {})


async def test_buttons_of_a_newer_release_are_not_used_or_written_over(room):
    path = room.folder / "buttons/home.json"
    path.parent.mkdir()
    path.write_text(newer := '{"version": 2, "pedals": {}}')
    async with room.running():
        assert "newer football-trainer" in (await room.ask("reset_map")).text
        assert (room.told[-1].buttons, path.read_text()) == (ButtonMap(), newer)


def test_a_station_whose_settings_choose_the_bike_says_so(tmp_path):
    told = []
    handler = PairingHandler(None, told.append, ButtonMapper(Settings(data_dir=tmp_path), Handlebar()))
    handler.on_command(b'{"id": 1, "action": "scan"}')
    assert (told[0].unavailable, told[-1].outcome.text) == (NOT_AUTO, NOT_AUTO)
