"""The rider's screen in Chromium: once in a real match, and once with frames of the test's own."""

import asyncio
import io
import math
import time
from functools import partial

import numpy as np
import pytest
from PIL import Image
from playwright.async_api import expect

from profiles.names import TeamName
from tests.rigs.browser import WITHOUT_WEBGL, chromium, new_page
from tests.rigs.daemon import LIMIT_S, running_daemon, watching
from tests.rigs.listening import louder_ear
from tests.rigs.page_audio import TAP_THE_SOUND, hears, sounds_played
from tests.rigs.scripted_station import FRAME, YOU, scripted_station
from trainer.angles import wrap_deg
from trainer.bus import messages
from trainer.bus.messages.hud import Notice, Shout
from trainer.web.gateway import web_gateway

pytestmark = pytest.mark.slow

# Left to stand, this player is passed to soon after the kick-off.
MATCH = ("--mode", "match", "--format", "8v8", "--position", "centre-mid", "--seed", 7, "--cues", "always")
TINY = {"width": 480, "height": 270}

# You look up the pitch at the ball, and an opponent lurks behind your left shoulder.
ME = YOU.model_copy(update={"team": TeamName.HOME})
LURKER = YOU.model_copy(update={"id": 1, "x_m": -1.5, "y_m": 2.0})


def looking(gaze_deg, **changes):
    players = [ME.model_copy(update={"gaze_deg": gaze_deg}), LURKER]
    ball = messages.FrameBall(x_m=12, y_m=0, z_m=0, owner=None)
    scene = {"players": players, "ball": ball, "view_deg": 0, "cues": messages.Cues()}
    return FRAME.model_copy(update=scene | changes)


async def open_screen(browser, url):
    page, errors = await new_page(browser, viewport=TINY)
    await page.add_init_script(TAP_THE_SOUND)
    await page.goto(url)
    await expect(page.locator(".match")).to_have_attribute("aria-busy", "false")
    return page, errors


async def kits_in_view(page):
    """Whose shirts show in the middle of the picture, below the figures."""
    shot = await page.screenshot(clip={"x": 150, "y": 110, "width": 180, "height": 90})
    red, green, blue = np.asarray(Image.open(io.BytesIO(shot)).convert("RGB"), dtype=int).transpose(2, 0, 1)
    shirts = {"home": (blue > 150) & (red < 70), "away": (red > 180) & (red > green + 40) & (blue < 70)}
    return {team for team, pixels in shirts.items() if pixels.sum() > 40}


async def sees(page, *teams):
    deadline_s = time.monotonic() + LIMIT_S
    while (seen := await kits_in_view(page)) != set(teams):
        assert time.monotonic() < deadline_s, f"saw {seen}, not {teams}"


async def glances_away_from_the_ball(page, watcher, you):
    pointer = page.get_by_label("The way to the ball")
    await expect(pointer).to_be_hidden()

    def looks_left_of_it(frame):
        me, ball = frame["players"][you], frame["ball"]
        ball_deg = math.degrees(math.atan2(ball["y_m"] - me["y_m"], ball["x_m"] - me["x_m"]))
        return ball["owner"] != you and 110 < wrap_deg(me["gaze_deg"] - ball_deg) < 150

    await page.keyboard.down("q")
    await watcher.next("frame", looks_left_of_it)
    await expect(pointer).to_be_visible()  # the ball has left the picture
    await page.keyboard.up("q")


@pytest.mark.engine
async def test_a_rider_receives_glances_runs_and_reaches_the_report():
    async with (
        running_daemon("--bike", "none", "--headset", "none", "--no-questions", *MATCH) as daemon,
        watching(await daemon.address("MQTT")) as watcher,
        chromium() as browser,
    ):
        page, errors = await open_screen(browser, await daemon.address("Page"))
        await page.get_by_role("button", name="Start").click()
        you = (await watcher.first("frame"))["you"]

        def yours(kind):
            return lambda event: (event["kind"], event["player"]) == (kind, you)

        await watcher.first("event", yours("check"))
        await watcher.first("event", yours("reception"))
        await page.wait_for_function("tap.ended > 0")

        await glances_away_from_the_ball(page, watcher, you)

        start_m = (await watcher.next("frame"))["players"][you]["x_m"]
        await page.keyboard.down("w")
        await watcher.next("frame", lambda frame: frame["players"][you]["x_m"] > start_m + 2)
        await page.keyboard.up("w")

        await page.get_by_role("button", name="Stop").click()
        await expect(page.get_by_label("Coach's report")).to_contain_text(
            (await watcher.first("report"))["tip"]
        )
        await expect(page.locator(".match")).to_be_hidden()
        assert errors == []


@pytest.mark.engine
async def test_a_key_answers_a_question_of_the_reading_test():
    async with (
        running_daemon("--bike", "none", "--headset", "none", "--mode", "test") as daemon,
        watching(await daemon.address("MQTT")) as watcher,
        chromium() as browser,
    ):
        page, errors = await new_page(browser, webgl=False)
        await page.goto(await daemon.address("Page"))
        await page.get_by_role("button", name="Start").click()

        def answered():
            return [each for each in watcher.seen["question"] if each["answer"] and each["answer"]["word"]]

        while not answered():  # a press that is too early or too late is not taken
            await page.get_by_role("region", name="Question").wait_for()
            await page.keyboard.press("ArrowRight")
            await asyncio.sleep(0.3)
        assert answered()[0]["answer"]["word"] == answered()[0]["options"][1]
        assert errors == []


