"""Game review in Chromium, on a phone with touch."""

import asyncio
import json
from dataclasses import replace

import numpy as np
import pytest
from playwright.async_api import expect

from tests.rigs.browser import middle_of
from tests.rigs.daemon import TRAINER
from tests.rigs.review_page import apart, phone_at
from tests.rigs.waiting import until
from trainer.review.file.game_file import read_game
from trainer.review.frames import FRAME_TICKS, FrameTable
from trainer.review.library.library import Library
from trainer.review.notes import Circle, Note, NoteSpot
from trainer.review.recording.generate import GameRequest, make_game
from trainer.review.wording import who

pytestmark = pytest.mark.slow

MARKUP = '<img src=x onerror="document.title=1"> <b>turn</b> & go'


async def read_back(file):
    reader = await asyncio.create_subprocess_exec(
        TRAINER, "review", "notes", file, stdout=asyncio.subprocess.PIPE
    )
    out, _ = await reader.communicate()
    assert reader.returncode == 0
    return out.decode()


async def test_a_phone_creates_draws_and_exports_and_the_reader_names_the_players(tmp_path):
    async with phone_at(tmp_path) as phone:
        page = phone.page
        await page.goto(f"{phone.url}#/games")
        await page.get_by_label("Seed").fill("3")
        await page.get_by_label("Minutes").fill("0.5")
        await phone.press("Create")
        await expect(page.get_by_role("timer")).to_be_visible()
        await phone.shows_the_game()
        await page.get_by_role("combobox", name="Speed").select_option("0.25")  # or it may end unpaused
        await phone.press("Play")
        await expect(page.get_by_role("timer")).not_to_have_text("00:00.0")
        await phone.press("Pause")
        await phone.scrub(600)
        await phone.press("On a frame")
        await expect(page.get_by_role("timer")).to_have_text("00:10.2")

        passer, mistake, marker, runner, *_ = await phone.central_tags()
        await phone.touch([passer], [runner])
        await phone.touch([marker])
        await phone.touch([mistake])
        await expect(phone.marks).to_have_count(3)
        await phone.press("Undo")
        await expect(phone.marks).to_have_count(2)

        await phone.press("Show the top-down view")
        await expect(page.locator(".review-surface")).to_have_attribute("data-view", "top-down")
        before = await phone.tags()
        middle = await middle_of(page.locator(".review-surface"))
        await phone.touch(*([middle | {"x": middle["x"] + way * px} for way in (-1, 1)] for px in (30, 60)))
        after = await phone.tags()
        assert apart(after[0], after[11]) == pytest.approx(2 * apart(before[0], before[11]), rel=0.05)
        await expect(phone.marks).to_have_count(2)
        circle = await middle_of(page.locator(".review-mark[data-kind=circle]"))
        assert min(after, key=lambda tag: apart(tag, circle))["player"] == marker["player"]

        await phone.line.fill(MARKUP)
        async with page.expect_download() as download:
            await page.get_by_role("link", name="Export").tap()
        await (await download.value).save_as(file := tmp_path / "exported.ftgame")
        await expect(page.locator(".review-captions")).to_have_text(MARKUP)
        await expect(phone.notes).to_contain_text(MARKUP)
        await expect(page.locator("main img, .review-captions b")).to_have_count(0)
        assert phone.errors == []

    game = read_game(file)
    (note,) = game.notes
    arrow, circle = note.marks
    players = [tag["player"] for tag in (passer, runner, marker)]
    assert (note.tick, note.text) == (612, MARKUP)
    frame = game.frame_table.frame(game.frame_table.index_at(note.tick))
    for spot, player in zip((arrow.start, arrow.end, circle.at), players, strict=True):
        stood = frame.players[player]
        assert (spot.player, spot.x_m, spot.y_m) == pytest.approx((player, stood.x_m, stood.y_m), abs=0.01)
    start, end, circled = (who(game.about.cast, player) for player in players)
    lines = (await read_back(file)).splitlines()
    assert any("rrow" in line and start in line.partition(end)[0] and end in line for line in lines)
    assert any("ircle" in line and circled in line for line in lines)


