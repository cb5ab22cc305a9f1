"""A drill, a programme and the start form in Chromium, with the test speaking as the station."""

from dataclasses import replace
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.rigs.browser import PHONE, chromium, new_page
from tests.rigs.reports import PITCH
from tests.rigs.scripted_station import OFFER, scripted_station
from tests.rigs.waiting import until
from trainer.bus import messages, topics
from trainer.review.file.game_file import read_game
from trainer.review.library.library import Library
from trainer.web.gateway import web_gateway

CARD = messages.DrillCard(
    name="last-man", title="Last Man", brief="Stay <b>goal-side</b>, and read his hips."
)
DRILLS = OFFER.model_copy(update={"modes": ["match", CARD.name], "drills": [CARD], "programmes": ["quick"]})
PROGRAMME = messages.ProgrammeProgress(name="quick", parts=["Warm-up", "Last Man", "Match"], part=2)
LOST = messages.RepVerdict(success=False, reason="dived in before the plant")
WON = messages.RepVerdict(success=True, reason="stepped in on the cut")


def progress(*verdicts, stage, **rest):
    results = [verdict.success for verdict in verdicts]
    so_far = {"results": results, "won": sum(results), "verdict": verdicts[-1] if verdicts else None}
    rep = len(results) + (stage in ("waiting", "live"))
    return messages.DrillProgress(**dict(CARD), rep=rep, stage=stage, **{"reps": 4} | so_far | rest)


async def last_sent(station, action):
    await until(lambda: [sent.action for sent in station.commands[-1:]] == [action], action)
    return station.commands[-1].model_dump(exclude_none=True, exclude={"v", "id", "action", "if_free"})


async def offers_only_what_applies(page, station):
    async def fields():
        return await page.locator(".choices select").evaluate_all("all => all.map(({ name }) => name)")

    station.tell(mode="situations")  # the last session's, which Start would not play again
    station.choose(mode=CARD.name)
    await expect(page.locator("select[name=mode] :checked")).to_have_text("Last Man")
    assert await fields() == ["mode", "level", "legs", "reps", "adapt", "cues"]
    station.choose()
    await page.locator("select[name=opponent]").select_option("press")
    await page.locator("select[name=minutes]").select_option("90")
    await page.locator("select[name=mode]").select_option(label="Quick")
    await until(lambda: [sent.programme for sent in station.commands[-1:]] == ["quick"])
    of_a_game = [
        "format",
        "formation",
        "opponent_formation",
        "offside",
        "opponent",
        "position",
        "cues",
        "questions",
    ]
    assert await fields() == ["mode", "level", "legs", "adapt", *of_a_game]
    assert station.commands[-1].minutes is None  # it would have replaced the programme's own, unseen
    await page.locator("select[name=mode]").select_option(label="Last Man")
    await expect(page.get_by_text(CARD.brief)).to_be_visible()
    assert await fields() == ["mode", "level", "legs", "reps", "adapt", "cues"]
    for choice, value in {"legs": "pedals", "reps": "4", "adapt": "false"}.items():
        await page.locator(f"select[name={choice}]").select_option(value)
    await page.get_by_role("button", name="Start").click()
    wanted = {"mode": "last-man", "programme": "none", "legs": "pedals", "reps": 4, "adapt": False}
    assert await last_sent(station, "start") == {}
    assert station.started_with == wanted | {"opponent": "press"}


async def counts_down_and_judges(page, station):
    call = page.get_by_role("region", name="Drill")
    station.tell(drill=progress(stage="waiting", starts_in_s=4), workout=None)
    await expect(call).to_have_text(f"4{CARD.brief}")
    station.tell(drill=progress(stage="live"))
    await expect(call).to_have_count(0)
    station.tell(drill=progress(LOST, stage="judged", can_replay=True))
    await expect(call.get_by_role("status")).to_have_text("Dived in before the plant")
    await expect(call.get_by_role("img", name="Lost")).to_be_visible()
    await call.get_by_role("button", name="Slow replay").click()
    assert await last_sent(station, "replay") == {}
    station.tell(drill=progress(LOST, stage="replay"))
    await expect(call.get_by_role("button", name="End replay")).to_be_visible()
    station.tell(drill=progress(LOST, WON, stage="judged"))
    await expect(page.get_by_label("Results").get_by_role("img")).to_have_count(2)
    await expect(page.locator(".scoreboard")).to_contain_text("Rep 2 of 4")


