"""Sessions reach the kiosk whole and once, whatever the link and either end get up to."""

import asyncio
import random

import pytest

from devices.bike.interface import BikeReading
from profiles.settings import Settings
from tests.rigs.game_files import random_game
from tests.rigs.gym import Link
from tests.rigs.history import REPORT, look_up_rider, record, sessions, start, steady, stored
from tests.rigs.riders import join, rider_command
from tests.rigs.waiting import until
from trainer.bus.messages.records import RecordsResponse
from trainer.history.database.database import FILE_NAME, open_database
from trainer.history.database.delete import erase_sessions
from trainer.history.database.reports import read_report
from trainer.history.records import kiosk_sync, upload_queue
from trainer.history.records.client import RecordsClient
from trainer.history.records.kiosk_sync import KioskSync
from trainer.history.records.server import RecordsServer
from trainer.review.library.library import Library
from trainer.review.library.owners import Owner


@pytest.fixture
def kiosk(tmp_path):
    return tmp_path / "kiosk"


def in_gym(folder, kiosk, station="home", is_up=True):
    records = RecordsClient(Settings(data_dir=folder, station=station, broker="mqtt://127.0.0.1:1"))
    link = Link(records, station, kiosk)
    records.on_kiosk(is_up)
    return records, link


def uneven(seconds):
    chance = random.Random(1)
    return [(at + 1, BikeReading(chance.randrange(400), 80.5, 140), 180, 0) for at in range(seconds)]


@pytest.mark.parametrize("seed", range(4))
def test_it_arrives_whole_and_once_over_a_bad_link_and_through_restarts(tmp_path, kiosk, seed, monkeypatch):
    monkeypatch.setattr(upload_queue, "CHUNK_CHARACTERS", 500)
    chance = random.Random(seed)
    records, link = in_gym(tmp_path, kiosk)
    session = record(records.upload_queue.folder, uneven(300), report=REPORT)
    ridden = stored(records.upload_queue.folder)

    def fate(_):
        if chance.random() < 0.03:
            link.server = RecordsServer(kiosk)
        return chance.choice([0, 1, 1, 2])

    for _ in range(50):
        records, link = in_gym(tmp_path, kiosk)
        link.fate = fate
        records.upload()
        if not sessions(records.upload_queue.folder):
            break
    assert (sessions(records.upload_queue.folder), len(sessions(kiosk)), stored(kiosk)) == ([], 1, ridden)
    with open_database(kiosk) as database:
        assert read_report(database, session) == REPORT
    assert look_up_rider(records.upload_queue.folder, "Sam") is None


def test_three_hours_go_in_messages_that_fit(tmp_path, kiosk):
    records, link = in_gym(tmp_path, kiosk)
    record(records.upload_queue.folder, uneven(10_800))
    records.upload()
    assert len(link.carried) > 2
    assert len(stored(kiosk)[1]) == 10_800


def test_it_is_held_until_the_kiosk_is_back_and_its_store_works(tmp_path, kiosk):
    records, _ = in_gym(tmp_path, kiosk, is_up=False)
    record(records.upload_queue.folder)
    records.upload()
    assert RecordsClient(Settings(data_dir=tmp_path, broker="mqtt://127.0.0.1:1")).in_gym
    assert not RecordsClient(Settings(data_dir=tmp_path)).in_gym
    (kiosk / FILE_NAME).mkdir(parents=True)
    records.on_kiosk(True)
    records.upload()
    assert "has not reached the kiosk" in records.devices()["kiosk"].problem
    (kiosk / FILE_NAME).rmdir()
    records.upload()
    assert (len(sessions(kiosk)), records.devices()["kiosk"].problem) == (1, None)


def test_a_session_deleted_at_the_kiosk_does_not_come_back_when_sent_again(tmp_path, kiosk):
    records, link = in_gym(tmp_path, kiosk)
    record(records.upload_queue.folder)
    link.fate = lambda message: 0 if isinstance(message, RecordsResponse) else 1
    records.upload()
    assert len(sessions(records.upload_queue.folder)) == len(sessions(kiosk)) == 1
    with open_database(kiosk) as database:
        erase_sessions(database, sessions(kiosk))
    link.fate = lambda _: 1
    records.upload()
    assert sessions(records.upload_queue.folder) == sessions(kiosk) == []


