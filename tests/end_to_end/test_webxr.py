"""A whole visit in a headset's own browser: Chromium with an emulated Quest, over HTTPS from another address.

Every step waits for what the match does. Set SCREENSHOTS to a folder to keep both eyes' pictures.
"""

import contextlib
import math
import os
import re
import signal
from pathlib import Path

import numpy as np
import pytest
from playwright.async_api import expect

from tests.rigs.browser import chromium, new_page
from tests.rigs.daemon import running_daemon, watching
from tests.rigs.direct_connect import direct_connect
from tests.rigs.headset_player import you
from tests.rigs.network import STATION_ADDRESS, private_network
from tests.rigs.quest import BOTH_EYES, HEADSET_ADDRESS, quest
from tests.rigs.tabletop import at_pitch
from tests.rigs.waiting import until
from trainer.modes.haptics import CHECK
from trainer.review.library.library import Library

pytestmark = [pytest.mark.engine, pytest.mark.slow, pytest.mark.timeout(600)]

SCREENSHOTS = os.environ.get("SCREENSHOTS")
VIEWPORT = {"width": 1800, "height": 900} if SCREENSHOTS else BOTH_EYES
LIGHT_W, HEAVY_W = 60, 100
YAW_DEG = {"left": 60, "right": -60}
RIGHTWARDS = {"left": -1, "right": 1}
OTHER = {"left": "right", "right": "left"}
ARROW = (-20, 15), (10, -10)
MATCH = (
    "--mode",
    "outrider",
    "--format",
    "11v11",
    "--level",
    "recreational",
    "--cues",
    "always",
    "--no-questions",
)


async def test_from_a_code_through_a_match_and_three_outages_to_the_tabletop_and_a_question(tmp_path):
    with private_network(STATION_ADDRESS, HEADSET_ADDRESS):
        async with contextlib.AsyncExitStack() as stack:
            bike = await stack.enter_async_context(direct_connect())
            options = *MATCH, "--seed", 7, "--ftp", 400, "--bike", bike.address, "--data-dir", tmp_path
            daemon = await stack.enter_async_context(running_daemon(*options))
            watcher = await stack.enter_async_context(watching(await daemon.address("MQTT")))
            browser = await stack.enter_async_context(chromium())
            screen, address, code = await show_a_code(browser, await daemon.address("Page"))
            worn = await stack.enter_async_context(quest(browser, f"https://{address}", VIEWPORT))
            await pair(worn, screen, code)

            await watcher.first(
                "status", lambda status: status["state"] == "online" and not status["loading"]
            )
            await worn.reads("Football trainer")
            await keep(worn, "menu")
            await worn.choose("Start")
            bike.machine.pedal(380, 90)
            for neglected in ("left", "right"):
                await left_and_right_agree(worn, watcher, neglected)
            await is_heard_by_the_local_head(worn)
            await the_bars_show_through_the_grass(worn)
            for outage in (socket_dropped, station_unheard, asleep):
                await survive(worn, watcher, bike.machine.brake, outage)
            await stop_and_read_the_report(worn, watcher)
            await draw_on_the_tabletop(worn, Library(tmp_path))

            await worn.leave()
            await worn.enter(passthrough=False)
            await answer_a_question(worn, watcher)
            assert worn.errors == []
            assert await daemon.stop(signal.SIGTERM) == 0
            assert "Traceback" not in daemon.err


async def keep(worn, name):
    if SCREENSHOTS:
        (await worn.picture()).save(Path(SCREENSHOTS, f"{name}.png"))


def phase(watcher):
    return watcher.newest("session")["phase"]


async def show_a_code(browser, page_address):
    screen, _ = await new_page(browser, webgl=False)
    await screen.goto(page_address)
    await screen.get_by_role("button", name="Connect a headset").click()
    await screen.get_by_role("button", name="Show a code").click()
    address, code = [
        await screen.locator(f"[data-typed={each}]").inner_text() for each in ("address", "code")
    ]
    assert re.fullmatch(rf"{STATION_ADDRESS}:\d{{4}} \d{{3}} \d{{3}}", f"{address} {code}")
    if SCREENSHOTS:
        await screen.screenshot(path=Path(SCREENSHOTS, "code.png"))
    return screen, address, code


