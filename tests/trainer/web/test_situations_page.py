"""Situations on a phone in Chromium, against a station that the test speaks for."""

import json
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.rigs.browser import chromium
from tests.rigs.scripted_station import scripted_station
from tests.rigs.situations_page import spells, start_on_a_phone
from tests.rigs.waiting import until
from trainer.bus import messages, topics
from trainer.modes.football.situations.quiz import SECONDS_AT_SPEED
from trainer.web.gateway import web_gateway

SPEEDS = Path(__file__).parents[3] / "trainer/web/page/src/situations/speeds.json"
ENDS = {"PASS": (5, -12), "THROUGH": (20, 9), "DRIVE": (8, 0)}
LEFT_TO_RIGHT = ["THROUGH", "DRIVE", "PASS"]
GRADES = {"THROUGH": "best", "PASS": "good", "DRIVE": "bad"}
REASON = "No. 9 was <b>free</b>."
SPELLS = "([state, count]) => spells.filter((spell) => spell.state === state).length === count"


def ask(station, number, seconds, answer=None):
    choices = [
        messages.Choice(
            word=word,
            start=(0, 0),
            end=end,
            target=None,
            ghost=messages.Ghost(ball=[(0, 0, 0), (*end, 0)], players={0: [(0, 0), (1, 0)]}),
        )
        for word, end in ENDS.items()
    ]
    situation = messages.Situation(
        session="s", number=number, tick=1, seconds=seconds, choices=choices, answer=answer
    )
    station.bus.publish(topics.SITUATION, situation)


def graded(word):
    return messages.Answer(
        word=word, grade=GRADES.get(word, "missed"), took_s=word and 0.4, grades=GRADES, reason=REASON
    )


def answers(station):
    return [(sent.situation, sent.choice) for sent in station.commands if sent.action == "answer"]


def test_the_start_form_states_the_times_that_the_station_gives():
    assert dict(enumerate(json.loads(SPEEDS.read_text()), start=1)) == SECONDS_AT_SPEED


async def shows_the_choices_for_their_whole_time(phone, station):
    for speed, seconds in SECONDS_AT_SPEED.items():
        ask(station, speed, seconds)
        await phone.wait_for_function(SPELLS, arg=["open", speed])
        ask(station, speed, seconds, graded(None))  # as if the network had delayed only the choices
        await phone.wait_for_function(SPELLS, arg=["graded", speed])
    await expect(phone.get_by_role("status")).to_contain_text("MissedTHROUGH was best")
    shown = await spells(phone, "open")
    assert [spell["words"] for spell in shown] == [LEFT_TO_RIGHT] * 5
    for spell, seconds in zip(shown, SECONDS_AT_SPEED.values(), strict=True):
        assert spell["seconds"] >= seconds


async def answers_once_as_the_finger_lands(phone, station):
    ask(station, 6, 30)
    drive = phone.get_by_role("button", name="DRIVE")
    await expect(phone.locator(".answers")).to_have_attribute("data-state", "open")
    box = await drive.bounding_box()
    fingers = await phone.context.new_cdp_session(phone)
    finger = {"x": box["x"] + 20, "y": box["y"] + 20}
    await fingers.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    await until(lambda: answers(station) == [(6, "DRIVE")])
    await fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    await phone.keyboard.press("1")
    ask(station, 6, 30, graded("DRIVE"))
    await expect(phone.get_by_role("status")).to_have_text(f"✗ BadTHROUGH was best0.40 s{REASON}")

    ask(station, 7, 30)
    await expect(phone.locator(".answers")).to_have_attribute("data-state", "open")
    await phone.keyboard.press("1")
    await until(lambda: answers(station) == [(6, "DRIVE"), (7, "THROUGH")])
    ask(station, 7, 30, graded("THROUGH"))
    station.tell(situations=messages.SituationsSummary(best=1, bad=1, missed=5, streak=1, longest_streak=1))
    await expect(phone.get_by_role("status")).to_contain_text("✓✓ Best")
    await expect(phone.locator(".streak")).to_have_text("Streak 1")


async def sums_up_and_saves(phone, station):
    station.report(pedal_to_start=True)
    station.commands.clear()
    await phone.get_by_role("button", name="Pause").tap()
    await expect(phone.get_by_role("button", name="Resume")).to_be_in_viewport(ratio=0.99)
    station.tell(phase="finished")
    await expect(phone.get_by_label("Summary")).to_contain_text("1 of 7 best or good")
    assert not any(sent.action == "save" for sent in station.commands)
    await phone.get_by_role("button", name="Save this game").tap()
    await expect(phone.get_by_role("link", name="Review it")).to_have_attribute("href", "#/games/abc123")


async def tells_only_a_new_choice(phone, station):
    """The old ones again would let the pedals start a session over the summary."""
    # A page's timers fire in order, so this one follows any that would tell a choice.
    await phone.evaluate("() => new Promise((go) => setTimeout(go, 500))")
    assert not any(sent.action == "choose" for sent in station.commands)
    await phone.locator("select[name=speed]").select_option("3")
    await until(lambda: [sent.speed for sent in station.commands if sent.action == "choose"] == [3])


@pytest.mark.slow
async def test_a_phone_plays_situations(tmp_path):
    async with (
        scripted_station() as station,
        web_gateway(station.address, "one", 0, data_dir=tmp_path) as url,
        chromium() as browser,
    ):
        station.report()
        phone, errors = await start_on_a_phone(browser, url, speed=5)
        await expect(phone.locator(".answers")).to_be_in_viewport(ratio=0.99)
        assert station.started_with.items() >= {"mode": "situations", "speed": 5}.items()
        await expect(phone.locator(".thumbs, .effort, .ratings, .alert")).to_have_count(0)
        await shows_the_choices_for_their_whole_time(phone, station)
        await answers_once_as_the_finger_lands(phone, station)
        await sums_up_and_saves(phone, station)
        await tells_only_a_new_choice(phone, station)

        places = [spell["boxes"] for spell in await spells(phone, "waiting", "open", "tapped", "graded")]
        assert all(boxes == places[0] for boxes in places)
        assert all(min(box["width"], box["height"]) >= 90 for box in places[0])
        assert station.inputs == []
        assert errors == []
