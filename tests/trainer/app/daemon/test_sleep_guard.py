import asyncio
import signal
from contextlib import asynccontextmanager

import psutil
import pytest
import wakepy

from tests.rigs.controlled_ride import trainer
from tests.rigs.daemon import running_daemon, watching
from tests.rigs.direct_connect import direct_connect
from tests.rigs.logind import fake_logind
from tests.rigs.waiting import until
from trainer.app.daemon import sleep_guard
from trainer.app.daemon.device_tasks import DeviceTasks
from trainer.app.daemon.sleep_guard import SleepGuard

BLOCKS, DELAY = {("idle", "block"), ("sleep", "block")}, {("sleep", "delay")}


class Guarded:
    def __init__(self):
        self.is_in_session = False
        self.told = []
        self.is_light = asyncio.Event()

    @asynccontextmanager
    async def asleep(self):
        self.told.append("going light")
        await self.is_light.wait()
        yield
        self.told.append("awake")


@pytest.fixture
async def guarded(monkeypatch):
    monkeypatch.setattr(sleep_guard, "LOOK_EVERY_S", 0.01)
    monkeypatch.setattr(sleep_guard, "GOING_LIGHT_S", 0.01)
    guarded = Guarded()
    async with DeviceTasks() as devices:
        devices.start(SleepGuard(lambda: guarded.is_in_session, guarded.asleep).run())
        yield guarded


@pytest.fixture
async def logind(monkeypatch):
    async with fake_logind() as rig:
        monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", rig.env["DBUS_SYSTEM_BUS_ADDRESS"])
        yield rig


async def test_sleep_is_held_off_during_each_session_and_only_then(logind, guarded):
    await asyncio.sleep(0.05)
    before = psutil.Process().num_fds()
    for sessions in (1, 2):
        assert logind.locks == set()
        guarded.is_in_session = True
        await until(lambda: logind.locks == BLOCKS | DELAY, "the locks", 10)
        guarded.is_in_session = False
        left = before + 3 * sessions  # The stand-in keeps its own end of each pipe.
        await until(lambda left=left: not logind.locks and psutil.Process().num_fds() <= left, "release", 10)


@pytest.mark.parametrize("denied", [[], sorted(BLOCKS)], ids=["a closed lid", "no leave to block"])
async def test_a_sleep_that_comes_anyway_waits_until_the_bike_is_light(logind, guarded, denied, caplog):
    logind.denied, guarded.is_in_session = denied, True
    for _ in range(2):
        await until(lambda: logind.locks == BLOCKS - set(denied) | DELAY, "the locks", 10)
        guarded.told.clear()
        guarded.is_light.clear()
        logind.announce_sleep(True)
        await until(lambda: guarded.told)
        assert logind.locks >= DELAY
        guarded.is_light.set()
        await until(lambda: not logind.locks & DELAY)
        logind.announce_sleep(False)
        await until(lambda: guarded.told == ["going light", "awake"])
    assert ("will not hold off sleep" in caplog.text) is bool(denied)


async def test_the_desktop_is_asked_too_and_a_machine_with_no_bus_rides_on(guarded, monkeypatch, caplog):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    await until(lambda: wakepy.modecount() == 0)
    guarded.is_in_session = True
    await until(
        lambda: [(mode.name, mode.active) for mode in wakepy.global_modes()] == [("keep.running", True)]
    )
    guarded.is_in_session = False
    await until(lambda: wakepy.modecount() == 0)
    assert caplog.text == ""


async def test_a_system_that_cannot_be_kept_awake_is_told_of_and_rides_on(guarded, monkeypatch, caplog):
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    monkeypatch.setattr(sleep_guard, "sys", type("OnAMac", (), {"platform": "darwin"}))
    guarded.is_in_session = True
    await until(lambda: "Sleep cannot be held off" in caplog.text, "a warning", 10)


@pytest.mark.slow
@pytest.mark.engine
async def test_a_station_goes_light_and_pauses_before_the_computer_sleeps(logind):
    machine = trainer()
    async with (
        direct_connect(machine) as bike,
        running_daemon(
            "--headset", "none", "--mode", "outrider", "--bike", bike.address, env=logind.env
        ) as daemon,
        watching(await daemon.address("MQTT")) as watcher,
    ):
        await until(lambda: machine.load_w > 30 and logind.locks == BLOCKS | DELAY, "a ride", 120)
        logind.announce_sleep(True)
        await until(lambda: not logind.locks & DELAY)
        assert machine.is_light
        logind.announce_sleep(False)
        await until(lambda: machine.links == 2)
        await watcher.first("session", lambda session: session["phase"] == "paused")
        assert (await watcher.command("resume"))["ok"]
        await until(lambda: machine.load_w > 30)
        assert (await watcher.command("stop"))["ok"]
        await until(lambda: not logind.locks)
        assert await daemon.stop(signal.SIGTERM) == 0
