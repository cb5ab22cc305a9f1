"""A ride through the real daemon: a power cut, a restart, and the trainer's brake."""

import asyncio
import signal

import pytest

from devices.bike.simulated.brake import Brake
from tests.rigs.bluez import fake_bluez
from tests.rigs.daemon import running_daemon, stored_rides, watching
from tests.rigs.direct_connect import direct_connect
from tests.rigs.waiting import until
from trainer.app.config import pairing

pytestmark = [pytest.mark.engine, pytest.mark.slow]

LIGHT_W = 60
HEAVY_W = 100


async def test_a_killed_ride_is_kept_and_after_the_restart_a_guest_feels_the_load(tmp_path):
    session_id, ridden_s = await ride_until_killed(tmp_path)
    options = ("--headset", "none", "--ftp", 600, "--control", "erg", "--data-dir", tmp_path)
    async with (
        fake_bluez() as bike,
        running_daemon(*options, env=bike.env) as daemon,
        watching(await daemon.address("MQTT")) as watcher,
    ):
        (kept,), _ = await asyncio.gather(
            stored_rides(tmp_path), feel_the_load(bike.machine, daemon, watcher)
        )
    assert pairing.load(tmp_path, "test").bike.address == bike.machine.address
    assert (kept["id"], kept["rider"], kept["state"]) == (session_id, "Sam", "interrupted")
    assert kept["summary"]["ride_s"] >= ridden_s - 2


@pytest.mark.parametrize("key", [signal.SIGTSTP, signal.SIGQUIT], ids=["ctrl-z", "ctrl-backslash"])
async def test_no_key_of_the_terminal_leaves_the_load_on(key):
    options = ("--headset", "none", "--ftp", 600, "--duration", 600)
    async with direct_connect() as bike, running_daemon(*options, "--bike", bike.address) as daemon:
        bike.machine.pedal(200, 85)
        await until(lambda: bike.machine.brake.load_w() > HEAVY_W, "the load")
        assert await daemon.stop(key) == 0
        assert bike.machine.brake.load_w() < LIGHT_W


async def ride_until_killed(folder):
    options = ("--simulate", "--mode", "outrider", "--rider", "Sam", "--data-dir", folder)
    async with running_daemon(*options) as daemon, watching(await daemon.address("MQTT")) as watcher:
        await watcher.first("frame", lambda frame: frame["clock_s"] > 2.5)
        await daemon.stop(signal.SIGKILL)
        assert "Sam is a new rider" in daemon.out
        return watcher.newest("session")["id"], watcher.newest("frame")["clock_s"]


async def feel_the_load(machine, daemon, watcher):
    machine.pedal(200, 85)
    assert (await watcher.command("start"))["ok"]
    await watcher.first("pairing", lambda told: told["unconfirmed"])
    assert machine.brake == Brake()
    await watcher.send("pairing/command", {"id": 1, "action": "pair", "address": machine.address})
    await until(lambda: machine.brake.load_w() > HEAVY_W, "the load")
    assert (await watcher.command("pause"))["ok"]
    await until(lambda: machine.brake.load_w() < LIGHT_W, "a light load in the pause")
    assert (await watcher.command("resume"))["ok"]
    await until(lambda: machine.brake.load_w() > HEAVY_W, "the load again")
    assert await daemon.stop(signal.SIGTERM) == 0
    assert machine.brake.load_w() < LIGHT_W
