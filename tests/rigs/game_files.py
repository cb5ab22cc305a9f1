"""Saved games made with no engine, and their files taken apart and put together wrongly."""

import gzip
import io
import json
import zipfile
from datetime import UTC, datetime

import numpy as np

from trainer.bus.messages import Event, Pitch, Score
from trainer.review.frames import (
    FRAME_COLUMNS,
    FRAME_TICKS,
    PLAYER_COLUMNS,
    FrameTable,
    Lineup,
    LineupPlayer,
    column,
)
from trainer.review.notes import Arrow, Note, NoteSpot
from trainer.review.saved_game import GameEvents, GameHeader, ReplaySetup, SavedGame


def note(note_id="a", tick=0, player=1, **fields):
    arrow = Arrow(start=NoteSpot(x_m=1, y_m=2, player=player), end=NoteSpot(x_m=3, y_m=4))
    return Note(id=note_id, tick=tick, marks=[arrow], **fields)


def random_game(seed=0, frames=20, players=4, name="A game", day=1, **parts):
    """Every number is drawn afresh for every frame, and headings are wound up to ten turns either way."""
    draw = np.random.default_rng(seed)
    cast = Lineup(
        pitch=Pitch(length_m=105, width_m=68),
        players=[LineupPlayer(team=("home", "away")[k % 2], number=k, keeper=k < 2) for k in range(players)],
        you=0,
        moves=["stand", "run", "pass"],
        plays=["play", "corner"],
    )
    rows = np.zeros((frames, len(FRAME_COLUMNS) + players * len(PLAYER_COLUMNS)), np.float32)
    whole = {"play": (0, 2), "owner": (-1, players), "move": (0, 3), "in_focus": (0, 2)}
    for each in FRAME_COLUMNS + PLAYER_COLUMNS:
        values = column(rows, each)
        if each.endswith(("_m", "_deg")):
            values[:] = draw.uniform(-1, 1, values.shape) * (60 if each.endswith("_m") else 3600)
        elif each == "move_phase":
            values[:] = draw.uniform(-0.1, 1.1, values.shape).clip(0, 1)
        else:
            values[:] = draw.integers(*whole.get(each, (0, 101)), values.shape)
    column(rows, "tick")[:] = FRAME_TICKS * np.arange(frames)
    about = GameHeader(
        name=name,
        made_at=datetime(2026, 1, day, tzinfo=UTC),
        origin="generated",
        last_tick=FRAME_TICKS * (frames - 1),
        score=Score(home=2, away=1),
        cast=cast,
        recipe=ReplaySetup(seed=seed, engine="no engine of ours", setup={"format": "5v5"}, state_hash="0"),
    )
    story = GameEvents(events=[Event(kind="pass", session="", tick=0, clock_s=0, player=0)])
    return SavedGame(**{"about": about, "frame_table": FrameTable(cast, rows), "story": story} | parts)


def parts_of(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        stored = {name: archive.read(name) for name in archive.namelist()}
    return {name: gzip.decompress(part) if name.endswith(".gz") else part for name, part in stored.items()}


def file_of(parts, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, part in parts.items():
            if part is not None:
                archive.writestr(name, gzip.compress(part, 1) if name.endswith(".gz") else part)
    return file.getvalue()


def with_part(content, name, part):
    return file_of(parts_of(content) | {name: part})


def with_head(content, path, value):
    """With the value at a dotted path of game.json."""
    head = inner = json.loads(parts_of(content)["game.json"])
    *outer, last = path.split(".")
    for key in outer:
        inner = inner[key]
    inner[last] = value
    return with_part(content, "game.json", json.dumps(head).encode())
