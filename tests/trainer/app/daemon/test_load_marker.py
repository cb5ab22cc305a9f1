import threading
from pathlib import Path

from tests.rigs.waiting import until
from trainer.app.daemon.load_marker import LoadMarker


async def test_noting_a_load_does_not_wait_for_the_disk_and_the_last_word_counts(tmp_path, monkeypatch):
    marker, touch = LoadMarker(tmp_path, "home"), Path.touch
    is_stalled, goes_on, is_written = threading.Event(), threading.Event(), threading.Event()

    def stall(path):
        is_stalled.set()
        assert goes_on.wait(5)
        touch(path)
        is_written.set()

    monkeypatch.setattr(Path, "touch", stall)
    marker.note(True)
    await until(is_stalled.is_set)
    marker.note(False)
    goes_on.set()
    await until(lambda: is_written.is_set() and not marker.is_set())


async def test_a_marker_that_could_not_be_written_is_written_once_it_can_be(tmp_path, caplog):
    (in_the_way := tmp_path / "data").touch()
    marker = LoadMarker(in_the_way, "home", retry_s=0.01)
    marker.note(True)
    await until(lambda: "Cannot write" in caplog.text)
    in_the_way.unlink()
    await until(marker.is_set)
    assert len(caplog.records) == 1