async def a_pad_keeps_its_buttons_still(phone, station):
    await phone.get_by_role("button", name="Pause").tap()
    await phone.get_by_role("button", name="Pad only").tap()
    await phone.get_by_role("button", name="Resume").tap()
    pad = phone.locator(".pad")
    await expect(pad.get_by_role("status")).to_have_text("Stepped in on the cut")
    await expect(pad.locator(".thumbs")).to_be_visible()
    box = await pad.locator(".thumbs").bounding_box()
    station.tell(drill=progress(LOST, WON, stage="live"))
    await expect(pad.get_by_role("status")).to_have_count(0)
    assert await pad.locator(".thumbs").bounding_box() == box


async def a_pad_keeps_start_in_sight(phone, station):
    station.tell(phase="finished")
    await expect(phone.locator(".pad").get_by_label("Summary")).to_be_visible()
    await phone.set_viewport_size({"width": 640, "height": 360})
    await expect(phone.get_by_role("button", name="Start")).to_be_in_viewport(ratio=0.99)
    station.tell(phase="playing")


async def skips_a_part(page, station):
    station.tell(programme=PROGRAMME)
    await expect(page.get_by_label("Programme")).to_contain_text("Quick: part 2 of 3")
    await page.get_by_role("button", name="Skip to Match").click()
    assert await last_sent(station, "skip") == {}
    station.commands.pop()
    station.tell(phase="finished", pause_reason="Next: Match, in 20 s.")
    await expect(page.get_by_text("Next: Match, in 20 s.")).to_be_visible()
    await page.get_by_role("button", name="Start Match now").click()
    assert await last_sent(station, "skip") == {}


async def sums_up_and_starts_the_coachs_drill(page, station):
    written = messages.Report(session="s", focus="scan_rate", tip="Look.", pitch=PITCH, drill=CARD)
    station.bus.publish(topics.REPORT, written)
    station.tell(
        phase="finished",
        programme=None,
        recorded=True,
        settings=messages.SessionChoices(rider="Sam", level="amateur", load_cap=150),
        drill=progress(LOST, WON, WON, WON, stage="judged", best=2, new_best=True),
    )
    for words in ("3 of 4 won", "New personal best", "Longest streak3", "Best before2"):
        await expect(page.get_by_label("Summary")).to_contain_text(words)
    station.choose()
    await expect(page.locator("select[name=mode]")).to_have_value("outrider")
    await page.get_by_role("button", name="Play Last Man").click()
    await page.get_by_role("button", name="Start without saving").click()
    assert await last_sent(station, "start") == {}
    assert (
        station.started_with.items()
        >= {"mode": "last-man", "rider": "Sam", "level": "amateur", "load_cap": 150}.items()
    )


@pytest.mark.slow
async def test_a_rider_chooses_a_drill_plays_it_and_takes_the_coachs_next():
    async with (
        scripted_station() as station,
        web_gateway(station.address, "one", 0) as url,
        chromium() as browser,
    ):
        station.report(offer=DRILLS, pedal_to_start=True)
        station.cue()
        page, errors = await new_page(browser, webgl=False)
        phone, phone_errors = await new_page(browser, webgl=False, **PHONE)
        for each in (page, phone):
            await each.goto(url)
        await offers_only_what_applies(page, station)
        await counts_down_and_judges(page, station)
        await a_pad_keeps_its_buttons_still(phone, station)
        await a_pad_keeps_start_in_sight(phone, station)
        await phone.close()
        await skips_a_part(page, station)
        await sums_up_and_starts_the_coachs_drill(page, station)
        assert errors + phone_errors == []


@pytest.mark.slow
async def test_a_review_keeps_a_scan_in_sight_and_jumps_between_reps(tmp_path):
    game = read_game(Path(__file__).parents[1] / "review/version_1.ftgame")
    reps = [
        messages.Event(kind="rep", session="s", tick=300 * rep, clock_s=5 * rep, rep=rep, **dict(verdict))
        for rep, verdict in enumerate([LOST, WON], 1)
    ]
    story = game.story.model_copy(update={"events": [*game.story.events, *reps]})
    game_id = Library(tmp_path).add(replace(game, story=story))
    async with (
        scripted_station() as station,
        web_gateway(station.address, "one", 0, data_dir=tmp_path) as url,
        chromium() as browser,
    ):
        page, errors = await new_page(browser, webgl=False, **PHONE)
        await page.goto(f"{url}#/games/{game_id}")
        for said in (f"Rep 1 was lost ({LOST.reason})", f"Rep 2 was won ({WON.reason})"):
            await page.get_by_role("button", name="Your next rep").tap()
            await expect(page.get_by_text(said)).to_be_visible()
        await page.keyboard.press("r")
        await expect(page.locator(".review-sight")).to_contain_text("1.4 s")  # as the coach's report has it
        await page.get_by_role("slider", name="Time").fill("960")
        await expect(page.locator(".review-sight")).to_contain_text("1.8 s")
        assert errors == []
