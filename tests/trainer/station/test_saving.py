import json
import math
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from devices.headset.simulated import SimulatedHeadset
from sim.codes import DT
from tests.rigs.station import StationRig, pedalled
from trainer.review.library.library import Library
from trainer.review.replay.differences import frame_differences
from trainer.review.replay.verifying import verify_game
from trainer.station import game_saver

RUNNING = {"move": {"forward": 1, "left": 0.3}, "look_deg": 60}


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path)


@pytest.fixture
def rig(tmp_path):
    rig = StationRig(data_dir=tmp_path)
    rig.command("start")
    rig.play(0.5, RUNNING)
    return rig


def test_the_file_holds_the_frames_that_were_published_and_verifies(tmp_path, library):
    rig = StationRig(headset=SimulatedHeadset(), data_dir=tmp_path, minutes=0.1)
    rig.play(DT)  # frames go out every other tick, and now on those that the film keeps
    rig.command("start")
    rig.play_until(lambda: rig.station.phase == "finished", 20)
    reply = rig.command("save", name=" My \n game ")
    game, live = library.open(reply.game), {frame.tick: frame for frame in rig.sent["frame"]}
    assert (game.about.name, game.about.last_tick, game.story.ratings.final) == ("My game", max(live), True)
    assert len(game.frame_table) >= 30
    for saved in map(game.frame_table.frame, range(len(game.frame_table))):
        shown = live[saved.tick]
        assert frame_differences(game.frame_table.cast, saved, shown) == []
        for was, now in zip(saved.players, shown.players, strict=True):
            assert (was.move, was.in_focus) == (now.move, now.in_focus)
            assert abs(math.remainder(was.hips_deg - now.hips_deg, 360)) <= 0.5001
    assert [event for event in game.story.events if event.kind != "touch"] == rig.sent["event"]
    assert verify_game(game).match
    assert rig.newest("session").saved_as == reply.game


def test_nothing_is_saved_unasked(tmp_path, library):
    rig = StationRig(data_dir=tmp_path, duration=0.5)
    rig.play_until(lambda: rig.station.is_done, 1)
    rig.close()
    assert not library.folder.exists()


def test_there_is_nothing_to_save_before_the_first_game():
    assert StationRig().command("save").code == "not_started"


def test_the_game_so_far_verifies_and_can_be_saved_again_when_there_is_more(rig, library):
    playing = rig.command("save").game
    rig.play(0.3, RUNNING)
    rig.command("pause")
    paused = rig.command("save").game
    assert rig.newest("session").saved_as == paused != playing
    rig.command("resume")
    assert rig.newest("session").saved_as is None
    for game in map(library.open, (playing, paused)):
        assert game.about.name == "Match 8v8 amateur, 0-0"
        assert verify_game(game).match


def test_the_same_game_is_one_file_until_that_is_deleted(rig, library):
    rig.command("stop")
    rig.disk.is_stuck = True
    rig.command("save")
    rig.command("save")
    rig.disk.is_stuck = False
    rig.disk.catch_up()
    rig.command("save", name="Kept")
    [entry] = library.list()
    assert [reply.game for reply in rig.sent["reply"][-3:]] == [entry.id] * 3
    assert entry.about.name == "Kept"
    library.delete(entry.id)
    assert [rig.command("save").game] == [entry.id for entry in library.list()]


def test_a_game_that_is_deleted_no_longer_counts_as_saved(rig, library):
    rig.command("stop")
    for _ in range(2):
        game_id = rig.command("save").game
        rig.play(1)
        assert rig.newest("session").saved_as == game_id
        library.delete(game_id)
        rig.play(1)
        assert rig.newest("session").saved_as is None


def test_a_save_whose_owner_cannot_be_written_fails_and_says_so(rig, library, tmp_path):
    (tmp_path / "game-owners").write_text("in the way")
    assert rig.command("save").code == "not_saved"
    assert library.list() == []


def test_a_slow_disk_holds_up_only_the_reply(rig, library):
    rig.disk.is_stuck = True
    for _ in range(2):  # the broker delivers it twice
        rig.station.on_command(json.dumps({"id": "s", "action": "save"}).encode())
    assert rig.command("pause").id != "s"
    rig.play(2 * DT)
    assert rig.station.phase == "paused"
    assert not [reply for reply in rig.sent["reply"] if reply.id == "s"]
    rig.disk.catch_up()
    rig.play(DT)
    assert (rig.newest("reply").id, [rig.newest("reply").game]) == ("s", [each.id for each in library.list()])


def test_only_so_many_saves_wait(rig):
    rig.disk.is_stuck = True
    replies = [rig.command("save") for _ in range(game_saver.MAX_SAVES + 1)]
    assert replies[-1].code == "busy"


def test_a_failure_is_explained_and_the_game_can_still_be_saved(rig, library):
    rig.command("stop")
    assert rig.command("save", name="  ").code == "invalid"
    library.folder.write_text("in the way")
    assert rig.command("save").code == "not_saved"
    assert rig.newest("session").saved_as is None
    library.folder.unlink()
    assert rig.command("save").ok


def test_a_save_in_progress_outlives_the_station(tmp_path, library, monkeypatch):
    monkeypatch.setattr(game_saver, "PATIENCE_AT_EXIT_S", 0)
    (rig, bike), busy = pedalled(data_dir=tmp_path), threading.Event()
    rig.command("start")
    with ThreadPoolExecutor(1) as disk:
        disk.submit(busy.wait, 10)
        rig.disk.submit = disk.submit
        rig.command("save")
        rig.close()
        busy.set()
    assert (bike.load, rig.newest("reply").code) == (None, "shutting_down")
    [entry] = library.list()
    assert verify_game(library.open(entry.id)).match
