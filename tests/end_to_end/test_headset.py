"""A whole visit without taking the headset off: the daemon, Monado, and a trainer with a brake.

Every step waits for what the match does, so neither a retuned engine nor a slow machine upsets it.
"""

import asyncio
import math
import signal
from contextlib import asynccontextmanager

import numpy as np
import pytest

from devices.headset import problems
from devices.headset.interface import HeadsetState
from tests.rigs.daemon import running_daemon, watching
from tests.rigs.direct_connect import direct_connect
from tests.rigs.headset_player import all_connected, check_buzzes, play_until, you
from tests.rigs.monado import monado
from tests.rigs.waiting import until

pytest.importorskip("moderngl", reason="needs the headset extra")

from tests.rigs import eyes
from tests.rigs.visit import Visit, visited

pytestmark = [pytest.mark.engine, pytest.mark.slow]

LIGHT_W, HEAVY_W = 60, 100
YAW_DEG = {"left": 60, "right": -60}
RIGHTWARDS = {"left": -1, "right": 1}
OTHER = {"left": "right", "right": "left"}


async def test_from_the_menu_through_a_match_and_two_outages_to_the_ratings(tmp_path):
    options = ("--seed", 7, "--ftp", 600, "--level", "recreational", "--cues", "always")
    with monado() as runtime:
        runtime.send(HeadsetState())
        env = visited(runtime, tmp_path)
        async with (
            direct_connect() as bike,
            running_daemon(*options, "--bike", bike.address, env=env) as daemon,
            watching(await daemon.address("MQTT")) as watcher,
        ):
            visit = Visit(runtime, watcher, tmp_path)
            await watcher.first("status", lambda status: all_connected(status) and not status["loading"])
            await start_from_the_menu(visit)
            await left_and_right_agree(visit, attack_deg=0, neglected="left")
            await play_until(runtime, watcher, lambda: is_rated(watcher), "a reception to rate")
            runtime.send(HeadsetState())

            bike.machine.pedal(200, 85)
            await survive(visit, bike.machine.brake, killed(runtime), problems.RUNTIME_LOST)
            await survive(visit, bike.machine.brake, frozen(runtime), problems.FROZEN)
            await stop_and_read_the_ratings(visit)

            assert (await watcher.command("start", team="away"))["ok"]
            await left_and_right_agree(visit, attack_deg=180, neglected="right")
            assert await daemon.stop(signal.SIGTERM) == 0
            assert not daemon.children_left()
        assert runtime.validation_errors() == []


def is_rated(watcher):
    return any(
        habit["score"] is not None for told in watcher.seen["ratings"][-1:] for habit in told["habits"]
    )


async def start_from_the_menu(visit):
    seen = await visit.menu("Football trainer")
    assert seen.scene.panel.rows[seen.scene.panel.chosen].label == "Start"
    assert eyes.lines_on_the_panel(seen.left) >= len(seen.scene.panel.rows)
    await visit.tap(lambda: visit.phase() == "playing", trigger=1)


async def left_and_right_agree(visit, attack_deg, neglected):
    """Keep looking one way, and the arrow and the buzz must ask for the other."""
    runtime, watcher, yaw_deg = visit.runtime, visit.watcher, YAW_DEG[OTHER[neglected]]

    def looks_that_way(frame):
        return abs(math.remainder(you(frame)["gaze_deg"] - attack_deg - yaw_deg, 360)) < 2

    runtime.send(HeadsetState(head_yaw_deg=yaw_deg))
    turned = await watcher.next("frame", looks_that_way)
    assert abs(turned["view_deg"]) == attack_deg
    # By then only the neglected side is overdue.
    await watcher.next("frame", lambda frame: frame["tick"] > turned["tick"] + 180)

    def arrow_in_view():
        seen = eyes.newest_sight(visit.folder)
        return seen.scene.frame.cues.arrow and seen

    seen = await play_until(runtime, watcher, arrow_in_view, "the arrow", yaw_deg)
    assert seen.head_yaw_deg == pytest.approx(yaw_deg, abs=0.01)
    assert seen.scene.frame.cues.arrow == neglected
    for image in (seen.left, seen.right):
        assert np.sign(eyes.find_arrow(image)[0]) == RIGHTWARDS[neglected]

    def checks():
        return [event for event in watcher.seen["event"] if event["kind"] == "check"]

    earlier, earlier_buzzes = len(checks()), len(check_buzzes(runtime))
    # On a stalled machine a late buzz is dropped, so play goes on until one has arrived.
    while not (buzzes := check_buzzes(runtime)[earlier_buzzes:]):
        heard = len(checks())
        await play_until(runtime, watcher, lambda heard=heard: checks()[heard:], "a pass", yaw_deg)
        await watcher.next("telemetry")
        await watcher.next("frame")
    assert {check["side"] for check in checks()[earlier:]} <= {neglected}
    assert {buzz.hand for buzz in buzzes} == {neglected}
    runtime.send(HeadsetState())


@asynccontextmanager
async def killed(runtime):
    runtime.kill()
    yield
    await asyncio.to_thread(runtime.start)
    runtime.send(HeadsetState())


@asynccontextmanager
async def frozen(runtime):
    with runtime.frozen():
        yield


async def survive(visit, brake, outage, problem):
    watcher = visit.watcher
    await until(lambda: visit.phase() == "playing" and brake.load_w() > HEAVY_W, "play under load")
    statuses = len(watcher.seen["status"])

    def is_named():
        return any(
            status["devices"]["headset"]["problem"] == problem.problem
            for status in watcher.seen["status"][statuses:]
        )

    async with outage:
        await until(lambda: visit.phase() == "paused", "the pause")
        assert "headset" in watcher.newest("session")["pause_reason"]
        await until(lambda: brake.load_w() < LIGHT_W, "a light load")
        held = await watcher.next("frame")
        await until(is_named, "the status to name the problem")
        assert not (await watcher.command("start"))["ok"]  # only a tick answers a command
        assert (await watcher.next("frame"))["tick"] == held["tick"]
    await visit.sees(lambda seen: seen.scene.frame and seen.scene.frame.tick > held["tick"], "play to resume")
    await until(lambda: brake.load_w() > HEAVY_W, "the load to return")


async def stop_and_read_the_ratings(visit):
    def is_on_stop():
        panel = eyes.newest_sight(visit.folder).scene.panel
        return panel.rows[panel.chosen].label == "Stop"

    await visit.tap(lambda: visit.phase() == "paused", menu=True)
    await visit.menu("Paused")
    await visit.tap(is_on_stop, stick_y=1)
    await visit.tap(lambda: visit.phase() == "finished", trigger=1)

    seen = await visit.menu("Final score")
    ratings = await visit.watcher.first("ratings", lambda ratings: ratings["final"])
    shown = [(habit.id, habit.score) for habit in seen.scene.panel.habits]
    assert shown == [(habit["id"], habit["score"]) for habit in ratings["habits"]]
    assert len(shown) == 7
    assert any(score is not None for _, score in shown)
    for image in (seen.left, seen.right):
        assert eyes.lines_on_the_panel(image) >= len(shown)
