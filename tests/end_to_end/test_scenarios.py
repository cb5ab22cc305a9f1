"""A scenario made by dragging, and a clip played from a midfielder's eyes, in Chromium on the daemon."""

import contextlib
import json
from math import dist

import pytest
from playwright.async_api import expect

from tests.rigs.browser import PHONE, chromium, middle_of, new_page
from tests.rigs.daemon import running_daemon, watching
from tests.rigs.real_play import pass_to_8, whiteboard
from tests.rigs.review_page import Phone
from tests.rigs.scenarios import fields
from trainer.realism.tracking.raw_tracks import write_recording

pytestmark = [pytest.mark.engine, pytest.mark.slow]

TITLE = "<b>Turn</b> & go ⚽"


@contextlib.asynccontextmanager
async def station_page(**look):
    async with (
        running_daemon("--bike", "none", "--headset", "none") as daemon,
        watching(await daemon.address("MQTT")) as watcher,
        chromium() as browser,
    ):
        page, errors = await new_page(browser, **look)
        await page.goto(await daemon.address("Page"))
        await watcher.first("status", lambda status: not status["loading"])
        await page.get_by_role("link", name="Saved games").click()
        yield page, watcher
        assert [error for error in errors if "status of 400" not in str(error)] == []


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


async def drag(page, start, end):
    await page.mouse.move(**start)
    await page.mouse.down()
    await page.mouse.move(**end, steps=4)
    await page.mouse.up()


def beside(at, right, lower):
    return {"x": at["x"] + right, "y": at["y"] + lower}


async def downloaded(page):
    async with page.expect_download() as started:
        await button(page, "Download").click()
    download = await started.value
    return download.suggested_filename, await download.path()


async def frozen_frame(watcher, played):
    """Everyone is where the scenario has him, and you are the one that it names."""
    frame = await watcher.first("frame", lambda frame: frame["tick"] < 360)
    by_shirt = {f"{each['team']}:{each['number']}": each for each in frame["players"]}
    for team in ("home", "away"):
        for player in played[team]["players"]:
            shown = by_shirt[f"{team}:{player['number']}"]
            assert dist((shown["x_m"], shown["y_m"]), player["at_m"]) < 0.01
    assert frame["you"] == by_shirt[played["you"]]["id"]
    return frame


async def test_a_scenario_is_dragged_into_shape_kept_as_a_file_and_played_twice():
    async with station_page(webgl=False, viewport={"width": 1280, "height": 720}) as (page, watcher):
        await page.get_by_role("link", name="Scenario editor").click()
        await page.get_by_role("region", name="Line-ups").get_by_role("combobox").first.select_option("9v9")
        await expect(page.locator(".piece.player")).to_have_count(18)
        before = json.loads((await downloaded(page))[1].read_text())

        striker = await middle_of(button(page, "Away 9"))
        await drag(page, striker, beside(striker, 200, -250))
        await button(page, "Home 9").click()
        await button(page, "Play as him").click()
        await button(page, "Home 9, you").press("Shift+ArrowLeft")
        await drag(
            page, await middle_of(page.locator(".piece.ball")), await middle_of(button(page, "Home 11"))
        )
        await button(page, "Draw a pass").click()
        await drag(page, *[await middle_of(button(page, name)) for name in ("Home 11", "Home 9, you")])
        await button(page, "Draw a run").click()
        winger = await middle_of(button(page, "Home 7"))
        await drag(page, winger, beside(winger, 120, -40))
        await button(page, "Away 7").click()
        await button(page, "Remove him").click()
        await page.get_by_label("Title").fill(TITLE)
        await page.get_by_label("An attempt lasts").select_option("5")
        await page.reload()

        name, path = await downloaded(page)
        made = json.loads(path.read_text(encoding="utf-8"))
        was, now = (
            {(team, p["number"]): p for team in ("home", "away") for p in each[team]["players"]}
            for each in (before, made)
        )
        assert (name, made["title"], made["you"]) == ("scenario-b-turn-b-go.json", TITLE, "home:9")
        assert made["ball"] == {"held_by": "home:11", "pass_to": "home:9"}
        assert now["away", 9]["at_m"][0] > was["away", 9]["at_m"][0] + 10
        assert now["away", 9]["at_m"][1] > was["away", 9]["at_m"][1] + 10
        assert now["home", 9]["at_m"][0] == pytest.approx(was["home", 9]["at_m"][0] - 5)
        assert now["home", 7]["run_to_m"][0] > now["home", 7]["at_m"][0] + 5
        assert set(was) - set(now) == {("away", 7)}

        await button(page, "Play").click()
        await expect(page.locator(".drill-board b")).to_have_text(TITLE)
        await frozen_frame(watcher, made)
        await watcher.first("session", lambda told: told["drill"] and len(told["drill"]["results"]) >= 2)
        await button(page, "Stop").click()
        await expect(page.get_by_role("region", name="Summary")).to_contain_text(TITLE)


