"""Notes written while the station cannot be reached, in Chromium."""

import json

import pytest
from playwright.async_api import expect

from tests.rigs.browser import chromium, new_page
from tests.rigs.daemon import running_daemon, watching
from tests.rigs.game_files import random_game
from tests.rigs.review_page import phone_at
from tests.rigs.waiting import until
from trainer.review.library.library import Library
from trainer.review.notes import Note

pytestmark = pytest.mark.slow

WRITES = "**/notes/*"


async def write_offline(page, text):
    await page.route(WRITES, lambda write: write.abort())
    await page.get_by_role("textbox", name="Note", exact=True).fill(text)
    await expect(page.locator(".review-line").get_by_role("alert")).to_contain_text("Not saved yet")


def watch_writes(page):
    sent = []
    page.on(
        "requestfinished", lambda each: sent.append(each.post_data_json) if "/notes/" in each.url else None
    )
    return sent


async def test_a_note_is_sent_after_leaving_its_game_or_its_writer_is_told(tmp_path):
    library = Library(tmp_path)
    kept, doomed = library.add(random_game()), library.add(random_game(name="Doomed"))
    async with phone_at(tmp_path, webgl=False) as phone:
        page, told = phone.page, phone.page.get_by_role("region", name="Unsent notes")
        await page.clock.install()
        await page.goto(f"{phone.url}#/games/{kept}")
        await write_offline(page, "Too square")
        await page.get_by_role("link", name="Games").tap()
        await page.reload()
        await expect(told).to_contain_text("not saved yet")
        await page.unroute(WRITES)
        await until(lambda: [note.text for note in library.notes(kept)] == ["Too square"])
        await expect(told).to_have_count(0)

        await page.goto(f"{phone.url}#/games/{doomed}")
        await write_offline(page, "Worth keeping")
        library.delete(doomed)
        sent = watch_writes(page)
        await page.unroute(WRITES)
        await expect(page.locator(".review-line").get_by_role("alert")).to_contain_text("has been deleted")
        await page.get_by_role("link", name="Games").tap()
        await expect(told).to_contain_text("Doomed · 00:00.0 Worth keeping")
        await page.clock.run_for(20_000)
        await phone.press("Discard")
        await expect(told).to_have_count(0)
        assert len(sent) == 1

        refusal = {"status": 400, "json": {"error": "The disk is read-only."}}
        await page.route(WRITES, lambda write: write.fulfill(**refusal))
        await page.goto(f"{phone.url}#/games/{kept}")
        await phone.line.fill("Too flat")
        await expect(page.locator(".review-line").get_by_role("alert")).to_contain_text(
            "not saved. The disk is read-only."
        )
        await page.unroute(WRITES)
        await page.clock.run_for(20_000)
        assert [note.text for note in library.notes(kept)] == ["Too square"]
        await phone.press("Try again")
        await until(lambda: [note.text for note in library.notes(kept)] == ["Too flat"])


async def test_a_lost_answer_makes_no_second_note_and_the_first_releases_drafts_are_sent(tmp_path):
    library = Library(tmp_path)
    game = library.add(random_game())
    async with phone_at(tmp_path, webgl=False) as phone:
        page, old = phone.page, Note(id="old", tick=24, text="From before").model_dump(mode="json")
        await page.goto(phone.url)
        item = [f"unsaved-notes-{game}", json.dumps([["old", old, None]])]
        await page.evaluate("(item) => localStorage.setItem(...item)", item)
        await page.goto(f"{phone.url}#/games/{game}")
        await until(lambda: [note.text for note in library.notes(game)] == ["From before"])

        async def lose_the_answer(write):
            await write.fetch()
            await write.abort()

        await page.route(WRITES, lose_the_answer)
        await phone.line.fill("Look")
        await expect(page.locator(".review-line").get_by_role("alert")).to_contain_text("Not saved yet")
        await phone.line.fill("Look up")
        await page.unroute_all(behavior="wait")
        await until(lambda: [note.text for note in library.notes(game)] == ["From before", "Look up"])


@pytest.mark.engine
async def test_an_unsent_note_never_reaches_the_next_rider(tmp_path):
    game = Library(tmp_path).add(random_game())
    async with (
        running_daemon("--bike", "sim", "--headset", "none", "--data-dir", tmp_path) as daemon,
        watching(await daemon.address("MQTT")) as station,
        chromium() as browser,
    ):
        url = await daemon.address("Page")
        page, _ = await new_page(browser, webgl=False)
        sent, told = watch_writes(page), page.get_by_role("region", name="Unsent notes")
        line = page.get_by_role("textbox", name="Note", exact=True)
        for name in ("Ana", "Ben"):
            joining = "(name) => fetch('riders', {method: 'POST', body: JSON.stringify({name})})"
            await page.goto(url)
            await page.evaluate(joining, name)

        async def sit_down(rider):
            assert (await station.command("sign_in", rider=rider))["ok"]
            await page.goto(f"{url}#/")
            await expect(page.get_by_role("navigation", name="Rider")).to_contain_text(rider)
            await page.goto(f"{url}#/games/{game}")
            await expect(line).to_be_visible()

        async def notes():
            return [
                note["text"] for note in await (await page.request.get(f"{url}games/{game}/notes")).json()
            ]

        await sit_down("Ana")
        await write_offline(page, "Ana's secret")
        await sit_down("Ben")
        await page.unroute(WRITES)
        await expect(told).to_contain_text("when its writer next signs in")
        await page.reload()
        await expect(line).to_have_value("")
        await line.fill("Ben's")
        await expect(page.get_by_role("region", name="Notes", exact=True)).to_contain_text("saved")
        await until(lambda: sent)
        assert ("secret" in await page.content() + str(sent), await notes()) == (False, ["Ben's"])

        await sit_down("Guest")
        await write_offline(page, "A guest's secret")
        assert (await station.command("sign_out"))["ok"]
        await expect(told).to_contain_text("discarded")
        await page.unroute(WRITES)
        await sit_down("Ana")
        await until(lambda: len(sent) == 2, "her own note")
        assert await notes() == ["Ana's secret"]
        assert "secret" not in await page.evaluate("JSON.stringify(localStorage)") + str(sent[0])
        assert Library(tmp_path).notes(game) == ()
