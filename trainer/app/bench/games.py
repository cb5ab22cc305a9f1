"""Saved games: making a short one, and how a 90-minute one compares with a 10-minute one."""

import secrets
import time
from functools import partial
from pathlib import Path
from statistics import median

from sim.codes import TICKS_PER_S
from trainer.app.bench.figures import Baseline, FailedError, Figure, at_most
from trainer.app.bench.rigs.growth import Cost, Growth, cost, cpu_ms
from trainer.app.bench.rigs.processes import scratch
from trainer.review.file.game_file import write_game
from trainer.review.library.library import Library
from trainer.review.note_context import read_notes
from trainer.review.notes import Note
from trainer.review.recording.generate import GameRequest, make_game
from trainer.review.replay.verifying import verify_game
from trainer.review.saved_game import SavedGame
from trainer.web.routes.game_requests import details

SEEDS = range(10)
SHORT_MINUTES, LONG_MINUTES = 10, 90
NOTES = 20
LISTING, VERIFYING = "List the library", "Verify"


def measure() -> list[Figure]:
    figures = _two_minutes()
    short, long = costs(SHORT_MINUTES), costs(LONG_MINUTES)
    linear = Growth(f"for {SHORT_MINUTES}", LONG_MINUTES / SHORT_MINUTES)
    for job in short:
        name = f"{LONG_MINUTES} minutes: {job[0].lower()}{job[1:]}"
        if job in (LISTING, VERIFYING):
            growth = linear._replace(times=1) if job == LISTING else linear
            figures.append(growth.time(name, short[job].cpu_ms, long[job].cpu_ms))
        else:
            figures += linear.both(name, short[job], long[job])
    return figures


def costs(minutes: int) -> dict[str, Cost]:
    with scratch() as folder:
        library, game = Library(folder), make_game(GameRequest(seed=1, minutes=minutes))
        game_id, last_tick = library.add(game), minutes * 60 * TICKS_PER_S
        notes = [Note(id=f"n{n}", tick=n * last_tick // NOTES, text="Look up") for n in range(NOTES)]
        library.change_notes(game_id, lambda _: notes)

        def load_the_page() -> None:
            opened = library.open(game_id)
            details(opened, author="")
            opened.frame_table.rows.astype("<f4").tobytes()

        return {
            "Open": cost(lambda: library.open(game_id)),
            "Load the page": cost(load_the_page),
            "Read the notes": cost(lambda: read_notes(library.open(game_id))),
            "Add a note": cost(lambda: library.put_note(game_id, Note(id=secrets.token_hex(6), tick=0))),
            LISTING: cost(lambda: Library(folder).list()),
            VERIFYING: Cost(cpu_ms(partial(_verify, library.open(game_id))), 0),
        }


def _verify(game: SavedGame) -> None:
    if not verify_game(game).match:
        raise FailedError("A saved game did not replay as it was played.")


def _two_minutes() -> list[Figure]:
    with scratch() as folder:
        making_s, saved_s, sizes_kb, raw_kb = zip(
            *(_made(folder / "game", seed) for seed in SEEDS), strict=True
        )
    unsaved, raw = Baseline("to make it, median", median(making_s)), Baseline("as raw frames", max(raw_kb))
    return [
        Figure("2 minutes: make and save, worst", max(saved_s), "s", unsaved, at_most(0.5)),
        Figure("2 minutes: size, worst", max(sizes_kb), "KB", raw, at_most(110)),
    ]


def _made(path: Path, seed: int) -> tuple[float, float, float, float]:
    started_s = time.perf_counter()
    game = make_game(GameRequest(seed=seed))
    made_s = time.perf_counter() - started_s
    write_game(path, game)
    return (
        made_s,
        time.perf_counter() - started_s,
        path.stat().st_size / 1000,
        game.frame_table.rows.nbytes / 1000,
    )
