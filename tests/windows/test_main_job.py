"""The wheel on Windows, watched and checked from Linux. Run by `make test-windows`."""

import json
import os
import re
import signal
import subprocess
from pathlib import Path

import aiohttp
import pytest

from tests.rigs.daemon import TRAINER, running_daemon, watching
from tests.rigs.waiting import until

WINDOWS, LINUX = ("wine", "trainer"), (TRAINER,)
RIDER = "Zoë Łucja"  # one letter that the code page has, and one that it lacks
COMPILE_LIMIT_S = 600

pytestmark = [pytest.mark.engine, pytest.mark.timeout(900)]


def answer(program, *words):
    done = subprocess.run([*program, *words, "--json"], stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout)


async def test_it_plays_serves_the_page_stores_a_ride_and_saves_a_game_that_linux_replays():
    folder = Path(
        os.environ["WINEPREFIX"], "drive_c/users", os.environ["USER"], "AppData/Local/football-trainer"
    )
    usual = dict.fromkeys(["TRAINER_DATA_DIR", "TRAINER_MQTT_PORT", "TRAINER_HTTP_PORT"])
    async with (
        running_daemon("--simulate", "--rider", RIDER, program=WINDOWS, env=usual) as daemon,
        watching(await daemon.address("MQTT")) as watcher,
    ):
        await watcher.first("frame", lambda frame: frame["clock_s"] > 2)
        await check_the_page(await daemon.address("Page"))

        await until(lambda: any(folder.rglob("*.nbc")), "the compile", COMPILE_LIMIT_S, every_s=1)
        ridden_s = watcher.newest("frame")["clock_s"] + 10
        await watcher.next("frame", lambda frame: frame["clock_s"] > ridden_s)
        for action in ("stop", "save"):
            assert (await watcher.command(action))["ok"]
        session = await watcher.first("session", lambda session: session["saved_as"])
        assert await daemon.stop(signal.SIGINT) == 0
        await watcher.first("status", lambda status: status["state"] == "offline")
        assert daemon.err == ""

    [ride] = [ride for ride in answer(WINDOWS, "history", "list") if ride["id"] == session["id"]]
    assert (ride["rider"], ride["state"]) == (RIDER, "finished")
    assert ride["summary"]["ride_s"] >= ridden_s - 1
    game = folder / "football-trainer/games" / f"{session['saved_as']}.ftgame"
    on_linux = answer(LINUX, "review", "verify", game)
    print(on_linux)
    assert on_linux == answer(WINDOWS, "review", "verify", session["saved_as"])


async def check_the_page(address):
    async with aiohttp.ClientSession(address) as browser:
        page = await (await browser.get("")).text()
        script = await browser.get(re.search(r'<script[^>]* src="([^"]+)"', page)[1])
        assert script.content_type == "text/javascript"
        async with browser.ws_connect("ws") as socket:
            while '"frame"' not in await socket.receive_str():
                pass


def test_a_seed_gives_the_same_game_as_on_linux():
    match = ("match", "--seed", "1", "--minutes", "10")
    assert answer(WINDOWS, *match) == answer(LINUX, *match)
