import json
import signal
import subprocess
from subprocess import PIPE

import pytest

from tests.rigs.commands import trainer  # noqa: F401
from tests.rigs.daemon import LIMIT_S, TRAINER, running_daemon, watching
from tests.rigs.processes import posix_only

pytestmark = [pytest.mark.slow, pytest.mark.engine]


@pytest.fixture
def script(tmp_path):
    """Sam has ridden five seconds, and the answer came before the next line was sent."""
    command = [TRAINER, "script", "--seed", "1", "--rider", "Sam", "--data-dir", tmp_path / "data"]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, bufsize=0) as process:
        try:
            process.stdin.write(b'{"ticks": 300, "power_w": 230}\n')
            assert json.loads(process.stdout.readline())["frame"][0]["tick"] == 300
            yield process
        finally:
            process.kill()


@pytest.fixture
def rides(trainer):  # noqa: F811
    return lambda: [ride["state"] for ride in trainer("history", "list", "--rider", "Sam", "--json")]


@pytest.mark.parametrize("last", [b"{}", b'{"ticks": 6, "command": {"id": 1, "action": "stop"}}'])
def test_the_end_of_the_input_gives_the_final_ratings_and_report(script, rides, last):
    out, error = script.communicate(last, timeout=LIMIT_S)
    _, ending = map(json.loads, out.splitlines())
    (ratings,), (report,) = ending["ratings"], ending["report"]
    assert (script.returncode, error, ratings["final"], ratings["look_source"]) == (0, b"", True, "head")
    assert report["session"] == ratings["session"]
    assert rides() == ["finished"]


def test_a_bad_line_ends_it_and_keeps_the_ride(script, rides):
    out, error = script.communicate(b'{"power_w": "lots"}\n{}\n', timeout=LIMIT_S)
    (said,) = error.decode().splitlines()
    assert (script.returncode, out, rides()) == (2, b"", ["finished"])
    assert "Line 2: `power_w`" in said


@pytest.mark.parametrize(("stop", "line"), [(signal.SIGINT, b""), (signal.SIGTERM, b'{"ticks": 600000}\n')])
@posix_only
def test_a_signal_ends_it_whether_waiting_or_playing(script, rides, stop, line):
    script.stdin.write(line)
    script.send_signal(stop)
    assert json.loads(script.stdout.read().splitlines()[-1])["ratings"][0]["final"]
    assert (script.wait(LIMIT_S), script.stderr.read(), rides()) == (128 + stop, b"", ["finished"])


def test_a_reader_that_goes_away_ends_it_quietly(script, rides):
    script.stdout.close()
    script.stdin.write(b"{}\n")
    assert (script.wait(LIMIT_S), script.stderr.read(), rides()) == (0, b"", ["finished"])


async def test_a_live_stations_simulated_bike_obeys_the_simulator_topic():
    async with running_daemon("--simulate") as daemon, watching(await daemon.address("MQTT")) as watcher:
        await watcher.first("frame")
        await watcher.send("simulator", {"power_w": 777})
        await watcher.next("telemetry", lambda told: told["power_w"] == 777)
        await watcher.send("simulator", {"bike_connected": False})
        await watcher.next("status", lambda status: status["devices"]["bike"]["state"] == "searching")
        await watcher.send("simulator", {"bike_connected": True})
        await watcher.next("telemetry", lambda told: told["power_w"] == 777)
        await watcher.send("simulator", {"power_w": None})
        await watcher.next("telemetry", lambda told: 0 < (told["power_w"] or 0) < 777)
