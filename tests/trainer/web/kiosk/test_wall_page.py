"""The kiosk's page in real Chromium, told what to show by a scripted kiosk."""

import re

import pytest
from playwright.async_api import expect

from tests.rigs.browser import chromium, new_page
from tests.rigs.waiting import until
from tests.rigs.wall import free, leader, meters, overview, rated, riding, scripted_kiosk
from trainer.web.server import STATIC

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=alert(1)>"
BROKEN = {"bike": {"state": "down", "problem": "It stopped answering", "fix": "Plug it in again"}}
ASLEEP = {"bike": {"state": "searching", "problem": "None found", "fix": "Pedal to wake it"}}
TABLET = {"width": 820, "height": 1180}


def tile(page, name):
    return page.get_by_role("article", name=name, exact=True)


async def test_the_wall_shows_each_station_and_greys_out_what_it_cannot_hear():
    stations = [
        riding("a", MARKUP),
        riding("b", "Rider 2", phase="finished", devices=ASLEEP),
        riding("c", None, devices=BROKEN),
        free("d", phase="playing", private=True),
    ]
    leaders = [leader(MARKUP, 71)]
    gym = overview("a", last_ratings=[rated("b", "Rider 2")], leaderboard=leaders)
    async with (
        chromium() as browser,
        scripted_kiosk("wall", stations, gym=gym, meters={"a": meters(243)}) as kiosk,
    ):
        page, errors = await new_page(browser)
        await page.goto(kiosk.url)
        for words in (MARKUP, "243 W", "64%", "Match", "12:34"):
            await expect(tile(page, "a")).to_contain_text(words)
        await expect(tile(page, "b")).to_contain_text(
            re.compile("Picture 75 41.92Choice 58 39.77Scan rate 48")
        )
        await expect(tile(page, "c")).to_contain_text("Bike: It stopped answering Plug it in again")
        await expect(tile(page, "d")).to_contain_text("Private ride")
        await expect(page.get_by_text("1 bike to check")).to_be_visible()
        await expect(page.get_by_label("Leaderboard")).to_contain_text(MARKUP)
        await expect(page.get_by_label("Featured match").locator("circle.home")).to_have_count(11)
        assert kiosk.watched == ["a"]
        assert await page.locator("img, button").count() == 0

        await kiosk.tell([riding("b", "Rider 3", phase="finished")])
        await expect(tile(page, "b")).not_to_contain_text("Scan rate")

        for presence in ("silent", "lost", "offline"):
            await kiosk.tell([riding("a", MARKUP, presence=presence)])
            await expect(tile(page, "a")).to_contain_text(presence.capitalize())
            await expect(page.locator("article.grey")).to_have_count(1)
            await expect(page.get_by_text("243")).to_have_count(0)

        await kiosk.tell(gym=overview(broker={"state": "down", "fix": "Start the broker."}))
        await expect(page.get_by_role("alert")).to_contain_text("Start the broker.")
        await expect(page.locator("article.grey")).to_have_count(4)
        await kiosk.tell(gym=gym)
        await expect(page.locator("article.grey")).to_have_count(1)
        assert not errors

        kiosk.is_up, kiosk.watched = False, []
        await kiosk.socket.close()
        await expect(page.get_by_role("alert")).to_contain_text("The kiosk is not answering")
        await expect(page.locator("article.grey")).to_have_count(4)
        await expect(page.get_by_role("main")).not_to_contain_text(re.compile("Rider|onerror"))
        kiosk.is_up, kiosk.stations = True, stations[:1]
        await expect(page.get_by_role("article")).to_have_count(1)
        await expect(page.locator(".grey, [role=alert]")).to_have_count(0)
        await until(lambda: kiosk.watched == ["a"], "the pitch to be asked for again")


async def test_heads_and_glance_buttons_take_turns_on_the_leaderboard_which_says_what_it_ranks_by():
    leaders = [leader("Rider 1", 40), leader("Rider 2", 60, "glance_buttons")]
    async with chromium() as browser, scripted_kiosk("wall", [], gym=overview(leaderboard=leaders)) as kiosk:
        page, _ = await new_page(browser)
        await page.goto(kiosk.url)
        board = page.get_by_label("Leaderboard")
        await expect(board).to_contain_text("Ranked by Picture and Choice")
        await expect(board).to_contain_text("kJ1Rider 1685940250Headsets")
        await expect(board).to_contain_text("kJ1Rider 2887960250Screens")


