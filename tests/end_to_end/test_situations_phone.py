"""A phone in Chromium plays Situations against the daemon."""

import pytest
from playwright.async_api import expect

from tests.rigs.browser import chromium, middle_of
from tests.rigs.daemon import running_daemon, watching
from tests.rigs.situations_page import start_on_a_phone

pytestmark = [pytest.mark.engine, pytest.mark.slow]

SEED = 8  # the ball comes early
TRIES = 5


async def taps_the_middle_choice(phone, watcher):
    """The match does not wait, so on a busy machine a tap can be late, and the next ball is tried."""
    middle = await middle_of(phone.locator(".answers button").nth(1))

    def is_graded(situation):
        return situation["answer"] and situation["number"] == watcher.newest("situation")["number"]

    for _ in range(TRIES):
        await phone.wait_for_function("() => document.querySelector('.answers[data-state=open]')")
        await phone.touchscreen.tap(**middle)
        situation = await watcher.first("situation", is_graded)
        if situation["answer"]["word"]:
            return situation
        await expect(phone.locator(".answers[data-state=open]")).to_have_count(0)
    pytest.fail(f"none of {TRIES} taps was taken")


async def test_a_tap_is_graded_and_the_game_is_saved():
    options = ("--bike", "none", "--headset", "none", "--seed", SEED)
    async with (
        running_daemon(*options) as daemon,
        watching(await daemon.address("MQTT")) as watcher,
        chromium() as browser,
    ):
        phone, errors = await start_on_a_phone(browser, await daemon.address("Page"), speed=1)
        situation = await taps_the_middle_choice(phone, watcher)
        answer = situation["answer"]
        across_the_pitch = sorted(situation["choices"], key=lambda choice: choice["end"][1])
        assert answer["word"] == across_the_pitch[1]["word"]
        await expect(phone.get_by_role("status")).to_have_attribute("data-grade", answer["grade"])
        await expect(phone.get_by_role("status")).to_contain_text(answer["reason"])

        await phone.get_by_role("button", name="Pause").tap()
        await phone.get_by_role("button", name="Stop").tap()
        tally = (await watcher.first("session", lambda session: session["phase"] == "finished"))["situations"]
        assert tally[answer["grade"]] >= 1
        right = tally["best"] + tally["good"]
        await expect(phone.get_by_label("Summary")).to_contain_text(f"at speed 1{right} of")
        await phone.get_by_role("button", name="Save this game").tap()
        link = phone.get_by_role("link", name="Review it")
        saved = await watcher.first("session", lambda session: session["saved_as"])
        await expect(link).to_have_attribute("href", f"#/games/{saved['saved_as']}")
        await phone.get_by_role("link", name="Saved games").tap()
        await expect(phone.locator(f"a[href='#/games/{saved['saved_as']}']").first).to_be_visible()
        await expect(phone.locator(".controls")).to_have_count(0)
        assert errors == []
