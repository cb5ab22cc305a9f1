"""Motion studies on a phone, from the station's own engine."""

import asyncio
import subprocess

import pytest
from playwright.async_api import expect

from tests.rigs.browser import PHONE, chromium, new_page
from tests.rigs.daemon import TRAINER, running_daemon

pytestmark = [pytest.mark.engine, pytest.mark.slow]

LOADS_MS = 90_000


async def drag(page, points):
    await page.mouse.move(*points[0])
    await page.mouse.down()
    for point in points[1:]:
        await page.mouse.move(*point)
    await page.mouse.up()


async def test_a_phone_orbits_draws_exports_and_guesses(tmp_path):
    options = "--bike", "sim", "--headset", "none", "--data-dir", tmp_path
    async with running_daemon(*options) as daemon, chromium() as browser:
        phone, errors = await new_page(browser, **PHONE)
        await phone.goto(f"{await daemon.address('Page')}#/games")
        await phone.get_by_role("link", name="Motion studies").tap()
        await phone.get_by_role("link", name="An inside pass").tap()
        surface = phone.locator('.study-surface[aria-busy="false"]')
        await surface.wait_for(timeout=LOADS_MS)
        await phone.get_by_role("slider", name="Frame").fill("89")
        await phone.get_by_role("button", name="A frame on").tap()
        await expect(phone.locator("figcaption")).to_contain_text("0.40")

        box, before = await surface.bounding_box(), await surface.screenshot()
        x, y, height = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, box["height"]
        await drag(phone, [(x, y), (x - 20, y), (x - 90, y)])
        assert await surface.screenshot() != before

        await phone.get_by_role("button", name="Draw").tap()
        head_y = y - 0.26 * height
        await drag(
            phone, [(x + dx, head_y + dy) for dx, dy in [(30, 0), (0, 30), (-30, 0), (0, -30), (30, 0)]]
        )
        await phone.get_by_role("textbox", name="Note").fill("Eyes <b>down</b> too long")
        await phone.reload()
        await phone.get_by_role("button", name="Eyes <b>down</b> too long").tap(timeout=LOADS_MS)
        await expect(surface.locator("polyline")).to_have_count(1, timeout=LOADS_MS)
        assert await phone.evaluate("document.documentElement.scrollWidth <= innerWidth")
        async with phone.expect_download() as exporting:
            await phone.get_by_role("button", name="Export all").tap()
        download = await exporting.value
        await download.save_as(file := tmp_path / download.suggested_filename)
        read = await asyncio.to_thread(subprocess.check_output, [TRAINER, "review", "notes", file], text=True)
        assert "An inside pass with no pressure (study pass, example 1, pro)" in read
        assert "Frame 90: move pass" in read
        assert "phase 0.40, joint head\n  > Eyes <b>down</b> too long" in read

        await phone.get_by_role("link", name="Studies").tap()
        await phone.get_by_role("link", name="A Sunday player's shot").tap()
        await expect(surface).to_have_count(2, timeout=LOADS_MS)
        await phone.get_by_label("Speed").select_option(label="Full speed")
        await phone.get_by_role("button", name="Stop and ask").tap()
        guesses, frame = (
            phone.get_by_role("button", name="My left"),
            phone.get_by_role("slider", name="Frame"),
        )
        await expect(guesses).to_have_count(2, timeout=LOADS_MS)
        await frame.fill("120")
        await expect(frame).to_have_value("86")  # no peeking
        await guesses.first.tap()
        await guesses.last.tap()
        await expect(phone.get_by_role("status").filter(has_text="to your")).to_have_count(2)
        assert errors == []
