"""The list of saved games, in Chromium as a phone."""

import pytest
from playwright.async_api import expect

from tests.rigs.browser import PHONE, chromium, new_page
from tests.rigs.game_files import note, random_game
from trainer.bus.broker import embedded_broker
from trainer.review.file.game_file import encode
from trainer.review.library.library import Library
from trainer.web.gateway import web_gateway

pytestmark = [pytest.mark.slow, pytest.mark.engine]

MARKUP = "<img src=x onerror=alert(1)><b>" + "W" * 40


def chosen(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


async def test_a_phone_uploads_renames_downloads_deletes_and_creates(tmp_path):
    library, content = Library(tmp_path), encode(random_game(name="Cup final", notes=(note(),)))
    async with (
        embedded_broker(0) as address,
        web_gateway(address, "one", 0, data_dir=tmp_path) as url,
        chromium() as browser,
    ):
        page, errors = await new_page(browser, webgl=False, **PHONE)

        def tap(name):
            return page.get_by_role("button", name=name, exact=True).tap()

        await page.goto(f"{url}#/games")
        await expect(page.get_by_text("No games yet")).to_be_visible()
        await page.get_by_label("Upload").set_input_files(
            [chosen("cut.ftgame", content[:900]), chosen("whole.ftgame", content)]
        )
        await expect(page.get_by_role("alert")).to_contain_text("cut.ftgame: This game file is damaged")
        await expect(page.locator(".game")).to_contain_text("1 note")

        await tap("Rename")
        await page.keyboard.type(MARKUP)
        await tap("Save name")
        await expect(page.locator(".game strong")).to_have_text(MARKUP)
        assert await page.evaluate("document.documentElement.scrollWidth") == 360
        async with page.expect_download() as started:
            await page.get_by_role("link", name="Download").tap()
        [entry] = library.list()
        assert (await (await started.value).path()).read_bytes() == library.path(entry.id).read_bytes()

        await tap("Delete")
        await expect(page.get_by_text("Delete this game and its 1 note?")).to_be_visible()
        await tap("Cancel")
        assert library.list() == [entry]
        await tap("Delete")
        await tap("Delete for good")
        await expect(page.get_by_text("No games yet")).to_be_visible()

        await page.locator("[name=format]").select_option("8v8")
        for choice, value in [("Offside", "On"), ("Level", "amateur"), ("Opponent", "press")]:
            await page.get_by_label(choice).select_option(value)
        await page.get_by_label("Seed").fill("0")
        await page.get_by_label("Minutes").fill("0.2")
        await tap("Create")
        await page.wait_for_url("**/#/games/*")
        [entry] = library.list()
        setup = entry.about.recipe.setup
        assert page.url.endswith(entry.id)
        assert (setup["seed"], setup["format"], setup["minutes"]) == (0, "8v8", 0.2)
        assert (setup["away"]["level"], setup["away"]["style"], setup["offside"]) == (
            "amateur",
            "press",
            True,
        )
        assert [each for each in errors if "status of 400" not in str(each)] == []
