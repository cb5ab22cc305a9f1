"""Sessions reach the kiosk though either end's store is damaged, or has gone."""

from contextlib import closing

import pytest

from profiles.settings import Settings
from tests.rigs.damage import zero_root
from tests.rigs.history import sessions, start, steady, store, stored
from tests.rigs.waiting import until
from tests.trainer.history.database.test_ride_recorder import feed, locked
from tests.trainer.history.records.test_upload import in_gym
from trainer.history.database.database import FILE_NAME
from trainer.history.database.ride_recorder import RideRecorder
from trainer.station.reporting.history_writer import HistoryWriter


@pytest.mark.parametrize("name", ["riders", "sessions", "samples", "receipts", "sessions_in_order"])
@pytest.mark.parametrize("is_the_kiosks", [False, True])
def test_damage_at_either_end_holds_up_no_session(tmp_path, name, is_the_kiosks):
    kiosk = tmp_path / "kiosk"
    records, _ = in_gym(tmp_path, kiosk)
    held = records.upload_queue.folder
    ridden = [store(kiosk, rider="Kim"), store(held), store(held)]
    zero_root(kiosk if is_the_kiosks else held, name)
    records.upload()
    assert records.upload_queue.error is None
    assert [session.id for session in reversed(sessions(kiosk))] == ridden
    assert not any(b"Sam" in path.read_bytes() for path in held.rglob("*") if path.is_file())


async def test_a_ride_reaches_the_kiosk_whole_though_its_store_was_deleted_and_the_status_says_so(tmp_path):
    records, _ = in_gym(tmp_path, tmp_path / "kiosk")
    held, recorder = records.upload_queue.folder, records.upload_queue.recorder
    recorder.begin(start(), 0)
    feed(recorder, steady(5))
    await until(lambda: [each.summary.ride_s for each in sessions(held)] == [5])
    (held / FILE_NAME).unlink()
    feed(recorder, steady(5, 5))
    recorder.finish()
    recorder.close()
    store = HistoryWriter(recorder, records, Settings()).devices()["store"]
    assert "moved, emptied or replaced" in store.problem
    records.upload()
    assert len(stored(tmp_path / "kiosk")[1]) == 10


async def test_a_ride_that_was_kept_apart_reaches_the_kiosk_whole(tmp_path):
    records, _ = in_gym(tmp_path, tmp_path / "kiosk")
    held = records.upload_queue.folder
    with closing(RideRecorder(held, retry_s=0.02)) as recorder:
        recorder.begin(start(), 0)
        feed(recorder, steady(5))
        await until(lambda: [each.summary.ride_s for each in sessions(held)] == [5])
        with locked(held):
            feed(recorder, steady(5, 5))
            recorder.close()
    records.upload()
    assert len(stored(tmp_path / "kiosk")[1]) == 10
    assert (sessions(held), list(held.glob("set-aside/*"))) == ([], [])
