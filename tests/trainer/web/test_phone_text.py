"""Every state of the rider's page can be read on a small phone, upright or on its side."""

from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.rigs.browser import PHONE, chromium, new_page
from tests.rigs.scripted_station import RIDE, WORKOUT, scripted_station
from tests.rigs.small_text import small_text
from trainer.bus import messages, topics
from trainer.review.file.game_file import read_game
from trainer.web.gateway import web_gateway

SIZES = [(320, 568), (375, 667), (667, 375)]
LOST = messages.RepVerdict(success=False, reason="dived in before the plant")
DRILL = messages.DrillProgress(
    name="last-man", title="Last Man", brief="Stay goal-side.", rep=2, reps=8, results=[False], verdict=LOST
)
RESTING = DRILL.model_copy(update={"starts_in_s": 9, "can_replay": True, "difficulty": "amateur"})
PROGRAMME = messages.ProgrammeProgress(name="quick", parts=["Warm-up", "Last Man", "Match"], part=2)
RIDING = {"id": "s", "mode": "outrider", "ride": RIDE, "gentle": True, "settings": {"load_cap": 150}}
STATES = {
    "idle": {"id": None, "phase": "idle", "mode": None},
    "playing": RIDING | {"phase": "playing", "workout": WORKOUT, "bot": True, "pedals_are_legs": True},
    "paused": RIDING | {"phase": "paused", "workout": WORKOUT, "pedals_are_legs": True},
    "drill": RIDING | {"phase": "playing", "drill": RESTING, "programme": PROGRAMME},
    "report": RIDING | {"phase": "finished"},
    "drill's report": RIDING | {"phase": "finished", "drill": DRILL},
    "situations": {"id": "s", "mode": "situations", "phase": "playing"},
    "situations' summary": {"id": "s", "mode": "situations", "phase": "finished", "situations": {"best": 3}},
}


@pytest.mark.slow
async def test_no_text_is_too_small_on_a_phone():
    story = read_game(Path(__file__).parents[1] / "review/version_1.ftgame").story
    async with (
        scripted_station() as station,
        web_gateway(station.address, "one", 0) as url,
        chromium() as browser,
    ):
        station.report()
        station.seat("Sam")
        phone, errors = await new_page(browser, webgl=False, **PHONE)
        await phone.goto(url)
        await phone.get_by_role("button", name="Start").tap()
        await expect(phone.get_by_role("timer")).to_have_text("01:15")
        station.bus.publish(topics.RATINGS, story.ratings.model_copy(update={"session": "s"}))
        station.bus.publish(topics.REPORT, story.report.model_copy(update={"session": "s"}))
        found = {}
        for layout in ("match", "pad"):
            for name, state in STATES.items():
                station.session = messages.SessionMessage(**state)
                station.tell()
                await expect(phone.locator("main")).to_have_attribute("data-phase", state["phase"])
                await phone.wait_for_timeout(200)
                for width, height in SIZES:
                    await phone.set_viewport_size({"width": width, "height": height})
                    for text in await small_text(phone):
                        found.setdefault(text, f"{layout}, {name}, {width} px wide")
            if layout == "match":
                await phone.get_by_role("button", name="Pad only").tap()
        assert not found, "\n".join(f"{where}: {text}" for text, where in found.items())
        assert errors == []