async def pair(worn, screen, code):
    await worn.type_code(f"{(int(code.replace(' ', '')) + 1) % 10**6:06}")
    await expect(worn.page.get_by_role("alert")).to_contain_text("That code is wrong")
    await worn.type_code(code)
    await expect(screen.get_by_text("press Enter VR in it")).to_be_visible()
    await worn.page.reload()  # a paired headset needs no code
    if SCREENSHOTS:
        await worn.page.get_by_label("Show my real bars").wait_for()
        await worn.page.screenshot(path=Path(SCREENSHOTS, "enter.png"))
    await worn.enter(passthrough=True)
    await expect(screen.get_by_text("is on the pitch")).to_be_visible()
    await screen.close()


def cue_rightwards(eye):
    """Where the cue's yellow is, from -1 to 1, or None."""
    red, green, blue, alpha = np.moveaxis(eye, 2, 0)
    _, columns = np.nonzero((red > 250) & (green > 220) & (blue < 10) & (alpha == 255))
    return 2 * columns.mean() / eye.shape[1] - 1 if len(columns) else None


async def left_and_right_agree(worn, watcher, neglected):
    """Keep looking one way, and the arrow, the call and the buzz must all ask for the other."""
    yaw_deg = YAW_DEG[OTHER[neglected]]
    await worn.look(yaw_deg, -10)
    turned = await watcher.next(
        "frame",
        lambda frame: abs(math.remainder(you(frame)["gaze_deg"] - frame["view_deg"] - yaw_deg, 360)) < 2,
    )
    await watcher.next(
        "frame", lambda frame: frame["tick"] > turned["tick"] + 180
    )  # only one side is overdue
    events, buzzes = len(watcher.seen["event"]), await worn.noted("buzzes.length")

    async def checks_felt():
        felt = await worn.noted(f"buzzes.slice({buzzes})")
        return [buzz["hand"] for buzz in felt if buzz["seconds"] == CHECK.pulses[0].seconds]

    assert set(await worn.until(checks_felt, "CHECK!")) == {neglected}
    await keep(worn, f"check-{neglected}")
    called = await until(lambda: [each for each in watcher.seen["event"][events:] if each["kind"] == "check"])
    assert {check["side"] for check in called} == {neglected}

    async def cue_in_view():
        if not await worn.noted("frame.cues.arrow ?? noted.frame.cues.check"):
            return None
        found = [cue_rightwards(eye) for eye in await worn.eyes()]
        return None not in found and found

    in_left_eye, in_right_eye = await worn.until(cue_in_view, "a cue")
    assert np.sign(in_left_eye) == np.sign(in_right_eye) == RIGHTWARDS[neglected]
    assert in_left_eye > in_right_eye  # or the eyes are crossed over


async def is_heard_by_the_local_head(worn):
    """The stadium has up the pitch as +x, and its left as -z."""
    await worn.until(lambda: worn.noted("sounds"), "a sound")
    await worn.look(90)
    assert await worn.noted("listening") == pytest.approx([0, 0, -1], abs=0.01)


