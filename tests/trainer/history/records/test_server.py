"""Riders, PINs, history and the leaderboard, as a desk serves them."""

import random
from datetime import timedelta
from pathlib import Path

import pytest
from typer.testing import CliRunner

from profiles.settings import Settings
from tests.rigs.gym import Link
from tests.rigs.history import MORNING, SCANNING, every_byte, record
from tests.trainer.history.database.test_database import run_sql
from trainer.app.cli.rider import app
from trainer.bus.messages.records import RecordsRequest
from trainer.errors import UserError
from trainer.history.database.privacy import FIRST_WAIT_S, FREE_GUESSES
from trainer.history.records import requests as asked
from trainer.history.records.client import RecordsClient
from trainer.history.records.server import RecordsServer

PIN = "80417263"


def at_home(folder, station="home"):
    return RecordsClient(Settings(data_dir=folder, station=station))


def join(folder, name="Sam", **more):
    return at_home(folder).ask(asked.Join(joining=asked.Joining(name=name, **more)), asked.RiderResponse)


def guess(server, pin, ask_id):
    return server.answer(
        "bike-1", RecordsRequest(id=str(ask_id), kind="admit", body={"rider": "Sam", "pin": pin})
    ).error


def test_a_locked_history_takes_the_ticket_that_its_pin_earned_at_that_station(tmp_path):
    join(tmp_path, pin=PIN)
    session = record(tmp_path)
    here, there = at_home(tmp_path, "bike-1"), at_home(tmp_path, "bike-2")
    admitted = here.admit("sam", PIN)
    ticket = admitted.ticket
    assert here.ask(asked.ListSessions(**admitted.credentials, skip=0), asked.Sessions).total == 1
    for records, shown in ((here, None), (here, "é"), (there, ticket)):
        who = {"identity": admitted.member.identity, "ticket": shown}
        for question in (
            asked.LookUp(rider="Sam"),
            asked.ReadMember(**who, with_history=False),
            asked.ListSessions(**who, skip=0),
            asked.ReadTrends(**who),
            asked.ReadRatingsTrend(**who, group="head/match/"),
            asked.ReadRide(**who, session=session, skip=0),
            asked.Change(**who, changes=asked.Changes(pin=None)),
        ):
            with pytest.raises(asked.LockedError):
                records.ask(question, asked.RiderResponse)
    assert PIN.encode() not in every_byte(tmp_path)


def test_guesses_run_out_across_restarts_until_time_passes_or_staff_unlock(tmp_path):
    join(tmp_path, pin=PIN)
    server = RecordsServer(tmp_path, lambda: 1000)
    for attempt in range(FREE_GUESSES):
        assert guess(server, "0000", attempt) == guess(server, "0000", attempt) == "That PIN is wrong."
    assert "Try again in 1 min" in guess(RecordsServer(tmp_path, lambda: 1001), PIN, "right")
    later = RecordsServer(tmp_path, lambda: 1000 + FIRST_WAIT_S)
    assert guess(later, "0000", "again") == "That PIN is wrong."
    assert "Try again in 2 min" in guess(later, PIN, "right")
    assert CliRunner().invoke(app, ["unlock", "sam", "--data-dir", str(tmp_path)]).exit_code == 0
    assert guess(later, None, "unlocked") is None


def test_a_pin_changes_only_for_whoever_gives_the_present_one(tmp_path):
    records, sam = at_home(tmp_path), join(tmp_path, pin=PIN)

    def change(**changes):
        return records.ask(
            asked.Change(**sam.credentials, changes=asked.Changes(**changes)), asked.RiderResponse
        )

    for changes in ({"pin": "1234"}, {"pin": None}, {"pin": "1234", "current_pin": "0000", "ftp_w": 400}):
        with pytest.raises(UserError, match="PIN"):
            change(**changes)
    assert records.admit("Sam", PIN).member == sam.member
    assert not change(pin=None, current_pin=PIN).member.locked


