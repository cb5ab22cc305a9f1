"""The daemon as a process: how it starts, how it stops, and what it says when something is missing."""

import asyncio
import signal
import socket

import aiohttp
import pytest

from tests.rigs.daemon import running_daemon, watching
from tests.rigs.mosquitto import mosquitto
from tests.rigs.processes import posix_only
from tests.rigs.waiting import until

pytestmark = [pytest.mark.engine, pytest.mark.slow]


def is_offline(status):
    return status["state"] == "offline"


async def test_a_simulation_serves_the_page_and_ctrl_c_ends_it_cleanly(tmp_path):
    options = ("--simulate", "--data-dir", tmp_path)
    async with running_daemon(*options) as daemon, watching(await daemon.address("MQTT")) as watcher:
        await watcher.first("frame", lambda frame: frame["tick"] > 30)
        await watcher.first("telemetry", lambda telemetry: telemetry["power_w"])
        async with aiohttp.request("GET", await daemon.address("Page")) as page:
            assert (page.status, page.content_type) == (200, "text/html")
        assert (await watcher.command("pause"))["ok"]

        assert daemon.note_children()
        assert await daemon.stop(signal.SIGINT) == 0
        await watcher.first("status", is_offline)
        assert (watcher.newest("ratings")["final"], watcher.newest("session")["phase"]) == (True, "finished")
        assert (daemon.children_left(), daemon.err) == ([], "")
        assert "Final ratings" in daemon.out
        assert not any(tmp_path.iterdir()), "a guest leaves nothing"


@posix_only
async def test_a_duration_plays_prints_the_ratings_and_leaves_them_on_the_broker():
    with mosquitto() as broker:
        options = ("--duration", 1, "--bike", "sim", "--headset", "none", "--broker", broker.url)
        async with running_daemon(*options) as daemon:
            assert await daemon.exit_code() == 0
            printed = [line.split()[0] for line in daemon.out.splitlines()[-7:]]
        async with watching(broker.url) as latecomer:
            ratings = await latecomer.first("ratings")
            assert ratings["final"]
            assert [habit["id"] for habit in ratings["habits"]] == printed
            assert 0 < (await latecomer.first("session"))["clock_s"] < 1.1
            assert is_offline(await latecomer.first("status"))


async def test_the_first_start_plays_while_it_compiles_and_obeys_a_signal(tmp_path):
    cold = {"NUMBA_CACHE_DIR": str(tmp_path), "NUMBA_DISABLE_JIT": "0"}
    async with (
        running_daemon("--simulate", env=cold) as daemon,
        watching(await daemon.address("MQTT")) as watcher,
    ):
        await until(
            lambda: any("trainer.app.engine_compile" in child.cmdline() for child in daemon.note_children()),
            "a child to begin the compile",
        )
        await watcher.first("frame", lambda frame: frame["clock_s"] > 2)
        assert not list(tmp_path.rglob("*.nbc")), "the compile is still under way"
        assert await daemon.stop(signal.SIGINT) == 0
        await watcher.first("status", is_offline)
        await until(lambda: not daemon.children_left(), "the children to end", limit_s=10)
        assert "you can play meanwhile" in daemon.out
        assert "Final ratings" in daemon.out
        assert "Traceback" not in daemon.err


@posix_only
async def test_each_missing_thing_gets_one_line_and_the_rest_keeps_running():
    with mosquitto() as broker:
        broker.stop()
        async with running_daemon("--broker", broker.url, "--duration", 600) as daemon:
            await until(lambda: daemon.err.count("\n") >= 3, "three complaints")
            await asyncio.to_thread(broker.start)
            async with watching(broker.url) as watcher:
                await watcher.first("frame", lambda frame: frame["clock_s"] > 2)
                devices = watcher.newest("status")["devices"]
            assert await daemon.stop(signal.SIGTERM) == 0
            bike, no_broker, headset = sorted(daemon.err.splitlines())
            assert devices["bike"]["fix"] in bike
            assert devices["headset"]["fix"] in headset
            assert broker.url in no_broker
            assert not daemon.children_left()


@pytest.mark.parametrize("option", ["--mqtt-port", "--http-port"])
async def test_a_named_port_that_is_taken_is_one_line_and_exit_2(option):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        async with running_daemon("--simulate", option, port) as daemon:
            assert await daemon.exit_code() == 2
            (line,) = daemon.err.splitlines()
            assert str(port) in line
            assert option in line
