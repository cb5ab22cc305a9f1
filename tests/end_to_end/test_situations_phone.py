"""A phone in Chromium plays Situations against the daemon."""

import pytest
from playwright.async_api import expect

from tests.rigs.browser import chromium
from tests.rigs.daemon import running_daemon, watching
from tests.rigs.situations_page import spells, start_on_a_phone

pytestmark = [pytest.mark.engine, pytest.mark.slow]

SEED = 8  # the ball comes early


async def test_a_tap_is_graded_and_the_game_is_saved():
    options = ("--bike", "none", "--headset", "none", "--seed", SEED)
    async with (
        running_daemon(*options) as daemon,
        watching(await daemon.address("MQTT")) as watcher,
        chromium() as browser,
    ):
        phone, errors = await start_on_a_phone(browser, await daemon.address("Page"), speed=1)
        box = await phone.locator(".answers button").nth(1).bounding_box()
        await phone.wait_for_selector(".answers[data-state=open]", timeout=60_000)
        await phone.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        answer = (await watcher.first("situation", lambda each: each["answer"]))["answer"]
        assert answer["word"] == (await spells(phone, "tapped", "graded", "open"))[0]["words"][1]
        await expect(phone.get_by_role("status")).to_have_attribute("data-grade", answer["grade"])
        await expect(phone.get_by_role("status")).to_contain_text(answer["reason"])

        await phone.get_by_role("button", name="Pause").tap()
        await phone.get_by_role("button", name="Stop").tap()
        right = int(answer["grade"] != "bad")
        await expect(phone.get_by_label("Summary")).to_contain_text(f"{right} of 1 best or good")
        await phone.get_by_role("button", name="Save this game").tap()
        link = phone.get_by_role("link", name="Review it")
        saved = await watcher.first("session", lambda session: session["saved_as"])
        await expect(link).to_have_attribute("href", f"#/games/{saved['saved_as']}")
        await phone.get_by_role("link", name="Saved games").tap()
        await expect(phone.locator(f"a[href='#/games/{saved['saved_as']}']").first).to_be_visible()
        await expect(phone.locator(".controls")).to_have_count(0)
        assert errors == []
