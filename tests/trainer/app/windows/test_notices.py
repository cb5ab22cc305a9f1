"""Each way in which Windows ends a station or puts it to sleep, with a load on the bike."""

import asyncio
import ctypes
import json
import signal
import subprocess
from contextlib import asynccontextmanager

import pytest

from tests.rigs.controlled_ride import trainer
from tests.rigs.daemon import TRAINER, running_daemon, watching
from tests.rigs.direct_connect import direct_connect
from tests.rigs.processes import CLOSE, windows_only
from tests.rigs.waiting import until

pytestmark = [windows_only, pytest.mark.engine, pytest.mark.slow]

WM_CLOSE, WM_QUERYENDSESSION, WM_ENDSESSION, WM_POWERBROADCAST = 0x10, 0x11, 0x16, 0x218
PBT_APMSUSPEND, PBT_APMRESUMEAUTOMATIC = 0x4, 0x12


@asynccontextmanager
async def riding(folder):
    machine = trainer()
    options = ("--headset", "none", "--mode", "outrider", "--rider", "Sam", "--data-dir", folder)
    async with (
        direct_connect(machine) as bike,
        running_daemon(*options, "--bike", bike.address) as daemon,
        watching(await daemon.address("MQTT")) as watcher,
    ):
        await until(lambda: machine.load_w > 30, "a load", 120)
        yield machine, daemon, watcher


async def tell(daemon, message, word=0):
    """Each of its windows, waiting for the answer as Windows does."""
    user32, pids = ctypes.WinDLL("user32"), {child.pid for child in daemon.note_children()}
    window, owner, windows = 0, ctypes.c_ulong(), []
    while window := user32.FindWindowExW(None, window, None, None):
        user32.GetWindowThreadProcessId(window, ctypes.byref(owner))
        if owner.value in pids:
            windows.append(window)
    assert windows
    return [await asyncio.to_thread(user32.SendMessageW, window, message, word, 0) for window in windows]


async def close_the_console(daemon):
    await daemon.stop(CLOSE)


async def log_off(daemon):
    assert all(await tell(daemon, WM_QUERYENDSESSION))
    await tell(daemon, WM_ENDSESSION, True)
    daemon.process.kill()


async def taskkill(daemon):
    await tell(daemon, WM_CLOSE)


async def ctrl_c(daemon):
    await daemon.stop(signal.SIGINT)


@pytest.mark.parametrize("end", [close_the_console, log_off, taskkill, ctrl_c])
async def test_the_bike_goes_light_and_the_ride_is_stored(end, tmp_path):
    async with riding(tmp_path) as (machine, daemon, watcher):
        await end(daemon)
        await daemon.exit_code()
        assert machine.is_light
        await watcher.first("status", lambda status: status["state"] == "offline")
    listing = [TRAINER, "history", "list", "--json", "--data-dir", tmp_path]
    [ride] = json.loads(await asyncio.to_thread(subprocess.check_output, listing))
    assert ride["state"] == "finished"


async def test_a_sleep_waits_for_a_light_bike_and_a_cancelled_shutdown_stops_nothing(tmp_path):
    async with riding(tmp_path) as (machine, daemon, watcher):
        await tell(daemon, WM_ENDSESSION, False)
        for links in (2, 3):
            await tell(daemon, WM_POWERBROADCAST, PBT_APMSUSPEND)
            assert machine.is_light
            await tell(daemon, WM_POWERBROADCAST, PBT_APMRESUMEAUTOMATIC)
            await until(lambda links=links: machine.links == links, "the bike to be taken again")
            assert watcher.newest("session")["phase"] == "paused"
            assert (await watcher.command("resume"))["ok"]
            await until(lambda: machine.load_w > 30, "the load again")
