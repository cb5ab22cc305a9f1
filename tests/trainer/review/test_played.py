"""Games that the bot plays through the simulated headset, saved by the station itself."""

import os
import subprocess
import sys

import pytest

from devices.headset.simulated import SimulatedHeadset
from tests.rigs.station import StationRig
from trainer.review.library.library import Library
from trainer.review.replay.verifying import verify_game

pytestmark = pytest.mark.engine


def started(data_dir, **settings):
    rig = StationRig(headset=SimulatedHeadset(), data_dir=data_dir, **settings)
    assert rig.command("start").ok
    return rig


def test_a_game_saved_between_two_frames_verifies_and_so_does_the_rest_of_it(tmp_path):
    rig = started(tmp_path, team="away", position="left-wing", foot="left")
    for seconds in (4.05, 2):
        rig.play(seconds)
        game = Library(tmp_path).open(rig.command("save").game)
        assert game.about.last_tick % 12
        assert verify_game(game).match
    rig.close()


@pytest.mark.slow
def test_a_whole_game_verifies_in_another_process_on_a_generic_processor(tmp_path):
    rig = started(tmp_path, format="11v11", minutes=2)
    rig.play_until(lambda: rig.newest("session").phase == "finished", limit_s=150)  # questions stop the clock
    path = Library(tmp_path).path(rig.command("save").game)
    rig.close()
    assert len(set(Library(tmp_path).open(path.stem).input_log)) > 100  # the bot did play
    assert path.stat().st_size <= 110_000

    command = [sys.executable, "-c", "from trainer.app.cli import main; main()", "review", "verify", path]
    done = subprocess.run(
        command, env=os.environ | {"NUMBA_CPU_NAME": "generic"}, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout[:21]) == (0, "Match: all 601 frames"), done.stdout + done.stderr
