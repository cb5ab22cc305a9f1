"""A phone in Chromium plays Situations against the daemon."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.rigs.browser import chromium
from tests.rigs.daemon import LIMIT_S, running_daemon, watching
from tests.rigs.situations_page import start_on_a_phone

pytestmark = [pytest.mark.engine, pytest.mark.slow]

SEED = 8  # the ball comes early
TAP_EVERY_S = 0.2


def answered(watcher):
    return next((each for each in watcher.seen["situation"] if (each["answer"] or {}).get("word")), None)


async def test_a_tap_is_graded_and_the_game_is_saved():
    options = ("--bike", "none", "--headset", "none", "--seed", SEED)
    async with (
        running_daemon(*options) as daemon,
        watching(await daemon.address("MQTT")) as watcher,
        chromium() as browser,
    ):
        phone, errors = await start_on_a_phone(browser, await daemon.address("Page"), speed=1)
        box = await phone.locator(".answers button").nth(1).bounding_box()
        async with asyncio.timeout(LIMIT_S):
            while not (situation := answered(watcher)):  # a tap with no choices up does nothing
                await phone.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
                await asyncio.sleep(TAP_EVERY_S)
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