async def test_a_clip_is_uploaded_and_played_from_a_midfielders_eyes(tmp_path):
    write_recording(whiteboard(*pass_to_8((9, 9))), clip := tmp_path / "clip.csv")
    async with station_page(viewport={"width": 800, "height": 450}) as (page, watcher):
        await page.locator(".upload input").set_input_files(clip)
        await page.locator("a.opens").click()
        review = Phone(page, [], None, None, None)
        await review.shows_the_game()
        await review.scrub(264)  # the pass is on its way
        await page.locator(".review-tag", has_text="8").locator("circle").click(force=True)
        await expect(page.get_by_label("Whom you play").locator(":checked")).to_have_text("Home 8")
        await button(page, "Play from here").click()

        session = await watcher.first("session", lambda told: told["mode"] == "scenario")
        played = session["settings"]["scenario"]
        frame = await frozen_frame(watcher, played)
        assert (played["you"], played["ball"]["meant_for"], frame["view_deg"]) == ("home:8", "home:8", 0)
        await expect(page.locator("main.in-match canvas").first).to_be_visible()
        await watcher.first("event", lambda event: event["kind"] == "pass" and event["other"] == frame["you"])
        await watcher.first("event", lambda event: event["kind"] == "rep")


async def test_on_a_phone_a_file_is_opened_and_changed_by_touch_and_a_bad_one_loses_nothing(tmp_path):
    (good := tmp_path / "good.json").write_text(json.dumps(fields()))
    (bad := tmp_path / "bad.json").write_text(json.dumps(fields(you="home:77")))
    async with station_page(webgl=False, **PHONE) as (page, _):
        await page.get_by_role("link", name="Scenario editor").tap()
        await page.get_by_label("Open a file").set_input_files(good)
        await expect(page.get_by_label("Title")).to_have_value("Receive and turn")
        await page.get_by_label("Open a file").set_input_files(bad)
        await expect(page.get_by_role("alert")).to_have_text(
            "bad.json: `you` is home:77, and there is no such player."
        )

        await page.evaluate("scrollTo(0, 0)")
        piece = button(page, "Home 8, you")
        you, placed = await middle_of(piece), await piece.get_attribute("style")
        phone = Phone(page, [], await page.context.new_cdp_session(page), None, None)
        await phone.touch([you], [beside(you, 0, -40)], [beside(you, 0, -80)])
        await expect(page.get_by_role("alert")).to_have_count(0)
        assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        places = [json.loads((await downloaded(page))[1].read_text())["home"]["players"][1]["at_m"]]
        await button(page, "Undo").tap()
        await expect(piece).to_have_attribute("style", placed)
        places += [json.loads((await downloaded(page))[1].read_text())["home"]["players"][1]["at_m"]]
        assert (places[0][0] > 0, places[0][1], places[1]) == (True, 0, [-10, 0])
