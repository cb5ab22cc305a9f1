"""What is drawn over a game, and where stepping rests, in Chromium."""

from dataclasses import replace
from itertools import combinations, product, starmap

import pytest
from playwright.async_api import expect

from tests.rigs.real_play import board_game, pass_to_8
from tests.rigs.review_page import apart, phone_at
from tests.rigs.waiting import until
from trainer.review.frames import column
from trainer.review.library.library import Library
from trainer.review.note_context import read_notes
from trainer.review.notes import MAX_TEXT, Circle, Note, SimRun
from trainer.review.recording.generate import GameRequest, make_game
from trainer.review.snapping import snapped

pytestmark = [pytest.mark.slow, pytest.mark.engine]

SIZES = [{"width": 360, "height": 640}, {"width": 640, "height": 360}, {"width": 1366, "height": 768}]
BOXES = "(all) => all.map((each) => each.getBoundingClientRect().toJSON())"


async def boxes(page, selector):
    return await page.locator(selector).evaluate_all(BOXES)


def overlap(a, b):
    return (
        a["left"] < b["right"]
        and b["left"] < a["right"]
        and a["top"] < b["bottom"]
        and b["top"] < a["bottom"]
    )


async def test_stepping_and_scrubbing_rest_on_a_note_between_frames(tmp_path):
    notes = Note(id="a", tick=125, text="At the pass"), Note(id="b", tick=127, text="Just after")
    game = Library(tmp_path).add(replace(board_game(*pass_to_8((4, 3))), notes=notes))
    async with phone_at(tmp_path, webgl=False) as phone:
        await phone.page.goto(f"{phone.url}#/games/{game}")
        await phone.scrub(108)
        for button, texts in (
            ("On a frame", ["", "At the pass", "Just after", ""]),
            ("Back a frame", ["Just after", "At the pass", ""]),
        ):
            for text in texts:
                await phone.press(button)
                await expect(phone.line).to_have_value(text)
        await phone.scrub(132)
        await expect(phone.line).to_have_value("Just after")


async def test_no_words_cover_a_marked_player_or_each_other(tmp_path):
    game = make_game(GameRequest(seed=3, minutes=0.1))
    rows, you = game.frame_table.rows.copy(), game.about.cast.you
    game = replace(
        game,
        frame_table=replace(game.frame_table, rows=rows),
        story=game.story.model_copy(update={"report": None}),
    )
    for name, metres in (("ball_x_m", column(rows, "x_m")[you] + 9), ("ball_y_m", column(rows, "y_m")[you])):
        column(rows, name)[:] = metres
    column(rows, "gaze_deg")[you] = [(0, 175, 0, 100, 0, -110)[frame % 6] for frame in range(len(rows))]
    frame = game.frame_table.frame(25)
    ends = [pick(frame.players, key=lambda p: p.x_m) for pick in (min, max)]
    rings = [Circle(at=snapped(frame, player.x_m, player.y_m)) for player in ends]
    note = Note(id="a", tick=frame.tick, text="Look. " * (MAX_TEXT // 6), marks=rings)
    game_id = Library(tmp_path).add(replace(game, notes=(note,)))
    async with phone_at(tmp_path, webgl=False) as phone:
        page = phone.page
        await page.goto(f"{phone.url}#/games/{game_id}")
        marked = ", ".join(f".review-tag[data-player='{player.id}'] circle" for player in ends)
        for size in SIZES:
            await page.set_viewport_size(size)
            for tick in (frame.tick - 24, frame.tick) * 2:
                await phone.scrub(tick)
                await page.evaluate(
                    "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
                )
                labels = await boxes(page, ".review-sight text, .review-tag .review-you")
                assert len(labels) > 2
                assert not any(overlap(*pair) for pair in combinations(labels, 2))
                if tick == frame.tick:
                    words = await boxes(page, ".review-captions p, .review-happening p")
                    assert not any(starmap(overlap, product(words, await boxes(page, marked))))
                    await page.keyboard.press("v")


async def test_a_mark_on_a_sim_player_keeps_who_he_is(tmp_path):
    library = Library(tmp_path)
    game = library.add(board_game(*pass_to_8((4, 3))))
    async with phone_at(tmp_path, webgl=False) as phone:
        page = phone.page
        await page.goto(f"{phone.url}#/games/{game}")
        await phone.scrub(60)
        await phone.press("Show the top-down view")
        await phone.press("Play on in the sim from here")
        await expect(page.get_by_role("button", name="Watch again")).to_be_visible()
        await phone.scrub(360)
        await page.evaluate("scrollTo(0, 0)")
        tags = await phone.tags()
        ghosts, solid = tags[::2], tags[1::2]
        lonely = max(solid, key=lambda tag: min(apart(tag, ghost) for ghost in ghosts))
        await phone.touch([lonely])
        [note] = await until(lambda: library.notes(game))
        assert (note.spots[0].player, note.spots[0].sim) == (lonely["player"], SimRun(tick=60, seed=1))
        assert "in the sim (seed 1 from 0:01.0" in read_notes(library.open(game))[0].marks[0].words
        await phone.touch([ghosts[lonely["player"]]])
        await until(lambda: [spot.sim for spot in library.notes(game)[0].spots] == [note.spots[0].sim, None])

        await phone.press("Back to the game")
        await phone.scrub(360)
        await expect(page.locator(".review-sim-player")).to_have_count(1)
        await expect(phone.notes).to_contain_text("in the sim circled")
        assert phone.errors == []
