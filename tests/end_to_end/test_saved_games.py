"""A guest's saved game on a gym's own screen, in Chromium against the daemon."""

import pytest
from playwright.async_api import expect

from tests.rigs.browser import PHONE, chromium, new_page
from tests.rigs.daemon import STATION, running_daemon, watching
from tests.rigs.mosquitto import mosquitto
from trainer.history.records.upload_queue import UploadQueue
from trainer.review.library.visibility import GYM_GUEST_WARNING

pytestmark = [pytest.mark.engine, pytest.mark.slow]

NAME = "Финал 👨\u200d👩\u200d👧"


async def test_a_guest_is_warned_saves_again_after_a_delete_and_leaves_nothing_on_the_screen(tmp_path):
    UploadQueue(tmp_path, STATION).folder.mkdir(parents=True)  # it has met a kiosk
    with mosquitto() as broker:
        options = ("--bike", "none", "--headset", "none", "--data-dir", tmp_path, "--broker", broker.url)
        async with running_daemon(*options) as daemon, watching(broker.url) as watcher, chromium() as browser:
            page, errors = await new_page(browser, webgl=False, **PHONE)
            await page.goto(await daemon.address("Page"))
            for action in ("start", "stop"):
                assert (await watcher.command(action))["ok"]
            await page.get_by_role("button", name="Save this game").tap()
            await expect(page.get_by_text(GYM_GUEST_WARNING)).to_be_visible()

            game_id = (await watcher.first("session", lambda session: session["saved_as"]))["saved_as"]
            async with running_daemon(
                "delete", game_id, "--data-dir", tmp_path, command="review"
            ) as deleting:
                assert await deleting.exit_code() == 0
            await page.get_by_role("button", name="Save this game").tap()
            await expect(page.get_by_role("link", name="Review it")).to_be_visible()

            assert (await watcher.command("save", name=NAME))["ok"]
            await page.get_by_role("link", name="Saved games").tap()
            await expect(page.locator(".game strong")).to_have_text(NAME)
            await expect(page.locator(".game")).to_contain_text(GYM_GUEST_WARNING)
            async with page.expect_download() as started:
                await page.get_by_role("link", name="Download").tap()
            assert (await started.value).suggested_filename == "game-финал.ftgame"

            assert (await watcher.command("sign_out"))["ok"]
            await page.get_by_role("link", name="Saved games").tap()
            await expect(page.get_by_text("No games yet")).to_be_visible()
            assert errors == []
