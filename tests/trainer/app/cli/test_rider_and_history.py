import csv
import io
import json
import os
import shlex
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest

from devices.bike.interface import BikeReading
from tests.rigs.game_files import random_game
from tests.rigs.history import MORNING, REPORT, every_byte, record, sessions, start, steady
from tests.rigs.waiting import until
from trainer.app.cli import main
from trainer.history.database.database import open_database
from trainer.history.database.ride_recorder import RideRecorder
from trainer.history.records.rider_handlers import find_in_folder
from trainer.review.library.library import Library
from trainer.review.library.visibility import Requester, VisibleGames


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TRAINER_CONFIG", raising=False)
    monkeypatch.setenv("TRAINER_DATA_DIR", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture
def run(data, capsys, monkeypatch):
    """What was printed, or for a failure its last line."""

    def run(command, code=0, typing=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typing))
        with pytest.raises(SystemExit) as ended:
            main(shlex.split(command))
        out, error = capsys.readouterr()
        assert (ended.value.code or 0) == code, error
        if code:
            return error.splitlines()[-1]
        return json.loads(out) if "--json" in command else out

    return run


def rows(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("giving_up", [EOFError, KeyboardInterrupt])
def test_giving_up_at_the_prompt_for_a_pin_changes_nothing(run, data, monkeypatch, giving_up):
    def ask(*_):
        raise giving_up

    run("rider add Sam")
    monkeypatch.setattr("getpass.getpass", ask)
    assert run("rider lock Sam", code=2) == "trainer: Nothing was changed: no PIN was typed."
    assert not find_in_folder(data, "Sam").member.locked


def test_a_rider_is_added_changed_and_renamed(run, data):
    run("rider add Sam --ftp 245 --weight 72,5 --foot LEFT --position 'left wing' --load-cap 400W")
    record(data)
    run("rider set sam --load-cap none --name Samira --layout right-only --vignette off --yaw-gain 1,5")
    run("rider set samira --sound OFF")
    assert run("rider list --json") == [
        {
            "v": 1,
            "name": "Samira",
            "ftp_w": 245,
            "ftp_given": True,
            "weight_kg": 72.5,
            "foot": "left",
            "position": "left-wing",
            "load_cap_w": None,
            "turning": "snap",
            "layout": "right-only",
            "vignette": False,
            "sound": False,
            "eye_height_m": 1.7,
            "reach_deg": 70,
            "yaw_gain": 1.5,
        }
    ]
    _, row, _, headset = run("rider show SAMIRA").splitlines()
    assert "layout right-only" in headset
    assert row.split() == ["Samira", "245", "72.5", "left", "left-wing", "--"]
    assert run("history show --json")["rider"] == "Samira"


@pytest.mark.parametrize(
    ("name", "typed"),
    [("Zoë", "ZOE\u0308"), ("Straße", "STRASSE"), ("Jo Ann", " \uff4a\uff4f\xa0 ann"), ('%; --"', '%; --"')],
)
def test_a_name_is_matched_in_any_case_or_form(run, name, typed):
    run("rider add Zoe")
    run(f"rider add '{name}'")
    assert run(f"rider show '{typed}' --json")["name"] == name
    assert "already a rider" in run(f"rider add '{typed}'", 2)
    assert "already a rider" in run(f"rider set Zoe --name '{typed}'", 2)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("rider add Sam --ftp 9000", "--ftp: '9000' is not allowed. Give a number of watts from 30 to 700."),
        ("rider add ' '", "1 to 60 characters"),
        ("rider set Sam --ftp 200", "no rider 'Sam'"),
        ("rider add Guest", "nothing is stored"),
        ("rider set Sam", "nothing to change"),
        ("rider show \udcff", "no rider"),
        ("rider delete Sam --yes", "no rider 'Sam'"),
        ("rider import missing.toml", "Cannot read missing.toml"),
        ("rider export Sam --out sam.txt", ".toml or .json"),
        ("history list --rider Sam", "no rider 'Sam'"),
        ("history show", "kept only with `trainer run --rider"),
        ("history export --out history.sqlite3 --force", ".fit or .csv"),
        ("history export --out a.fit --format csv", "Leave --format out"),
        ("history export all --format fit", "holds one ride"),
    ],
)
def test_a_refusal_names_the_cause_and_makes_no_file(run, tmp_path, command, cause):
    assert cause in run(command, 2)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("file", ["zoe.toml", "zoe.json"])