def test_in_a_gym_nobody_joins_without_a_pin_or_takes_theirs_off(tmp_path):
    records = at_home(tmp_path / "bike")
    Link(records, "home", tmp_path)
    records.on_kiosk(True)
    with pytest.raises(UserError, match="has a PIN"):
        records.ask(asked.Join(joining=asked.Joining(name="Sam")), asked.RiderResponse)
    sam = records.ask(asked.Join(joining=asked.Joining(name="Sam", pin=PIN)), asked.RiderResponse)
    with pytest.raises(UserError, match="has a PIN"):
        records.ask(
            asked.Change(**sam.credentials, changes=asked.Changes(pin=None, current_pin=PIN)),
            asked.RiderResponse,
        )


def test_the_staff_can_give_a_rider_a_pin(tmp_path):
    join(tmp_path)
    done = CliRunner().invoke(app, ["lock", "sam", "--data-dir", str(tmp_path)], input=f"{PIN}\n{PIN}\n")
    assert (done.exit_code, PIN in done.output) == (0, False)
    assert at_home(tmp_path).admit("Sam", PIN).member.locked


@pytest.mark.parametrize("name", ["<b>Sam</b>", "a/b", "+", "#", "=1+1", "Zoë", "'; DROP TABLE riders"])
def test_a_name_stays_text(tmp_path, name):
    join(tmp_path, name)
    assert at_home(tmp_path).admit(name, None).member.profile.name == name


@pytest.mark.parametrize(
    ("joining", "reason"),
    [
        ({"name": " GUEST "}, "nothing is stored"),
        ({"name": "sam"}, "taken"),
        ({"name": "a\x1b[2J"}, "control"),
        ({"name": ""}, "1 to 60"),
        ({"name": "Jo", "pin": "12"}, "4 to 12 digits"),
        ({"name": "Jo", "load_cap_w": 5}, "30 to 2000"),
    ],
)
def test_a_refused_join_gives_the_reason_and_stores_nothing(tmp_path, joining, reason):
    join(tmp_path)
    with pytest.raises(UserError, match=reason):
        join(tmp_path, **joining)
    assert len(at_home(tmp_path).ask(asked.ListRiders(skip=0), asked.Riders).riders) == 1


def test_a_version_1_file_serves_its_riders_unlocked_and_whole(tmp_path):
    run_sql(tmp_path, (Path(__file__).parents[1] / "database/version_1.sql").read_text(encoding="utf-8"))
    records = at_home(tmp_path)
    member = records.admit("zoë o'neil", None).member
    assert (member.profile.load_cap_w, member.locked, member.private) == (400, False, False)
    page = records.ask(asked.ReadRide(identity=member.identity, session="a1", skip=0), asked.RidePage)
    assert (len(page.samples), page.session.ratings.habits) == (32, [SCANNING])


def test_a_long_history_comes_in_pages_that_fit_the_broker(tmp_path):
    for day in range(22):
        record(tmp_path, at=MORNING + timedelta(days=day), title="🚲" * 1000)
    records = at_home(tmp_path / "bike")
    Link(records, "home", tmp_path)
    records.on_kiosk(True)
    days, who = [], records.find("Sam").credentials
    while page := records.ask(asked.ListSessions(**who, skip=len(days)), asked.Sessions).sessions:
        days += [(session.started_at - MORNING).days for session in page]
    assert days == list(reversed(range(22)))


def test_any_ask_gets_an_answer_that_does_not_quote_it(tmp_path, caplog):
    chance, server = random.Random(8), RecordsServer(tmp_path)
    kinds = [
        "riders",
        "join",
        "admit",
        "look_up",
        "member",
        "change",
        "comfort",
        "sessions",
        "ride",
        "hand_over",
        "?",
    ]
    fields = [
        "rider",
        "identity",
        "with_history",
        "pin",
        "skip",
        "joining",
        "changes",
        "session",
        "digest",
        "letters",
        "offset",
        "piece",
    ]
    for number in range(200):
        values = [PIN, "a" * 32, 0, 1, -1, 2**70, None, [], {"pin": PIN}]
        body = {field: chance.choice(values) for field in fields}
        answer = server.answer("bike-1", RecordsRequest(id=str(number), kind=chance.choice(kinds), body=body))
        assert answer.id == str(number)
        assert PIN not in answer.model_dump_json()
    assert not caplog.records
