"""In Chromium, what a rider left open never reaches the next, and a profile is safe from passers-by."""

from pathlib import Path

import pytest
from playwright.async_api import expect

from profiles.settings import Settings
from tests.rigs.browser import chromium, new_page
from tests.rigs.history import record, steady
from tests.rigs.scripted_station import scripted_station
from trainer.bus import topics
from trainer.bus.messages.records import SignedIn
from trainer.history.records.client import RecordsClient
from trainer.review.file.game_file import read_game
from trainer.review.library.library import Library
from trainer.web.gateway import web_gateway

pytestmark = pytest.mark.slow

GAME = read_game(Path(__file__).parents[1] / "review/version_1.ftgame")


async def signs_in(page, station, rider):
    station.seat(rider)
    await expect(page.get_by_role("navigation", name="Rider")).to_contain_text(f"Signed in as{rider}")


async def opens(page, fragment, selector):
    await page.evaluate("(fragment) => { location.hash = fragment }", fragment)
    await expect(page.locator(selector)).to_be_visible()


async def closes_and_stays_closed(page, station, pages):
    await signs_in(page, station, "Sam")
    for fragment, selector in pages.items():
        await opens(page, fragment, selector)
    await signs_in(page, station, "Kim")
    for _ in list(pages)[1:]:
        await page.go_back()
        await page.wait_for_url("**/#/")
        await expect(page.get_by_role("navigation", name="Rider")).to_be_visible()


async def closes_although_it_was_away(page, station, fragment, selector):
    await opens(page, fragment, selector)
    await page.reload()
    await expect(page.locator(selector)).to_be_visible()  # still theirs
    await page.goto("about:blank")
    station.seat("Lee")
    await page.go_back()
    await expect(page.get_by_role("navigation", name="Rider")).to_contain_text("Lee")


async def hides_while_the_station_is_unheard(page, station, fragment, selector):
    await opens(page, fragment, selector)
    station.silent = True
    await expect(page.locator(selector)).to_be_hidden()
    station.silent = False
    await expect(page.locator(selector)).to_be_visible()
    await page.go_back()


async def drops_the_report(page, station):
    station.bus.publish(topics.RATINGS, GAME.story.ratings.model_copy(update={"session": "s"}))
    station.bus.publish(topics.REPORT, GAME.story.report.model_copy(update={"session": "s"}))
    station.tell(id="s", phase="finished", mode="match")
    await expect(page.get_by_label("Coach's report")).to_be_visible()
    for station.silent, contact in ((True, "silent"), (False, "live")):  # a heartbeat ties it to the turn
        await expect(page.locator("main")).to_have_attribute("data-contact", contact)
    await signs_in(page, station, "Sam")
    await expect(page.get_by_label("Coach's report")).to_have_count(0)


async def test_what_a_rider_left_open_goes_with_their_turn(tmp_path):
    review = f"#/games/{Library(tmp_path).add(GAME)}", ".review-stage"
    pages = {"#/history": "h1:text('History')", "#/profile": "h1:text('Profile')", "#/games": "main.games"}
    async with (
        scripted_station() as station,
        web_gateway(station.address, "one", 0, data_dir=tmp_path) as url,
        chromium() as browser,
    ):
        station.report()
        page, _ = await new_page(browser, webgl=False)
        await page.goto(url)
        await closes_and_stays_closed(page, station, dict([review]) | pages)
        await closes_and_stays_closed(page, station, pages | dict([review]))
        await closes_although_it_was_away(page, station, *review)
        await hides_while_the_station_is_unheard(page, station, *review)
        await drops_the_report(page, station)


async def saves(page, said="Saved.", **typed):
    for name, value in typed.items():
        await page.locator(f"input[name={name}]").fill(value)
    await page.get_by_role("button", name="Save").click()
    await expect(page.locator("form")).to_contain_text(said)


async def saves_only_what_was_changed(page, other, url):
    for each in (page, other):
        await each.goto(f"{url}#/profile")
        await expect(each.get_by_label("Keep me off the wall")).not_to_be_checked()
    await other.get_by_label("Keep me off the wall").check()
    await saves(other, load_cap_w="120")
    await saves(page, ftp_w="215")
    me = await (await page.request.get(f"{url}me")).json()
    assert (me["ftp_w"], me["load_cap_w"], me["private"]) == (215, 120, True)


async def is_asked_for_a_pin_in_a_gym(page, station, url):
    station.in_gym = True
    station.choose()
    await page.goto(f"{url}#/new-rider")
    await expect(page.get_by_label("PIN", exact=True)).to_have_attribute("required", "")
    await page.goto(f"{url}#/")
    await page.get_by_role("link", name="Set a PIN").click()
    await saves(page, "The two PINs differ", pin="2468", pin_again="2486")
    await saves(page, pin_again="2468")
    await expect(page.get_by_label("Remove my PIN")).to_have_count(0)
    station.in_gym = False
    station.choose()


async def needs_the_present_pin(page):
    await saves(page, "Give your present PIN", pin="1357", pin_again="1357")
    await saves(page, current_pin="2468")
    await page.get_by_label("Remove my PIN").check()
    await saves(page, "Give your present PIN")
    await saves(page, "not locked", current_pin="1357")


async def test_a_profile_changes_only_as_its_owner_means(tmp_path):
    record(tmp_path, steady(3))
    records = RecordsClient(Settings(data_dir=tmp_path))
    records.pass_to(records.admit("Sam", None))
    async with (
        scripted_station() as station,
        web_gateway(station.address, "one", 0, data_dir=tmp_path, records=records) as url,
        chromium() as browser,
    ):
        station.report()
        station.bus.publish(topics.SEAT, SignedIn(rider="Sam", turn=records.turn))
        (page, errors), (other, _) = [await new_page(browser, webgl=False) for _ in range(2)]
        await saves_only_what_was_changed(page, other, url)
        await other.close()
        await is_asked_for_a_pin_in_a_gym(page, station, url)
        await needs_the_present_pin(page)
        assert errors == []