def test_a_station_cannot_replace_anothers_session_and_its_others_still_go(tmp_path, kiosk):
    taken = record(kiosk, rider="Jo")
    records, _ = in_gym(tmp_path, kiosk, "bike-2")
    record(records.upload_queue.folder, session_id=taken, station="bike-2")
    record(records.upload_queue.folder, station="bike-3")
    own = record(records.upload_queue.folder, station="bike-2")
    records.upload()
    assert {each.id: each.rider for each in sessions(kiosk)} == {taken: "Jo", own: "Sam"}
    assert len(sessions(records.upload_queue.folder)) == 2
    assert "another station's" in records.devices()["kiosk"].problem


@pytest.mark.parametrize("is_shared", [False, True])
def test_what_a_lone_station_had_stored_stays(tmp_path, kiosk, is_shared):
    kiosk = tmp_path if is_shared else kiosk
    earlier = record(tmp_path)
    records, _ = in_gym(tmp_path, kiosk)
    later = record(records.upload_queue.folder)
    records.upload()
    assert earlier in [each.id for each in sessions(tmp_path)]
    assert [each.id for each in sessions(kiosk)] == ([later, earlier] if is_shared else [later])


def test_a_ride_goes_only_once_it_is_over_and_brings_its_new_ftp(tmp_path, kiosk):
    record(kiosk)
    records, _ = in_gym(tmp_path, kiosk)
    recorder, begun = records.upload_queue.recorder, start()
    recorder.begin(begun, 0)
    recorder.sample(*steady(1)[0])
    recorder.set_ftp(begun.rider, 263)
    asyncio.run(until(lambda: records.upload_queue.measured_ftp_w(begun.identity)))
    records.upload()
    assert (len(sessions(kiosk)), records.find("Sam").member.profile.ftp_w) == (1, 263)
    recorder.close()
    records.upload()
    assert (stored(kiosk, begun.id)[0].state, look_up_rider(kiosk, "Sam").ftp_w) == ("interrupted", 263)


class KioskBus:
    def __init__(self, server):
        self._server = server

    def subscribe(self, _topic, handler):
        self._on_response = handler

    station = "bike-1"

    def subscribe_route(self, route, handler):
        self.on_seat = handler

    def subscribe_loss(self, handler):
        pass

    def subscribe_kiosk(self, handler):
        self.tell = handler

    def publish(self, _topic, ask):
        self._on_response(self._server.answer("home", ask).model_dump_json().encode())


async def test_it_uploads_when_the_kiosk_returns_as_sessions_end_and_at_exit(tmp_path, kiosk):
    records, bus = RecordsClient(Settings(data_dir=tmp_path)), KioskBus(RecordsServer(kiosk))
    recorder = records.upload_queue.recorder
    record(records.upload_queue.folder)
    async with KioskSync(records, bus):
        bus.tell(False)
        bus.tell(True)
        await until(lambda: len(sessions(kiosk)) == 1)
        recorder.begin(start(), 0)
        recorder.finish()
        await until(lambda: len(sessions(kiosk)) == 2)
        recorder.begin(start(), 0)
        recorder.finish()
    assert len(sessions(kiosk)) == 3


async def test_at_home_a_game_stored_just_after_its_rider_was_deleted_goes_too(tmp_path, monkeypatch):
    monkeypatch.setattr(kiosk_sync, "CATCH_UP_EVERY_S", 0.02)
    sam, kim = (Owner(kind="rider", id=join(tmp_path, name=name).member.identity) for name in ("Sam", "Kim"))
    library = Library(tmp_path)
    kept = library.add(random_game(frames=2), kim)
    async with KioskSync(RecordsClient(Settings(data_dir=tmp_path)), KioskBus(None)):
        rider_command(tmp_path, "delete", "Sam", "--yes")
        for _ in range(2):  # at the start, and later
            library.add(random_game(frames=2), sam)
            await until(lambda: [game.id for game in library.list()] == [kept])


async def test_a_damaged_note_of_whose_a_game_is_holds_up_no_session(tmp_path, kiosk, caplog):
    (notes := tmp_path / "game-owners").mkdir()
    (notes / "note").write_text('{"v": 2, "kind": "rider", "id": "?"}')
    records, bus = RecordsClient(Settings(data_dir=tmp_path)), KioskBus(RecordsServer(kiosk))
    async with KioskSync(records, bus):
        bus.tell(True)
        await until(lambda: "catch up" in caplog.text)
        records.upload_queue.recorder.begin(start(), 0)
        records.upload_queue.recorder.finish()
    assert len(sessions(kiosk)) == 1
