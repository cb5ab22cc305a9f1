"""Saved games and their notes, laid out for a terminal."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from trainer.app.terminal.columns import in_columns
from trainer.review.note_context import NoteContext, reps_of
from trainer.review.recording.fingerprint import fingerprint
from trainer.review.saved_game import SavedGame
from trainer.review.tours.stops import toured_players
from trainer.review.wording import listed, moment, rep_result, score_line, shirt
from trainer.text import one_line

if TYPE_CHECKING:
    from trainer.review.library.library import Entry
    from trainer.review.replay.rerun import Rerun

ORIGINS = {"played": "A played game", "generated": "A generated game", "tracked": "Tracked play"}
STOPS = {"moment": "a key moment", "check": "check a shoulder", "stand": "where to stand", "shout": "a shout"}


def games_table(entries: Sequence["Entry"]) -> str:
    rows = [("id", "made", "origin", "length", "score", "notes", "KB", "name")]
    for each in entries:
        about = each.about
        made, length = f"{about.made_at.astimezone():%Y-%m-%d %H:%M}", moment(about.last_tick)[:-2]
        score, size = f"{about.score.home}-{about.score.away}", f"{each.size / 1000:.0f}"
        rows.append((each.id, made, about.origin, length, score, str(each.notes), size, one_line(about.name)))
    return in_columns(rows)


def notes_json(game: SavedGame, readings: Sequence[NoteContext], reruns: Mapping[str, "Rerun"]) -> str:
    about, recipe = game.about, game.about.recipe
    notes = [
        each.model_dump(mode="json") | ({"rerun": reruns[each.id].model_dump(mode="json")} if reruns else {})
        for each in readings
    ]
    return json.dumps(
        {
            "name": about.name,
            "origin": about.origin,
            "seed": recipe.seed if recipe else None,
            "engine_changed": recipe.engine != fingerprint() if recipe else None,
            "reps": [e.model_dump(include={"tick", "rep", "success", "reason"}) for e in reps_of(game)],
            "notes": notes,
        }
    )


def notes_text(game: SavedGame, readings: Sequence[NoteContext], reruns: Mapping[str, "Rerun"]) -> str:
    """People's own notes first, then one tour after another."""
    lines = [*_heading(game)]
    tours = [None, *toured_players(game.notes, game.about.cast.you)]
    by_tour = sorted(readings, key=lambda each: tours.index(each.stop.player if each.stop else None))
    for number, reading in enumerate(by_tour, 1):
        seed = "" if reading.seed is None else f"seed {reading.seed} "
        lines += (
            "",
            f"Note {number}: {seed}at {reading.moment} (tick {reading.tick}); {score_line(reading.score)}",
        )
        lines += (f"  {line}" for line in _note(game, reading, reruns.get(reading.id)))
    return "\n".join(lines if readings else [*lines, "It has no notes."])


def _heading(game: SavedGame) -> Iterator[str]:
    about = game.about
    yield one_line(about.name)
    yours = None if about.cast.you is None else about.cast.players[about.cast.you]
    you = f" You are {yours.team} {yours.number}." if yours else ""
    yield f"{ORIGINS[about.origin]} of {moment(about.last_tick)}; {score_line(about.score)}.{you}"
    yield from (f"At {moment(event.tick)}, {rep_result(event)}." for event in reps_of(game))
    if about.recipe and about.recipe.engine != fingerprint():
        yield "The engine has changed since. These notes are read from the game as it was saved."


def _note(game: SavedGame, reading: NoteContext, rerun: "Rerun | None") -> Iterator[str]:
    if reading.stop:
        player = shirt(game.frame_table.cast, reading.stop.player)
        yield f"Tour of {player} (you, here): {STOPS[reading.stop.kind]}."
    # Each line is marked, so that nobody's text can pass for the reader's own.
    yield from (f"> {one_line(line)}" for line in reading.text.splitlines() if line.strip())
    yield from (mark.words for mark in reading.marks)
    if reading.rep:
        yield reading.rep
    yield reading.ball
    yield from reading.just_happened or ["Nothing had happened yet."]
    if rerun is None:
        return
    if rerun.identical:
        yield "On today's engine: exactly the same."
        return
    yield "On today's engine:"
    if rerun.same:
        yield f"  The same: {listed(list(rerun.same))}."
    yield from (f"  {line}" for line in rerun.differs)
