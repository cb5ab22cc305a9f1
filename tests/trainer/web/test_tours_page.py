"""Two players' tours in one game, and the stop being edited, in Chromium."""

from dataclasses import replace

import pytest
from playwright.async_api import expect

from tests.rigs.real_play import board_game, pass_to_8, who
from tests.rigs.review_page import phone_at
from tests.rigs.waiting import until
from trainer.review.library.library import Library
from trainer.review.notes import Circle, Note, NoteSpot, Stop

pytestmark = pytest.mark.slow

GAME = board_game(*pass_to_8((4, 3)))
SIX, EIGHT = who(GAME, "home", 6), who(GAME, "home", 8)


def stop(name, player):
    ring = Circle(at=NoteSpot(x_m=5, y_m=-player))
    its = Stop(player=player, kind="moment")
    return Note(id=name, tick=120, text=name, marks=(ring,), source="tour", stop=its)


@pytest.fixture
async def toured(tmp_path):
    library = Library(tmp_path)
    game = library.add(replace(GAME, notes=(stop("six", SIX), stop("eight", EIGHT))))
    async with phone_at(tmp_path, webgl=False) as phone:
        await phone.page.goto(f"{phone.url}#/games/{game}")
        await phone.scrub(120)
        await phone.page.get_by_label("Whose tour").select_option(label="Home 8")
        yield phone, lambda: {note.id: note for note in library.notes(game)}
        assert phone.errors == []


async def test_each_tour_is_its_own_marks_its_player_and_can_be_hidden_or_removed(toured):
    phone, stored = toured
    page, before = phone.page, stored()
    captions, you = page.locator(".review-captions"), page.locator(".review-tag[data-you=true]")
    await expect(captions).to_have_text("eight")
    await expect(phone.marks).to_have_count(1)
    await expect(you).to_have_attribute("data-player", str(EIGHT))
    await phone.line.fill("His own")
    await until(lambda: stored()["eight"].text == "His own")
    await page.get_by_label("Whose tour").select_option(label="Home 6")
    await expect(captions).to_have_text("six")
    await expect(you).to_have_attribute("data-player", str(SIX))

    await phone.press("Hide tour")
    await page.reload()
    await phone.scrub(120)
    await expect(phone.marks).to_have_count(0)
    await expect(you).to_have_count(0)
    await phone.line.fill("Mine")
    await until(lambda: len(stored()) == 3, "a note of its own")
    assert stored()["six"] == before["six"]

    for button in ("Show tour", "Remove tour", "Remove it"):
        await phone.press(button)
    await expect(page.get_by_role("button", name="Build the tour")).to_be_visible()
    assert [note.text for note in stored().values()] == ["His own", "Mine"]


async def test_a_stops_draft_outlasts_circling_stepping_and_leaving(toured):
    phone, stored = toured
    page, draft = phone.page, phone.page.get_by_label("What the stop says")
    await phone.press("Edit stop")
    await draft.fill("Half a thought")
    await page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
    await phone.touch([(await phone.tags())[SIX]])
    await expect(phone.marks).to_have_count(2)
    await expect(draft).to_have_value("Half a thought")
    await phone.press("On a frame")
    await expect(draft).to_have_value("Half a thought")
    await until(lambda: len(stored()["eight"].marks) == 2)
    await page.reload()
    await expect(draft).to_have_value("Half a thought")
    assert stored()["eight"].text == "eight"
    await phone.press("Save stop")
    await until(lambda: stored()["eight"].text == "Half a thought")
    assert (stored()["eight"].marked_players, stored()["six"]) == ({SIX}, stop("six", SIX))