def test_a_profile_moves_to_another_station(run, file):
    zoe = run("rider add Zoë --weight 61.5 --load-cap 300 --json")
    run(f"rider export zoë --out {file}")
    assert run(f"rider import {file} --data-dir elsewhere --json") == zoe
    assert "--update" in run(f"rider import {file}", 2)


def test_an_update_keeps_what_the_file_leaves_out(run):
    zoe = run("rider add Zoë --load-cap 300 --json")
    Path("new.toml").write_text("ftp = 260")
    assert "no name" in run("rider import new.toml --update", 2)
    assert run("rider import new.toml --name Zoë --update --json") == zoe | {"ftp_w": 260, "ftp_given": True}


def test_the_settings_file_says_where_the_data_is(run, tmp_path, monkeypatch):
    record(tmp_path / "gym")
    Path("gym.toml").write_text('data_dir = "gym"')
    assert run("history list --config gym.toml --json") == []
    monkeypatch.delenv("TRAINER_DATA_DIR")
    assert len(run("history list --config gym.toml --json")) == 1


def test_sessions_are_listed_and_found(run, data):
    for day, (rider, session_id) in enumerate([("Sam", "abc1"), ("Kim", "abd2"), ("Sam", "f00d")]):
        record(data, rider=rider, session_id=session_id, at=MORNING + timedelta(days=day))
    assert [each["id"] for each in run("history list --json")] == ["f00d", "abd2", "abc1"]
    assert [each["id"] for each in run("history list --rider sam --json")] == ["f00d", "abc1"]
    assert "And 1 older" in run("history list --limit 2")
    for typed, found in {"LAST": "f00d", "last --rider kim": "abd2", "ABC": "abc1", "f": "f00d"}.items():
        assert run(f"history show {typed} --json")["id"] == found
    assert "abc1 and abd2" in run("history delete ab --yes", 2)
    for typed in ("%", "''", "f --rider kim"):
        assert "no session" in run(f"history delete {typed} --yes", 2)


def test_a_report_has_the_ride_laps_and_ratings_and_no_terminal_controls(run, data):
    record(data, [*steady(40), *steady(20, 50, lap=1)], rider="Sam\x1b[2J", title="Hills\nand\x07")
    report = run("history show")
    for part in ("Home 2 - 1 Away", "01:00 riding, 00:10 paused", "normalised 200 W", "2    00:20", "0.33/s"):
        assert part in report
    assert all(line.isprintable() for line in (report + run("history list") + run("rider list")).split("\n"))
    assert [lap["ride_s"] for lap in run("history show --json")["laps"]] == [40, 20]


def test_an_export_is_named_by_its_date_and_never_overwrites_unasked(run, data, tmp_path):
    record(data, session_id="../../ab", rider="../Sam", title="/etc/x")
    file = tmp_path / run("history export --json")["file"]
    assert (file.name, file.read_bytes()[8:12]) == ("ride-2026-03-14-0730-______ab.fit", b".FIT")
    file.write_text("mine")
    assert "--force" in run("history export", 2)
    assert file.read_text() == "mine"
    run("history export --force")
    assert file.read_bytes()[8:12] == b".FIT"
    assert "Cannot write" in run("history export --out nowhere/a.fit", 2)
    assert set(tmp_path.iterdir()) == {data, file}


def test_a_failed_export_leaves_the_old_file_and_no_part_of_a_new_one(run, data, tmp_path, monkeypatch):
    def no_space(_):
        raise OSError(28, "No space left on device")

    record(data)
    Path("old.csv").write_text("mine")
    monkeypatch.setattr(os, "fsync", no_space)
    for out in ("new.csv", "old.csv --force"):
        assert "No space" in run(f"history export --out {out}", 2)
    assert [path.read_text() for path in tmp_path.iterdir() if path != data] == ["mine"]