async def only_a_glance_shows_the_man_behind(page, station):
    pointer = page.get_by_label("The way to the ball")
    await page.keyboard.press("c")
    await sees(page, "home")  # you, from behind, but not him
    await expect(pointer).to_be_hidden()
    await page.keyboard.press("c")
    station.frame = looking(125)
    await sees(page, "away")
    await expect(pointer).to_be_visible()
    assert (await pointer.bounding_box())["x"] > TINY["width"] / 2


async def a_click_passes_there(page, station):
    aim = (await station.gets("pass_", lambda: page.mouse.click(TINY["width"] / 2, TINY["height"] / 2))).move
    assert 80 < math.degrees(math.atan2(aim.left, aim.forward)) < 126  # the picture may still be turning


async def a_question_hides_him_until_the_verdict(page, station):
    question = page.get_by_role("region", name="Question")
    ball = messages.FrameBall(x_m=-6, y_m=8, z_m=0, owner=None)  # beyond him
    station.frame = looking(0, ball=ball, cues=messages.Cues(check="left", effort="receive"))
    station.ask()
    await expect(question).to_contain_text("Man on, or time?")
    await expect(page.get_by_label("The way to the ball")).to_be_hidden()  # the picture has turned to it
    await sees(page)
    await expect(page.locator(".shoulder, .call")).to_have_count(0)
    station.show_what_was_there(LURKER.id)
    await expect(question).to_have_attribute("data-outcome", "wrong")  # time ran out
    await sees(page, "away")
    station.question = None
    await expect(question).to_have_count(0)


async def each_check_shows_and_sounds_on_its_side(page, station):
    cue = page.get_by_text("CHECK!")
    for side in ("left", "right"):
        station.frame = looking(125, cues=messages.Cues(check=side, strength=0.5))
        await expect(cue.get_by_label(f"Look over your {side} shoulder")).to_be_visible()
        box = await cue.bounding_box()
        assert (box["x"] + box["width"] / 2 < TINY["width"] / 2) == (side == "left")
        assert louder_ear(await hears(page, partial(station.sound, f"check-{side}", ear=side))) == side
    await expect(cue).to_have_css("opacity", "0.5")


async def a_call_is_seen_and_heard_where_the_caller_stands(page, station):
    """He is over the left shoulder, at 127°, until a look takes the head past him."""
    bubble, station.shout = page.get_by_text("Man on!"), Shout(text="Man on!", player=LURKER.id, strength=0.6)
    for gaze_deg, side in ((0, "left"), (-160, "right")):
        station.frame = looking(gaze_deg)
        await expect(bubble).to_have_attribute("data-points", side)
        box = await bubble.bounding_box()
        assert (box["x"] + box["width"] / 2 < TINY["width"] / 2) == (side == "left")
        heard = await hears(page, partial(station.sound, "man-on-1", from_deg=127))
        assert louder_ear(heard) == side
        assert 0.1 < np.abs(heard).max() < 0.9
    station.frame = looking(125)
    await expect(bubble).to_have_attribute("data-points", "down")
    await expect(bubble).to_have_css("opacity", "0.6")


async def it_is_quiet_beside_a_headset_and_when_muted(page, station):
    played = await sounds_played(page)
    station.sound("cheer", in_headset=True)
    station.notice = Notice(text="Our corner")
    await expect(page.locator(".stoppage")).to_have_text("Our corner")
    await page.keyboard.press("m")
    await expect(page.get_by_role("button", name="Sound: off")).to_be_visible()
    station.frame = looking(125, cues=messages.Cues(check="left"))
    station.sound("cheer")
    station.notice = Notice(text="Goal!", scorer="home")
    await expect(page.locator(".goal")).to_have_text("Goal!")
    assert await sounds_played(page) == played


async def without_webgl_it_says_so_and_keeps_the_choices(page):
    await page.keyboard.press("c")
    await expect(page.get_by_role("button", name="Camera: chase")).to_be_visible()
    await page.add_init_script(WITHOUT_WEBGL)
    await page.reload()
    await expect(page.get_by_text("needs WebGL 2")).to_be_visible()
    await expect(page.get_by_text("CHECK!")).to_be_visible()
    await expect(page.get_by_text("Man on!")).to_be_visible()
    for name in ("Camera: chase", "Sound: off"):
        await expect(page.get_by_role("button", name=name)).to_be_visible()


async def test_the_picture_and_the_cues_follow_the_frames():
    async with (
        scripted_station() as station,
        web_gateway(station.address, "one", 0) as url,
        chromium() as browser,
    ):
        station.frame = looking(0)
        station.report()
        page, errors = await open_screen(browser, url)
        await page.get_by_role("button", name="Start").click()
        await expect(page.get_by_role("timer")).to_have_text("01:15")
        await only_a_glance_shows_the_man_behind(page, station)
        await a_click_passes_there(page, station)
        await a_question_hides_him_until_the_verdict(page, station)
        await each_check_shows_and_sounds_on_its_side(page, station)
        await a_call_is_seen_and_heard_where_the_caller_stands(page, station)
        await it_is_quiet_beside_a_headset_and_when_muted(page, station)
        await without_webgl_it_says_so_and_keeps_the_choices(page)
        assert errors == []
