import contextlib
import json
import os
import random
import struct
import tracemalloc
import zipfile

import pytest

from tests.rigs.game_files import file_of, note, parts_of, random_game, with_head, with_part
from trainer.errors import UserError
from trainer.review.file.archive import MAX_FILE_BYTES
from trainer.review.file.game_file import decode, encode, read_game

GOOD = encode(random_game(frames=5, notes=(note(),)))
PARTS = parts_of(GOOD)


def notes(*each):
    return with_part(GOOD, "notes.jsonl", "\n".join(one.model_dump_json() for one in each).encode())


def event(**fields):
    fields = {"kind": "pass", "session": "", "tick": 0, "clock_s": 0} | fields
    return with_part(GOOD, "events.jsonl.gz", json.dumps(fields).encode())


REFUSALS = {
    "empty": (lambda: b"", "not a game file"),
    "a picture": (lambda: b"\x89PNG" + bytes(100), "not a game file"),
    "another zip": (lambda: file_of({"word/document.xml": b"<a/>"}), "not a game file"),
    "another game.json": (lambda: file_of({"game.json": b'{"version": 7}'}), "not a game file"),
    "newer": (lambda: file_of({"game.json": b'{"format":"football-trainer game","version":2}'}), "Upgrade"),
    "cut short": (lambda: GOOD[:-1], "cut short"),
    "a part missing": (lambda: with_part(GOOD, "players/x_m.gz", None), "x_m.gz' is missing"),
    "a column missing": (lambda: with_head(GOOD, "frames.columns", {}), "have no tick"),
    "lzma": (lambda: file_of(PARTS, zipfile.ZIP_LZMA), "neither stored nor deflated"),
    "too long": (lambda: GOOD + bytes(MAX_FILE_BYTES), "at most 32 MB"),
    "many parts": (lambda: file_of({str(k): b"" for k in range(2000)}), "parts may be at most 200"),
    "a long head": (lambda: with_head(GOOD, "later", " " * 70_000), "at most 65,536 bytes"),
    "deep nesting": (lambda: with_part(GOOD, "game.json", b"[" * 60_000), "nested too deeply"),
    "a deep note": (lambda: with_part(GOOD, "notes.jsonl", b'{"a":' + b"[" * 9000), "recursion limit"),
    "many events": (lambda: with_part(GOOD, "events.jsonl.gz", b"{}\n" * 10**6), "50,000 lines"),
    "many values": (lambda: with_part(GOOD, "coach.json.gz", b"[" + b"1," * 10**5), "10,000 values"),
    "many notes": (lambda: notes(*(note(f"n{k}") for k in range(1001))), "1,000 lines"),
    "many frames": (lambda: with_head(GOOD, "frames.count", 10**12), "frames.count"),
    "many inputs": (lambda: with_head(GOOD, "inputs.count", 10**12), "inputs.count"),
    "more frames than there are": (lambda: with_head(GOOD, "frames.count", 99_999), "fewer numbers"),
    "NaN": (lambda: with_head(GOOD, "about.cast.pitch.width_m", float("nan")), "finite"),
    "no pitch": (lambda: with_head(GOOD, "about.cast.pitch.width_m", 0), "from 1 to 200 m"),
    "no players": (lambda: with_head(GOOD, "about.cast.players", []), "at least 1"),
    "an unknown move": (lambda: with_head(GOOD, "about.cast.moves", ["stand"]), "move in frame"),
    "you absent": (lambda: with_head(GOOD, "about.cast.you", 4), "you are player 4"),
    "frames after the end": (lambda: with_head(GOOD, "about.last_tick", 12), "tick in frame 2"),
    "an event of nobody": (lambda: event(other=-1), "not in the game"),
    "an event after the end": (lambda: event(tick=49), "outside the game"),
    "a note on nobody": (lambda: notes(note(player=4)), "not in the game"),
    "a note after the end": (lambda: notes(note(tick=49)), "after the game's last"),
    "a note twice": (lambda: notes(note(), note()), "same id"),
}


@pytest.mark.parametrize(("make", "cause"), REFUSALS.values(), ids=REFUSALS)
def test_a_refusal_names_its_cause_in_one_line(make, cause):
    with pytest.raises(UserError, match=cause) as refusal:
        decode(make())
    assert str(refusal.value).isprintable()


def understated(content):
    """The directory says that its first part unpacks to 100 bytes."""
    at = content.index(b"PK\1\2") + 24
    return content[:at] + struct.pack("<I", 100) + content[at + 4 :]


@pytest.mark.parametrize("name", ["game.json", "notes.jsonl", "coach.json.gz", "players/x_m.gz"])
def test_a_bomb_is_never_unpacked(name):
    bomb = file_of({name: b""} | PARTS | {name: b" " * 20_000_000})
    for content in (bomb, understated(bomb)):
        tracemalloc.start()
        try:
            with pytest.raises(UserError, match=r"too large|cannot be unpacked"):
                decode(content)
            assert tracemalloc.get_traced_memory()[1] < 4_000_000
        finally:
            tracemalloc.stop()


def test_a_file_cut_anywhere_is_refused():
    for length in range(len(GOOD)):
        with pytest.raises(UserError):
            decode(GOOD[:length])


def mutated(content, draw):
    changed = bytearray(content)
    for _ in range(draw.randint(1, 3)):
        at = draw.randrange(len(changed) + 1)
        patch = draw.choice([draw.randbytes(1), draw.randbytes(4), b"\xff" * 4, b"\0" * 2, b"9", b"-"])
        changed[at : at + draw.choice([len(patch)] * 4 + [0, 9])] = patch
    return bytes(changed)


def test_damage_in_transit_is_refused_or_changes_nothing():
    draw = random.Random(1)
    for _ in range(500):
        with contextlib.suppress(UserError):
            assert encode(decode(mutated(GOOD, draw))) == GOOD


def test_parts_changed_behind_good_checksums_are_refused_or_can_be_shown():
    draw, opened = random.Random(2), 0
    for _ in range(300):
        name = draw.choice(["game.json", "notes.jsonl", draw.choice(list(PARTS))])
        try:
            game = decode(file_of(PARTS | {name: mutated(PARTS[name], draw)}))
        except UserError:
            continue
        opened += 1
        assert all(len(game.frame_table.frame(index).players) == 4 for index in range(len(game.frame_table)))
    assert 0 < opened < 150


def test_what_is_not_a_file_is_refused(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for name, cause in [("pipe", "not a game file"), (".", "not a game file"), ("gone", "No such file")]:
        with pytest.raises(UserError, match=cause):
            read_game(tmp_path / name)