def test_the_ride_as_csv(run, data):
    record(data, [*steady(1), (9, BikeReading(heart_rate_bpm=99), None, 1)])
    run("history export --out RIDE.CSV")
    assert Path("RIDE.CSV").read_text().splitlines() == [
        "time,second,power_w,cadence_rpm,heart_rate_bpm,target_w,lap",
        "2026-03-14T07:30:00+02:00,0,200,90.0,140,180,0",
        "2026-03-14T07:30:08+02:00,8,,,99,,1",
    ]


def test_names_and_titles_stay_text_in_a_spreadsheet(run, data):
    cells = {
        "=1+1": "'=1+1",
        "@a": "'@a",
        "a;-1": "a;'-1",
        "007": "'007",
        "3/4": "'3/4",
        '李, "4x8"': '李, "4x8"',
    }
    for text in cells:
        record(data, rider=text, title=text)
    run("history export all")
    listed = rows("sessions.csv")
    assert {(row["rider"], row["title"]) for row in listed} == {(cell, cell) for cell in cells.values()}
    assert listed[0].items() >= {"seed": "7", "average_power_w": "200", "scan_rate_score": "75"}.items()


@pytest.mark.parametrize("command", ["history delete last", "rider delete sam"])
def test_deleting_asks_first(run, data, command):
    record(data)
    assert "--yes" in run(command, 2)
    assert "Nothing was deleted" in run(command, 1, typing="\n")
    assert len(sessions(data)) == 1
    run(command, typing="y\n")
    assert sessions(data) == []


def test_what_is_deleted_is_gone_from_the_files(run, data):
    record(data, rider="Kim")
    with open_database(data) as a_running_station:
        first = record(data, steady(500), rider="Wilhelmina", title="Secret hills")
        record(data, rider="Wilhelmina")
        assert b"Secret hills" in every_byte(data)
        assert run(f"history delete {first[:8]} {first} --yes --json") == {"deleted": [first]}
        assert not any(trace in every_byte(data) for trace in (b"Secret hills", first.encode()))
        assert run("rider delete wilhelmina --yes --json") == {"deleted": "Wilhelmina", "sessions": 1}
        assert b"wilhelmina" not in every_byte(data).lower()
        assert a_running_station.execute("SELECT count(*) FROM samples").fetchone()[0] == 3


async def test_a_ride_in_progress_is_not_deleted(run, data):
    with closing(RideRecorder(data)) as recorder:
        recorder.begin(start(), 0)
        await until(lambda: sessions(data))
        assert run("history list").split()[-1] == "riding"
        for command in ("history delete last --yes", "rider delete Sam --yes"):
            assert "being ridden at station home" in run(command, 2)
    assert run("history list").split()[-1] == "interrupted"


def test_a_session_is_shown_with_its_focus_and_tip(run, data):
    record(data)
    assert "Work on" not in run("history show")
    record(data, report=REPORT, at=MORNING + timedelta(days=1))
    assert "Work on   Scan rate\nTip       Look about you." in run("history show")
    assert run("history show --json")["report"] == REPORT.model_dump(mode="json")


def test_saved_games_follow_a_new_name_and_are_deleted_with_their_rider(run, data):
    def signed_in(rider):
        return Requester("now", find_in_folder(data, rider).member.identity)

    library = Library(data)
    run("rider add Sam")
    library.add(random_game(frames=2), signed_in("Sam").owner)
    run("rider set sam --name Samira")
    run("rider add Sam")
    kept = library.add(random_game(frames=2), signed_in("Sam").owner)
    assert [len(VisibleGames(library, signed_in(rider)).list()) for rider in ("Samira", "Sam")] == [1, 1]
    run("rider delete Samira --yes")
    assert [entry.id for entry in library.list()] == [kept]
    assert not any(b"samira" in path.read_bytes().lower() for path in data.rglob("*") if path.is_file())