async def test_two_hundred_stations_take_turns_with_trouble_on_every_page():
    stations = [riding(f"bike-{number}", None) for number in range(1, 200)] + [free("z", presence="lost")]
    async with chromium() as browser, scripted_kiosk("wall", stations, gym=overview("bike-150")) as kiosk:
        page, errors = await new_page(browser)
        await page.clock.install()
        await page.goto(kiosk.url)
        await expect(tile(page, "bike-2")).to_be_visible()
        names = page.locator("article h2")
        first = await names.all_inner_texts()
        assert first[:3] == ["z", "bike-1", "bike-2"]
        await until(lambda: set(kiosk.watched) == {"bike-150", *first[1:]}, "the first page's pitches")

        await page.clock.fast_forward(8000)
        await expect(names.nth(1)).to_have_text(f"bike-{len(first)}")
        await expect(page.get_by_role("alert")).to_have_count(0)
        second = await names.all_inner_texts()
        assert set(first) & set(second) == {"z"}
        await until(lambda: set(kiosk.watched) == {"bike-150", *second[1:]}, "the second page's pitches")
        assert await page.evaluate("document.documentElement.scrollHeight <= innerHeight")
        assert not errors


async def test_staff_start_a_station_and_stop_one_only_after_confirming():
    stations = [riding("a", "Rider 1"), free("b"), free("c", presence="lost")]
    offers = {"b": {"modes": ["match", "outrider"], "formations": {"7v7": ["2-3-1", "3-2-1"]}}}
    async with (
        chromium() as browser,
        scripted_kiosk("staff", stations, gym=overview(), offers=offers) as kiosk,
    ):
        page, errors = await new_page(browser, viewport=TABLET)
        await page.goto(f"{kiosk.url}#join=secret")
        dialog, stop = page.get_by_role("dialog"), tile(page, "a").get_by_role("button", name="Stop")
        await expect(tile(page, "c").get_by_role("button")).to_be_disabled()
        assert (kiosk.tokens[0], page.url) == ("Bearer secret", kiosk.url)
        assert (await stop.bounding_box())["height"] >= 48

        await stop.click()
        await expect(dialog).to_contain_text("Rider 1")
        await dialog.get_by_role("button", name="Keep riding").click()
        await tile(page, "b").get_by_role("button", name="Start").click()
        await dialog.get_by_label("Mode").select_option("outrider")
        for name, value in {"format": "7v7", "opponent_formation": "3-2-1", "offside": "false"}.items():
            await dialog.locator(f"[name={name}]").select_option(value)
        await dialog.get_by_role("button", name="Start").click()
        (start,) = await until(lambda: kiosk.orders, "the order to start")
        assert (start.station, start.action, start.choices.mode) == ("b", "start", "outrider")
        set_up = start.choices.formation, start.choices.opponent_formation, start.choices.offside
        assert (start.choices.format, *set_up) == ("7v7", None, "3-2-1", False)
        await kiosk.tell(replies=[{"id": start.id, "station": "b", "ok": False, "error": MARKUP}])
        await expect(page.get_by_role("status")).to_contain_text(f"b: {MARKUP}")

        await stop.click()
        await dialog.get_by_role("button", name="Stop").click()
        (order,) = await until(lambda: kiosk.orders[1:], "the order to stop")
        assert (order.station, order.action) == ("a", "stop")
        await kiosk.tell(replies=[{"id": order.id, "station": "a", "ok": True}])
        await expect(page.get_by_role("status")).to_contain_text("a: Stopped.")

        await stop.click()
        await expect(dialog).to_be_visible()
        await kiosk.tell([free("a")])
        await expect(dialog).to_have_count(0)
        assert len(kiosk.orders) == 2

        await tile(page, "b").get_by_role("button", name="Start").click()
        resting = riding("a", "Rider 1", phase="finished", occupied=True, in_break=True)
        await kiosk.tell([resting, free("b", occupied=True)])
        await expect(dialog).to_have_count(0)
        await expect(tile(page, "b").get_by_role("button", name="Start")).to_be_disabled()
        await expect(page.locator(".wall-state")).to_have_text(["Break", "In use", "Lost"])
        await expect(page.get_by_text("1 riding · 0 free")).to_be_visible()
        await stop.click()
        await expect(dialog).to_contain_text("ends the programme")
        assert not errors


def test_the_kiosk_bundle_leaves_out_the_3d_stadium():
    assert "WebGLRenderer" in (STATIC / "app.js").read_text()
    assert "WebGLRenderer" not in (STATIC / "kiosk.js").read_text()
