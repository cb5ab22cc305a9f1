"""Damage costs only what it touched, is said, and stops nobody."""

import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from profiles.riders import RiderProfile
from tests.rigs.damage import flip, overwrite, place_of, zero_page, zero_root
from tests.rigs.history import MORNING, look_up_rider, record, report_of, sessions, store, stored
from tests.trainer.history.database.test_database import run_sql
from trainer.bus.messages import DrillProgress, ModeResults
from trainer.bus.messages.records import RecordsRequest
from trainer.history.database.database import FILE_NAME, open_database
from trainer.history.database.pages import FILE_HEADER_BYTES, PAGE_BYTES
from trainer.history.database.privacy import (
    UNKNOWN_PIN,
    hash_pin,
    list_privacy,
    read_privacy,
    set_pin,
    set_private,
)
from trainer.history.database.repair import is_sound, repair
from trainer.history.database.riders import add_rider
from trainer.history.records.server import RecordsServer

PIN = "2468"
DRILL = DrillProgress(
    name="last-man", title="Last man", brief="", rep=2, reps=2, won=1, results=[True, False]
)
AS_VERSION_3 = """DROP TRIGGER rider_added; DROP TRIGGER rider_changed; DROP TRIGGER rider_deleted;
    DROP TABLE rider_copies; DROP INDEX riders_by_identity; DROP INDEX sessions_in_order;
    ALTER TABLE riders DROP COLUMN ftp_given; ALTER TABLE sessions DROP COLUMN by_identity;
    PRAGMA user_version = 3; VACUUM"""


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    """Sam is locked, private and capped, and has two sessions. Kim has four."""
    folder = tmp_path_factory.mktemp("whole")
    with open_database(folder, create=True) as database:
        add_rider(database, RiderProfile(name="Sam", ftp_w=245, load_cap_w=120))
        add_rider(database, RiderProfile(name="Kim", ftp_w=180))
        add_rider(database, RiderProfile(name="Never rode", load_cap_w=90))
        set_pin(database, "Sam", hash_pin(PIN))
        set_private(database, "Sam", True)
    for number, rider in enumerate(["Sam", "Kim", "Kim", "Sam", "Kim"]):
        report, settings = report_of(number * 6), {"rider": rider, "load_cap": 120}
        store(folder, 200, report=report, settings=settings, rider=rider, session_id=f"{number}a" * 16)
    settings = {"adapt": False, "level": "amateur", "legs": "pedals"}
    store(folder, 200, tally=ModeResults(drill=DRILL), settings=settings, rider="Kim", session_id="5a" * 16)
    return folder


@pytest.fixture
def data(whole, tmp_path):
    return shutil.copytree(whole, tmp_path / "data")


def rows(folder, query):
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        return connection.execute(query).fetchall()


def ask(folder, kind, **body):
    answer = RecordsServer(folder).answer("bike", RecordsRequest(id="1", kind=kind, body=body))
    assert answer.error is None
    return answer.body


