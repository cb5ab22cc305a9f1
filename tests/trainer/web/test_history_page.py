"""History reopens any report, with the records at a kiosk, and a download that fails says so."""

import os
from pathlib import Path

import fitdecode
import pytest
from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer
from playwright.async_api import expect

from profiles.settings import Settings
from tests.rigs.browser import chromium, new_page
from tests.rigs.gym import Link
from tests.rigs.history import MORNING, moment, ratings_of, report_of, store, store_a_year
from tests.rigs.scripted_station import scripted_station
from tests.rigs.situations_page import PHONE
from tests.rigs.small_text import small_text
from trainer.bus import topics
from trainer.bus.messages import DrillProgress, ModeResults, SituationsSummary
from trainer.bus.messages.records import SignedIn
from trainer.history.database.past import PAST_SESSIONS
from trainer.history.records.client import RecordsClient
from trainer.review.file.game_file import read_game
from trainer.review.library.library import Library
from trainer.web.gateway import web_gateway
from trainer.web.routes import rider_routes

GAME = read_game(Path(__file__).parents[1] / "review/version_1.ftgame")
DRILL = DrillProgress(name="d", title="Last man", brief="", rep=3, reps=3, won=2, results=[True, False, True])
OVERLAPPING_AGES = """() => {
    const boxes = [...document.querySelectorAll(".report-when")].map((each) => each.getBoundingClientRect());
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return boxes.filter((a) => boxes.some((b) => a !== b && meet(a, b))).length;
}"""


def signed_in(folder):
    records = RecordsClient(Settings(data_dir=folder / "bike"))
    Link(records, "home", folder)
    records.on_kiosk(True)
    records.pass_to(records.admit("Sam", None))
    return records


async def test_a_long_report_comes_whole_in_answers_that_fit_and_only_to_its_rider(tmp_path, monkeypatch):
    def ask(question, answer):
        sizes.append(len((page := asks(question, answer)).model_dump_json(round_trip=True)))
        return page

    report = report_of(400).model_copy(update={"moments": [moment(18), moment(), moment(7)]})
    store_a_year(tmp_path, every_days=30)
    own, other = store(tmp_path, report=report), store(tmp_path, rider="Jo", report=report)
    store(tmp_path)
    records, app, sizes = signed_in(tmp_path), web.Application(), []
    asks = records.ask
    monkeypatch.setattr(records, "ask", ask)
    rider_routes.add_routes(app, records)
    async with TestClient(TestServer(app)) as phone:
        reopened = await (await phone.get(f"/me/sessions/{own}")).json()
        assert reopened["report"]["receptions"] == report.model_dump(mode="json")["receptions"]
        assert reopened["report"]["moments"] == report.model_dump(mode="json")["moments"]
        past = reopened["report"]["past"]
        assert [each["level"] for each in past] == ["amateur"] * PAST_SESSIONS, "only what came before it"
        assert max(sizes) < topics.MAX_BYTES_FROM_STATION - 1000 < sum(sizes)
        assert await (await phone.get(f"/me/sessions/{other}")).json() == {
            "error": "You have no such session."
        }
        records.pass_to(None)
        assert (await phone.get(f"/me/sessions/{own}")).status == 409


def ride_everything(folder):
    store_a_year(folder, every_days=100)
    for speed, best in ((2, 3), (3, 6)):
        tally = ModeResults(situations=SituationsSummary(best=best, good=1, bad=2, missed=1, answer_s=1.25))
        settings = {"speed": speed, "level": "amateur"}
        store(folder, ratings=None, tally=tally, settings=settings, title="situations")
    store(
        folder,
        tally=ModeResults(drill=DRILL),
        report=report_of(2),
        title="last-man",
        at=MORNING.replace(year=1970),
    )
    ratings = ratings_of((9, 10), habits=GAME.story.ratings.habits)
    store(folder, 600, ratings=ratings, report=report_of(30), title="match")
    store(folder, 6, ratings=None)


async def fits(page):
    assert await small_text(page) == []
    assert await page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


async def compares_like_with_like(page):
    trends = page.get_by_label("Trends", exact=True)
    await expect(trends.get_by_role("img", name="Picture, oldest first: 80 (60 to 100)")).to_be_visible()
    await trends.get_by_role("combobox").select_option(label="Matches, amateur, headset")
    await expect(trends).to_contain_text("4 sessions since")
    for habit, joins, changes in (("Scan rate", 3, 0), ("Release", 2, 1)):
        plot = trends.get_by_role("img", name=habit)
        await expect(plot.locator(".join")).to_have_count(joins)
        await expect(plot.locator(".change")).to_have_count(changes)


async def reopens(page, ride, label, text):
    await ride.get_by_role("link", name="Report").tap()
    await expect(page.get_by_label(label)).to_contain_text(text)
    await page.reload()
    await expect(page.get_by_label(label)).to_contain_text(text)
    await fits(page)
    assert await page.evaluate(OVERLAPPING_AGES) == 0
    await page.get_by_role("link", name="Back").tap()


async def says_why_a_game_is_not_downloaded(page, url, library):
    for fragment, link in (("games", "Download"), ("games/{}", "Export")):
        game_id = library.add(GAME)
        await page.goto(f"{url}#/{fragment.format(game_id)}")
        await expect(page.get_by_role("link", name=link)).to_be_visible()
        library.path(game_id).unlink()
        await page.get_by_role("link", name=link).tap()
        await expect(page.get_by_role("alert").filter(has_text="no saved game")).to_be_visible()


@pytest.mark.slow
async def test_on_a_phone(tmp_path):
    ride_everything(tmp_path)
    records, downloads = signed_in(tmp_path), []
    async with (
        scripted_station() as station,
        web_gateway(station.address, "one", 0, data_dir=tmp_path / "bike", records=records) as url,
        chromium() as browser,
    ):
        station.report()
        station.bus.publish(topics.SEAT, SignedIn(rider="Sam", turn=records.turn))
        page, _ = await new_page(browser, webgl=False, **PHONE)
        page.on("download", lambda download: downloads.append(download.suggested_filename))
        await page.goto(f"{url}#/history")
        rides = page.get_by_role("list", name="Rides").get_by_role("listitem")
        await expect(rides).to_contain_text(["false start", "Match", "2 of 3 won", "speed 3", "speed 2"])
        await expect(rides.nth(3).get_by_label("Grades")).to_have_text("Best6 Good1 Bad2 Missed1")
        for trend in ("Best or good, oldest first: 57%, 70%", "Speed, oldest first: 2, 3"):
            await expect(page.get_by_role("img", name=trend)).to_be_visible()
        await expect(rides.nth(1).get_by_label("Reading")).to_have_text("Picture80 60 to 100")
        await compares_like_with_like(page)
        await fits(page)
        await reopens(page, rides.nth(1), "Coach's report", "Look about you.")
        await reopens(page, rides.nth(2), "Summary", "2 of 3 won")
        await reopens(page, rides.nth(3), "Summary", "Situations at speed 3")

        await rides.nth(2).get_by_role("link", name="Download FIT").tap()
        await expect(rides.nth(2).get_by_role("alert")).to_contain_text("dated 1970")
        await says_why_a_game_is_not_downloaded(page, url, Library(tmp_path / "bike"))
        await page.goto(f"{url}#/history")
        async with page.expect_download() as download:
            await rides.nth(1).get_by_role("link", name="Download FIT").tap()
        with fitdecode.FitReader(os.fspath(await (await download.value).path())) as reader:
            assert sum(getattr(frame, "name", None) == "record" for frame in reader) > 599
        assert downloads == ["ride-2026-03-14-0730.fit"]
