import asyncio

import pytest

from profiles.settings import Settings
from trainer.app.desktop import page_note
from trainer.app.desktop.page_note import PageNote
from trainer.errors import UserError

PAGE = "http://127.0.0.1:8123/"


@pytest.fixture
def note(tmp_path, monkeypatch):
    monkeypatch.setattr(page_note, "LOOK_EVERY_S", 0.01)
    return lambda **settings: PageNote(Settings(**{"data_dir": tmp_path, "open": True} | settings))


async def waiting(note):
    claim = asyncio.create_task(asyncio.to_thread(note.claim))
    assert not (await asyncio.wait([claim], timeout=0.1))[0]
    return claim


async def test_a_second_launch_waits_for_the_first_ones_page(note):
    with note(open=False) as first, note() as second:
        assert first.claim() is None
        claim = await waiting(second)
        first.publish(PAGE)
        assert await claim == PAGE


async def test_a_launch_while_the_station_quits_takes_its_place(note):
    with note() as second:
        with note() as first:
            first.claim()
            first.publish(PAGE)
            first.withdraw()
            claim = await waiting(second)
        assert await claim is None


def test_the_note_of_a_killed_station_is_not_believed(note, tmp_path, monkeypatch):
    monkeypatch.setattr(page_note, "PATIENCE_S", 0)
    (tmp_path / "running").mkdir()
    (tmp_path / "running/home.json").write_text(f'{{"version": 1, "page": "{PAGE}"}}')
    with note() as first, note() as second:
        assert first.claim() is None
        with pytest.raises(UserError, match="running, but has no page"):
            second.claim()


@pytest.mark.parametrize("other", [{"open": False}, {"simulate": True}, {"station": "shed"}])
def test_any_other_run_goes_ahead_and_leaves_the_note_alone(note, other):
    with note() as first:
        first.claim()
        first.publish(PAGE)
        with note(**other) as second:
            assert second.claim() is None
            second.publish("http://127.0.0.1:9/")
        assert note().claim() == PAGE


def test_a_data_folder_that_cannot_be_made_stops_nothing(note, tmp_path):
    (tmp_path / "file").touch()
    with note(data_dir=tmp_path / "file/data") as only:
        assert only.claim() is None
        only.publish(PAGE)