def long_game_with_a_gap():
    """Ten minutes of film, with two minutes missing after the first."""
    game = make_game(GameRequest(seed=3, format="8v8", minutes=0.1))
    rows = np.resize(game.frame_table.rows, (3001, game.frame_table.rows.shape[1]))
    rows[:, 0] = FRAME_TICKS * np.arange(len(rows))
    rows[300:, 0] += 7200
    rows[:, 2] = np.arange(len(rows)) // 300  # the home score counts the minutes of film
    about = game.about.model_copy(update={"last_tick": int(rows[-1, 0])})
    return replace(game, about=about, frame_table=FrameTable(game.frame_table.cast, rows))


async def test_a_long_game_comes_in_parts_and_no_note_is_lost(tmp_path):
    library = Library(tmp_path)
    game = library.add(long_game_with_a_gap())
    async with phone_at(tmp_path) as phone:
        page, asked = phone.page, []
        page.on("request", lambda sent: asked.append(sent.url) if "/film" in sent.url else None)
        await page.goto(f"{phone.url}#/games/{game}")
        await phone.shows_the_game()
        assert len(asked) <= 2
        await phone.scrub(7200 + 6 * 3600 + 120)
        await expect(page.locator(".review-heading strong")).to_contain_text("6")

        refusal = {"status": 409, "body": json.dumps({"error": "The disk is full."})}
        await page.route("**/notes/*", lambda put: put.fulfill(**refusal, content_type="application/json"))
        await phone.line.fill("Too square")
        await expect(page.get_by_role("alert")).to_contain_text("Not saved yet. The disk is full.")
        await page.reload()
        await expect(phone.notes).to_contain_text("Too square")
        assert not library.notes(game)

        ring = Circle(at=NoteSpot(x_m=0, y_m=0))
        library.put_note(game, Note(id="worn", tick=24, marks=(ring,), source="headset"))
        await page.unroute("**/notes/*")
        await until(lambda: len(library.notes(game)) == 2, "both notes")
        await expect(phone.notes.get_by_role("listitem")).to_have_count(2)
        await expect(page.get_by_role("alert")).to_have_count(0)
        await page.keyboard.press("n")
        await expect(page.get_by_role("timer")).to_have_text("00:00.4")
        await expect(phone.marks).to_have_count(1)

        await phone.press("Delete the note at 00:00.4")
        await until(lambda: [note.text for note in library.notes(game)] == ["Too square"])
        await phone.press("Undo")
        await until(lambda: len(library.notes(game)) == 2, "the note to come back")
        assert all("409" in str(error) for error in phone.errors)


async def test_two_who_change_one_note_at_once_both_keep_their_work(tmp_path):
    library = Library(tmp_path)
    game = library.add(make_game(GameRequest(seed=3, format="8v8", minutes=0.1)))
    shared = Note(id="shared", tick=0, text="Look")
    theirs = shared.model_copy(update={"text": "Look left", "marks": (Circle(at=NoteSpot(x_m=0, y_m=0)),)})
    library.put_note(game, shared)
    async with phone_at(tmp_path, webgl=False) as phone:
        page, told = phone.page, phone.page.locator(".review-line").get_by_role("alert")
        await page.route("**/notes", lambda poll: poll.abort())  # so it has not heard of their change
        await page.goto(f"{phone.url}#/games/{game}")
        await expect(phone.line).to_have_value("Look")
        library.put_note(game, theirs)
        await phone.line.fill("Look up")
        await expect(told).to_contain_text("Someone else changed this note")
        await phone.line.fill("Look up sooner")
        await until(lambda: [note.text for note in library.notes(game)] == ["Look left", "Look up sooner"])
        assert library.notes(game)[0] == theirs
        await expect(told).to_be_visible()

        await page.unroute("**/notes")
        library.put_note(game, library.notes(game)[1].model_copy(update={"text": "Agreed"}))
        await expect(phone.line).to_have_value("Agreed")
        await phone.press("Undo")
        await expect(told).to_contain_text("cannot be undone")
        assert [note.text for note in library.notes(game)] == ["Look left", "Agreed"]
