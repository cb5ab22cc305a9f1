"""Game files: as raw bytes, and changed part by part with their checksums made good."""

import gzip
import io
import json
from contextlib import suppress
from dataclasses import replace

import numpy as np

from devices.headset.interface import Hand, HeadsetState
from tests.rigs.game_files import file_of, note, parts_of, random_game
from tests.rigs.history import RATINGS, REPORT
from tests.rigs.real_play import board_game, pass_to_8
from tests.rigs.recorded import RecordedMatch
from tests.rigs.station import HeldDisk
from tests.stress.fuzz.mutations import as_bytes, in_json
from tests.stress.fuzz.target import Target
from trainer.app.cli.review_text import games_table, notes_json, notes_text
from trainer.errors import UserError
from trainer.headset.tabletop.note_editor import NoteEditor
from trainer.headset.tabletop.timeline import events_of
from trainer.headset.tabletop.to_scene import table_of
from trainer.headset.tabletop.viewer import GameViewer
from trainer.modes.registry import MODES
from trainer.review import tours
from trainer.review.file.game_file import COACH, EVENTS, HEAD, NOTES, SUFFIX, GameFile, decode, encode
from trainer.review.file.pack_frames import pack_frames
from trainer.review.frames import FrameTable
from trainer.review.library.library import Library, download_name
from trainer.review.note_context import read_notes
from trainer.review.notes import Circle, Note, NoteSpot, Stop
from trainer.review.recording.generate import GameRequest, make_game
from trainer.review.replay.rerun import rerun_notes
from trainer.review.replay.verifying import verify_game
from trainer.review.tours.guide import with_tour
from trainer.web.routes.game_requests import GameDetails, details

LONGEST_REPLAY_TICKS = 3600  # a long game takes long to play again, and that is no fault
WORDS = [*MODES, "pass", "reception", "goal", "rep", "tackle", "shot", "check", "tracked", "8v8", "11v11"]

_MALFORMED = (ValueError, LookupError, TypeError, AttributeError, OverflowError)