async def the_bars_show_through_the_grass(worn):
    await worn.look(0, 12)
    assert all((eye[..., 3] == 255).all() for eye in await worn.eyes())
    await worn.look(0, -50)
    for eye in await worn.eyes():
        rows, columns, _ = eye.shape
        assert np.median(eye[rows // 2 :, columns // 3 : -columns // 3, 3]) < 128
        assert (eye[: rows // 5, :, 3] == 255).all()
    await keep(worn, "window")
    await worn.look(0, -10)
    await worn.until(lambda: worn.noted("view.sounds"), "play")
    await keep(worn, "play")


@contextlib.asynccontextmanager
async def socket_dropped(worn):
    worn.link.answers.clear()  # or the next socket would be up before the load had gone
    worn.link.cut()
    yield
    await keep(worn, "reconnecting")
    worn.link.answers.set()


@contextlib.asynccontextmanager
async def station_unheard(worn):
    """The station still gets every frame, but the rider's picture has frozen."""
    worn.link.answers.clear()
    yield
    worn.link.answers.set()


@contextlib.asynccontextmanager
async def asleep(worn):
    await worn.page.evaluate("quest.updateVisibilityState('hidden')")
    yield
    await worn.page.evaluate("quest.updateVisibilityState('visible')")


async def survive(worn, watcher, brake, outage):
    await until(lambda: phase(watcher) == "playing" and brake.load_w() > HEAVY_W, "play under load")
    async with outage(worn):
        await until(lambda: phase(watcher) == "paused", "the pause")
        assert "headset" in watcher.newest("session")["pause_reason"]
        await until(lambda: brake.load_w() < LIGHT_W, "a light load")
        held = await watcher.next("frame")
    await worn.until(lambda: worn.noted(f"frame.tick > {held['tick']}"), "play to resume")
    assert await worn.page.evaluate("quest.activeSession !== undefined")


async def stop_and_read_the_report(worn, watcher):
    async def pause():
        await worn.hold("right", thumbstick=1)
        await worn.tap(stick=(0, -1), thumbstick=1)
        await worn.frames(20)

    async def is_paused():
        return phase(watcher) == "paused" and not watcher.newest("session")["pause_reason"]

    await worn.keep_trying(pause, is_paused, "a pause")
    await worn.choose("Stop")
    text = await worn.reads("Final score")
    ratings = await watcher.first("ratings", lambda ratings: ratings["final"])
    report = await watcher.first("report", lambda report: report["session"] == ratings["session"])
    assert ratings["look_source"] == "head"
    assert "".join(report["tip"].split()[:4]) in "".join(text.split())
    await keep(worn, "report")


async def draw_on_the_tabletop(worn, library):
    await worn.choose("Save this game")
    await worn.choose("Saved. Watch it")
    table = await worn.table()
    [game] = library.list()

    async def draw():
        start, end = (at_pitch(table, *place) for place in ARROW)
        await worn.point("right", start)
        await worn.hold("right", trigger=1)
        await worn.point("right", end)
        await worn.hold("right", trigger=0)
        await worn.frames(60)

    async def notes():
        return library.notes(game.id)

    [note] = await worn.keep_trying(draw, notes, "a note")
    [arrow, *_] = note.marks
    for spot, place in zip((arrow.start, arrow.end), ARROW, strict=True):
        assert (spot.x_m, spot.y_m) == pytest.approx(place, abs=0.1 if spot.player is None else 3)
    await worn.look(0, -10)
    await worn.until(lambda: worn.noted("view.table.beam"), "the beam")
    await keep(worn, "tabletop")
    for eye in await worn.eyes():
        assert cue_rightwards(eye[len(eye) // 2 :]) is not None  # the chalk
        assert (eye[0, 0, 3], eye[-1, 0, 3], eye[len(eye) * 9 // 16, len(eye) // 2, 3]) == (0, 0, 255)
    await worn.tap(b_button=1)


async def answer_a_question(worn, watcher):
    assert (await watcher.command("start", mode="test"))["ok"]

    async def flick_at_the_next():
        await worn.until(lambda: worn.noted("frame?.others_hidden"), "a question")
        asked = await watcher.first("question", lambda question: question is watcher.newest("question"))
        await worn.frames(30)
        text = await worn.text()
        await worn.tap("left", stick=(1, 0))
        await worn.frames(10)
        await keep(worn, "verdict")
        shown[asked["number"]] = text

    async def answered():
        return [each for each in watcher.seen["question"] if each["answer"] and each["answer"]["word"]]

    shown = {}
    [question, *_] = await worn.keep_trying(flick_at_the_next, answered, "an answer")
    assert question["answer"]["word"] == question["options"][1]
    assert all(option in shown[question["number"]] for option in question["options"])
    assert all((eye[..., 3] == 255).all() for eye in await worn.eyes())