def damage_at_random(folder, dice, first=FILE_HEADER_BYTES):
    content = (folder / FILE_NAME).read_bytes()
    page = dice.randrange(len(content) // PAGE_BYTES)
    if dice.random() < 0.3:
        zero_page(folder, page + 1)
        return
    start = max(page * PAGE_BYTES, first)
    used = [place for place in range(start, (page + 1) * PAGE_BYTES) if content[place]]
    flip(folder, dice.choice(dice.choice([used[:12], used, used[-60:]]) or [start]), dice.randrange(8))


@pytest.mark.parametrize("seed", range(int(__import__("os").environ.get("N", 24))))
def test_after_any_page_or_bit_everyone_goes_on_and_no_rider_is_changed(whole, data, seed):
    damage_at_random(data, random.Random(seed))
    for rider, pin, count in (("Sam", PIN, 2), ("Kim", None, 4)):
        found = ask(data, "admit", rider=rider, pin=pin)
        who = {"identity": found["member"]["identity"], "ticket": found["ticket"]}
        assert found["member"]["private"] == (rider == "Sam")
        listed = ask(data, "sessions", **who, skip=0)["sessions"]
        assert len(listed) == count
        ask(data, "trends", **who)
    assert [each.rider for each in RecordsServer(data).leaderboard(MORNING.date())] == ["Kim"]
    new = record(data, rider="Kim")

    done = repair(data)
    assert is_sound(data / FILE_NAME)
    assert rows(data, "SELECT * FROM rider_copies") == rows(whole, "SELECT * FROM rider_copies")
    assert [each.rider for each in sessions(data)] == ["Kim", *(each.rider for each in sessions(whole))]
    assert len(stored(data, new)[1]) == 3
    missing = set(rows(whole, "SELECT * FROM samples")) - set(rows(data, "SELECT * FROM samples"))
    assert len(missing) < 200, "more than a page"
    if len(missing) > 1:  # one reading can be changed into another, which nothing shows
        assert "readings for" in " ".join(done.losses if done else map(Path.read_text, data.rglob("*.txt")))


@pytest.mark.parametrize("seed", range(int(__import__("os").environ.get("N", 24))))
def test_a_file_from_before_riders_had_copies_loses_no_safeguard_to_a_page_silently(data, seed):
    run_sql(data, AS_VERSION_3)
    zero_page(data, seed + 1) if seed < 12 else damage_at_random(data, random.Random(seed))
    repair(data)
    assert is_sound(data / FILE_NAME)
    assert len(sessions(data)) == 6
    with open_database(data) as database:
        assert len(list_privacy(database)) == 3
        if seed < 12:
            assert read_privacy(database, "Sam").private
            assert read_privacy(database, "Sam").locked
            assert look_up_rider(data, "Sam").load_cap_w == 120


def test_riders_who_cannot_be_read_come_back_locked_private_and_capped(data, trainer):
    run_sql(data, AS_VERSION_3)
    zero_root(data, "riders")
    said = trainer("history", "repair")
    assert "Rider 'Sam' has lost their FTP" in said
    assert "have a cap of 120 W, and are private, and are locked until `trainer rider lock`" in said
    with open_database(data) as database:
        assert list_privacy(database) == [(name, True, UNKNOWN_PIN) for name in ("kim", "never rode", "Sam")]
    assert look_up_rider(data, "never rode").load_cap_w == 150
    assert len(trainer("history", "list", "--rider", "Sam", "--json")) == 2


@pytest.mark.parametrize("column", ["private = 0", "pin_hash = NULL", "load_cap_w = 376", "name = 'Sbm'"])
def test_a_change_to_a_rider_that_looks_well_formed_is_outvoted(whole, data, column):
    (trigger,) = rows(data, "SELECT sql FROM sqlite_master WHERE name = 'rider_changed'")[0]
    run_sql(data, f"DROP TRIGGER rider_changed; UPDATE riders SET {column} WHERE number = 1; {trigger}")
    member = ask(data, "admit", rider="Sam", pin=PIN)["member"]
    assert member == ask(whole, "admit", rider="Sam", pin=PIN)["member"]
    assert (member["locked"], member["private"], member["profile"]["load_cap_w"]) == (True, True, 120)


@pytest.mark.parametrize("name", ["riders", "sessions", "samples", "sqlite_autoindex_sessions_1"])
@pytest.mark.parametrize("command", ["list", "export 0a", "export all", "bests", "delete 1a --yes"])
def test_every_command_goes_on_and_a_lost_root_loses_no_session(
    whole, data, trainer, tmp_path, name, command
):
    zero_root(data, name)
    trainer("history", *command.split(), *(["--out", tmp_path] if "export" in command else []))
    kept = rows(whole, f"SELECT * FROM sessions WHERE number != {2 if 'delete' in command else 0}")
    assert rows(data, "SELECT * FROM sessions") == kept


def test_what_is_lost_is_said_then_and_later_and_the_damaged_file_is_kept(data, trainer, caplog):
    flip(data, place_of(data, b'{"v":1,"session":"s","final"'))
    assert len(trainer("history", "list", "--json")) == 6
    assert "has lost its ratings." in caplog.text
    said = trainer("history", "repair")
    assert "is sound.\nIt was repaired earlier.\nSession " in said
    (kept,) = data.glob(f"set-aside/*-damaged/{FILE_NAME}")
    assert str(kept) in said
    assert b'z"v":1' in kept.read_bytes()
    assert sum(each.ratings is None for each in sessions(data)) == 1


def test_a_session_whose_row_is_gone_comes_back_as_its_ride(whole, data, trainer):
    zero_page(data, place_of(data, b"3a" * 16 + b"\x68ome") // PAGE_BYTES + 1)
    (result,) = trainer("history", "repair", "--json")
    assert any(
        line.startswith("Session 3a3a3a3a of 'Sam', on 2026-03-14, has lost") for line in result["lost"]
    )
    (session, ride), (was, ridden) = stored(data, "3a"), stored(whole, "3a")
    assert (session.rider, session.title, session.summary, ride) == (
        "Sam",
        "recovered ride",
        was.summary,
        ridden,
    )


def test_an_export_says_when_damage_has_left_a_gap(data, trainer, tmp_path):
    run_sql(data, "UPDATE samples SET power_w = 'x' WHERE session = 1 AND second = 7")
    assert "readings for 1 s of this ride were lost" in trainer("history", "export", "0a", "--out", tmp_path)


def test_a_sound_file_is_left_as_it_is(data, trainer):
    before = (data / FILE_NAME).read_bytes()
    assert trainer("history", "repair") == f"{data / FILE_NAME} is sound.\n"
    assert [path.read_bytes() for path in data.iterdir()] == [before]


@pytest.mark.parametrize("place", [0, 16, 21, 31, 63, 70])
def test_a_damaged_header_is_repaired(whole, data, trainer, place):
    overwrite(data, place, b"\x01")
    trainer("history", "repair")
    record(data)
    assert sessions(data)[1:] == sessions(whole)


def test_a_file_that_was_cut_short_says_so(data, trainer):
    content = (data / FILE_NAME).read_bytes()
    (data / FILE_NAME).write_bytes(content[: -3 * PAGE_BYTES - 10])
    assert "was cut short" in trainer("history", "repair")
    assert len(sessions(data)) == 6


@pytest.mark.parametrize(
    "content", [b"name,ftp\n" * 2000, random.Random(1).randbytes(400 * PAGE_BYTES)], ids=len
)
def test_a_file_that_was_never_ours_is_not_repaired(data, trainer, content):
    (data / FILE_NAME).write_bytes(content)
    for command in ("list", "repair"):
        assert "not a football-trainer database" in trainer("history", command, code=2)
    assert [path.read_bytes() for path in data.iterdir()] == [content]


def test_a_repair_that_fails_changes_nothing(data, trainer, monkeypatch):
    def no_space(*_, **__):
        raise OSError(28, "No space left on device")

    zero_root(data, "sessions")
    before = (data / FILE_NAME).read_bytes()
    monkeypatch.setattr(Path, "write_text", no_space)
    assert "No space left" in trainer("history", "repair", code=2)
    assert [path.read_bytes() for path in data.iterdir()] == [before]


def test_a_repair_brings_back_nobody_who_was_deleted_and_a_delete_reaches_the_damaged_file(data, trainer):
    def is_anywhere(trace):
        return any(trace in path.read_bytes().lower() for path in data.rglob("*") if path.is_file())

    trainer("rider", "delete", "Never rode", "--yes")
    zero_root(data, "sessions")
    trainer("history", "repair")
    assert not is_anywhere(b"never rode")
    assert len(rows(data, "SELECT * FROM departed")) == 1
    trainer("rider", "delete", "Kim", "--yes")
    assert not is_anywhere(b"kim")
