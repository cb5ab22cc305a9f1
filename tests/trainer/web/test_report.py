"""The report on a bot's match, in Chromium, with the test speaking as the station."""

import asyncio
import contextlib
import re

import pytest
from playwright.async_api import expect

from tests.rigs.browser import PHONE, SMALL_SCREEN, chromium, new_page
from tests.rigs.reports import PITCH, moment, past_session
from trainer.app.script.bot_match import play
from trainer.bus import messages, topics
from trainer.bus.broker import embedded_broker
from trainer.bus.client import Bus
from trainer.coach.habits import rate
from trainer.coach.report import full_report, in_brief
from trainer.web.gateway import web_gateway

pytestmark = pytest.mark.slow

PAST = [
    past_session(look_source, scan_rate=rate).model_copy(update={"comparable": True})
    for look_source, rate in [("glance_buttons", 0.2), ("head", 0.99), ("glance_buttons", 0.4)]
]
READING = messages.Reading(picture=messages.Measure(score=62, low=35, high=81, samples=14))
SPILLS_SIDEWAYS = "element => element.scrollWidth > element.clientWidth"
MIDDLE_X = "element => { const box = element.getBBox(); return box.x + box.width / 2 }"
NOTE_VIEWS = """
    window.played = new Set();
    new MutationObserver(() => {
        const stage = document.querySelector(".moment-stage[data-playing=true]");
        if (stage) played.add(stage.dataset.view);
    }).observe(document, { subtree: true, attributeFilter: ["data-view", "data-playing"] });
"""


@contextlib.asynccontextmanager
async def station_and_url():
    async with (
        embedded_broker(0) as address,
        Bus(address, "one", is_station=True) as station,
        web_gateway(address, "one", 0) as url,
    ):
        yield station, url


def finish(station, written, habits, look_source, mode="match"):
    station.publish(topics.REPORT, written)
    ratings = messages.Ratings(
        session="s", final=True, look_source=look_source, habits=habits, reading=READING
    )
    station.publish(topics.RATINGS, ratings)
    station.publish(topics.SESSION, messages.SessionMessage(id="s", phase="finished", mode=mode))


async def test_a_rider_reads_the_report_and_looks_into_a_habit():
    coach = (await asyncio.to_thread(play, 0.2, 3, 180, keep_ticks=False, team="away")).coach
    coach.past = PAST
    written = in_brief(full_report("s", coach, PITCH), coach)
    habits = [rate("back_foot", []) if habit.id == "back_foot" else habit for habit in coach.habits()]
    checks = [each for each in written.receptions if "shoulder_check" in each.marks]
    missed = [index for index, each in enumerate(checks) if not each.marks["shoulder_check"].good]
    assert 0 < len(missed) < len(checks)

    async with station_and_url() as (station, url), chromium() as browser:
        page, errors = await new_page(browser, webgl=False)
        finish(station, written, habits, "glance_buttons")
        await page.goto(url)
        shown = page.get_by_role("region", name="Coach's report")
        await expect(shown).to_contain_text(written.tip)
        for width, height in [(1920, 950), (1366, 650)]:  # a monitor and a laptop, less the browser's bars
            await page.set_viewport_size({"width": width, "height": height})
            for name in ("Start", "Save this game"):
                await expect(page.get_by_role("button", name=name)).to_be_in_viewport(ratio=0.99)
        await page.set_viewport_size(SMALL_SCREEN)
        await expect(shown).to_contain_text("Glance buttons stood in for the head")
        await expect(shown).to_contain_text("leave out 1 session")
        await expect(shown.get_by_role("button", pressed=True)).to_contain_text("work on")
        await expect(shown.get_by_role("button", name="Scan rate")).to_contain_text("pros, published 0.44/s")
        await expect(shown.get_by_role("button", name="Back foot")).to_contain_text(
            "not measuredReceive more"
        )
        shoulder = shown.get_by_role("button", name="Shoulder check")
        await expect(shoulder).to_contain_text("coaching target 70%")
        await expect(shown.get_by_role("img", name="oldest first: 0.20/s, 0.40/s,")).to_be_visible()

        await shoulder.press("Enter")
        marks = shown.get_by_role("radio")
        await expect(marks).to_have_count(len(checks))
        await expect(shown.get_by_role("radio", name="to work on")).to_have_count(len(missed))
        await expect(marks.nth(missed[0])).to_be_checked()
        close = shown.get_by_role("region", name="One reception")
        first = checks[missed[0]]
        await expect(close).to_contain_text("not the ball" if first.behind_seen else "you had not seen him")
        await expect(close.locator(".report-scan")).to_have_count(len(first.scans))
        # Away attacks -x, so +y is to the rider's right, which is the right of the picture.
        drawn_x = await close.locator(".report-opponent circle").evaluate(MIDDLE_X)
        assert (drawn_x > 0) == (first.behind.y_m > first.at.y_m)

        await marks.nth(missed[0]).press("ArrowRight")
        await expect(close).to_contain_text(f"Reception {(missed[0] + 1) % len(checks) + 1} of")
        await close.get_by_role("button", name="Earlier reception").click()
        await expect(marks.nth(missed[0])).to_be_checked()

        await page.set_viewport_size({"width": 360, "height": 740})
        assert not await shown.evaluate(SPILLS_SIDEWAYS)

        station.publish(topics.SESSION, messages.SessionMessage(id="next", phase="finished", mode="match"))
        await expect(shown).to_have_count(0)
        assert errors == []


@pytest.mark.parametrize("webgl", [True, False])
async def test_the_tests_report_gives_its_score_and_replays_a_moment(webgl):
    tip = "That is no more than noise."
    written = messages.Report(session="s", pitch=PITCH, reading_tip=tip, moments=[moment()])
    async with station_and_url() as (station, url), chromium() as browser:
        page, errors = await new_page(browser, webgl=webgl, **PHONE)
        await page.add_init_script(NOTE_VIEWS)
        finish(station, written, [], "head", mode="test")
        await page.goto(url)
        shown = page.get_by_role("region", name="Coach's report")
        for words in ("Picture 62", "95% interval 35 to 81 · 14 questions", tip, moment().lesson):
            await expect(shown).to_contain_text(words)
        await expect(shown).not_to_contain_text(re.compile("Choice|habits"))
        await shown.get_by_role("slider").scroll_into_view_if_needed()
        await page.wait_for_function("() => played.has('above')")
        assert await page.evaluate("[...played]") == (["eyes", "above"] if webgl else ["above"])
        assert not await shown.evaluate(SPILLS_SIDEWAYS)
        assert errors == []