def _use(library, content):
    game = decode(content)
    (library.folder / f"fuzzed{SUFFIX}").write_bytes(content)
    entry = library.entry("fuzzed")
    assert games_table([entry]).replace("\n", "").isprintable()
    entry.model_dump_json(), download_name("game", game.about.name, ".ftgame")
    GameDetails.model_validate_json(details(game, author=""))
    reruns = {}
    if game.about.last_tick <= LONGEST_REPLAY_TICKS:
        with suppress(UserError):
            assert "".join(verify_game(game).words).isprintable()
            reruns = rerun_notes(game)
    readings = read_notes(game)
    assert notes_text(game, readings, reruns).replace("\n", "").isprintable()
    json.dumps(json.loads(notes_json(game, readings, reruns)), allow_nan=False)
    _lay_on_the_table(library, game)
    with suppress(UserError):
        tours.staged(game, game.about.last_tick // 2, seed=1, seconds=1)
    with suppress(UserError):
        player = game.about.cast.you or 0
        notes = tuple(with_tour(game.notes, player, tours.tour(game, player)))
        GameFile(io.BytesIO(content)).with_notes(notes)
    with suppress(UserError):
        GameFile(io.BytesIO(content)).with_name("Renamed")


def _lay_on_the_table(library, game):
    note_editor = NoteEditor(library, HeldDisk(), "fuzzed")
    note_editor.notes = game.notes
    viewer = GameViewer(game, events_of(game), note_editor, Hand.RIGHT)
    viewer.playhead.play_or_pause()
    for now_s, tick in enumerate([0, *(each.tick for each in viewer.timeline.all[:2]), game.about.last_tick]):
        viewer.playhead.seek(tick)
        viewer.update(HeadsetState(), now_s)
        table = table_of(viewer)
        type(table).model_validate_json(table.model_dump_json())  # as the headset's process reads it


def _library(folder):
    library = Library(folder)
    library.folder.mkdir()
    return library


def game_bytes(folder):
    library = _library(folder)
    seed = encode(random_game(frames=3, players=2, notes=(note(),)))
    return Target([seed], lambda content: _use(library, content), UserError)


def _games():
    played = RecordedMatch(format="8v8").play(2.2).saved()
    played = replace(played, story=played.story.model_copy(update={"ratings": RATINGS, "report": REPORT}))
    circle = Circle(at=NoteSpot(x_m=0, y_m=0, player=2))
    notes = (
        note(tick=30, text="Look"),
        Note(id="b", tick=100, marks=[circle], stop=Stop(player=2, kind="check")),
    )
    made = make_game(GameRequest(seed=3, minutes=0.1, format="8v8"))
    return [replace(game, notes=notes) for game in (played, made, board_game(*pass_to_8((2, 0)), seconds=6))]


def _described(given, game, parts):
    """The file of that game, with the changes given."""
    rows = game.frame_table.rows.copy()
    for frame, column, frames, value in given["cells"]:
        rows[frame : frame + frames, column % rows.shape[1]] = value
    if given["cells"]:
        packed, members = pack_frames(FrameTable(game.frame_table.cast, rows))
        given["parts"][HEAD]["frames"] = packed.model_dump()
        parts = parts | {name: gzip.decompress(member) for name, member in members.items()}
    inputs = {name: bytearray(part) for name, part in parts.items() if name.startswith("inputs/")}
    for which, at, value in given["inputs"] if inputs else ():
        list(inputs.values())[which % len(inputs)][at : at + 1] = [value]
    texts = {
        name: b"\n".join(map(as_bytes, part)) if ".jsonl" in name else as_bytes(part)
        for name, part in given["parts"].items()
    }
    return file_of(parts | inputs | texts)


def _in_parts(content, draw):
    with suppress(*_MALFORMED):
        given, chance = json.loads(content), draw.random()
        if chance < 0.25:
            first, frames = draw.choice([0, draw.randrange(30)]), draw.choice([1, 5, 99])
            value = draw.choice([0, 0, 1, 1, -1, 2, 12, 50, -50, 99, 150, 999, -1000])
            given["cells"].append([first, draw.randrange(draw.choice([9, 250])), frames, value])
        elif chance < 0.3:
            given["inputs"].append([draw.randrange(64), draw.randrange(130), draw.randrange(256)])
        elif chance < 0.65:  # apart from the rest of the head, whose packings are many and alike
            about = given["parts"][HEAD]["about"]
            key = draw.choice([*about, "cast", "cast", "recipe", "recipe", "recipe"])
            about |= json.loads(in_json(as_bytes({key: about[key]}), draw, WORDS))
        else:
            name = draw.choice([HEAD, NOTES, NOTES, EVENTS, EVENTS, EVENTS, COACH])
            given["parts"][name] = json.loads(in_json(as_bytes(given["parts"][name]), draw, WORDS))
        return as_bytes(given)


def game_parts(folder):
    """An input names a game, gives its JSON parts, and lists cells of its film and bytes of its inputs."""
    library, games = _library(folder), _games()
    stored = [parts_of(encode(game)) for game in games]

    def use(content):
        try:
            given = json.loads(content)
            with np.errstate(all="ignore"):
                file = _described(given, games[given["game"]], stored[given["game"]])
        except _MALFORMED:
            raise UserError("This describes no file.") from None
        _use(library, file)

    def seed(number, parts):
        documents = {name: json.loads(parts[name]) for name in (HEAD, COACH)}
        documents |= {name: list(map(json.loads, parts[name].splitlines())) for name in (NOTES, EVENTS)}
        return as_bytes({"game": number, "cells": [], "inputs": [], "parts": documents})

    return Target([seed(*each) for each in enumerate(stored)], use, UserError, _in_parts)
