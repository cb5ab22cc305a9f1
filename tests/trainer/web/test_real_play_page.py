"""A guided tour and the staged sim, in Chromium as a phone."""

import pytest
from playwright.async_api import expect

from tests.rigs.browser import PHONE, chromium, new_page
from tests.rigs.real_play import board_game, pass_to_8
from trainer.bus.broker import embedded_broker
from trainer.review.library.library import Library
from trainer.web.gateway import web_gateway

pytestmark = [pytest.mark.slow, pytest.mark.engine]

MARKUP = "<b>Look</b> earlier"


async def test_a_phone_follows_and_edits_a_tour_and_plays_on_in_the_sim(tmp_path):
    library = Library(tmp_path)
    game_id = library.add(board_game(*pass_to_8((4, 3)), seconds=7))
    async with (
        embedded_broker(0) as address,
        web_gateway(address, "one", 0, data_dir=tmp_path) as url,
        chromium() as browser,
    ):
        page, errors = await new_page(browser, **PHONE)
        panel, stop = page.locator(".real-play"), page.locator(".tour-stop")

        def tap(name):
            return panel.get_by_role("button", name=name, exact=True).tap()

        await page.goto(f"{url}#/games/{game_id}")
        await page.get_by_label("Whose tour").select_option(label="Home 8")
        await tap("Build the tour")
        await expect(stop).to_contain_text("your right shoulder")
        await tap("Edit stop")
        await page.get_by_label("What the stop says").fill(MARKUP)
        await tap("Save stop")
        await expect(stop.locator("p")).to_have_text(MARKUP)
        await page.get_by_role("combobox", name="Speed").select_option("0.25")
        await tap("Next stop")
        await expect(page.get_by_role("button", name="Pause", exact=True)).to_be_visible()
        await page.get_by_role("combobox", name="Speed").select_option("2")
        await expect(stop).to_contain_text("You receive")
        await tap("Delete stop")
        await tap("Delete it")
        await expect(stop).to_have_count(0)
        assert [note.text for note in library.notes(game_id)] == [MARKUP]
        await tap("Build again")
        await expect(stop).to_contain_text("1 of 2")
        await expect(stop.locator("p")).to_have_text(MARKUP)

        await tap("Play on in the sim from here")
        await expect(panel).to_contain_text("Ghost: what happened")
        await tap("Another seed")
        await expect(panel).to_contain_text("Seed 2")
        await tap("Back to the game")
        await expect(stop).to_contain_text("1 of 2")
        assert await page.evaluate("document.documentElement.scrollWidth") == 360
        assert errors == []
