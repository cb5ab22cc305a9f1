"""What a release offered to programs is still there, and its manual's examples run unchanged."""

import json
import math
import runpy
from pathlib import Path

import pytest

from profiles.match import HumanSetup
from sim import compiler
from sim.inputs import EngineInput
from tests.compatibility.surface import surface
from trainer.body.gltf import footballer_glb
from trainer.drilling.play import YOU
from trainer.drilling.run import Run

HERE = Path(__file__).parent


@pytest.mark.parametrize("kind", ["commands", "settings", "topics", "python"])
def test_nothing_that_the_first_release_offered_has_gone(kind):
    released = json.loads((HERE / "release_0_1.json").read_text())[kind]
    assert set(released) - set(surface()[kind]) == set()


def test_the_footballer_is_built_by_the_name_that_it_was():
    assert footballer_glb().startswith(b"glTF")


@pytest.mark.engine
def test_the_first_releases_drill_and_behaviour_run_unchanged(monkeypatch):
    drill = runpy.run_path(HERE / "release_0_1_drill.txt")["ThroughBall"]
    run = Run(drill, 1, 0.5, HumanSetup(outrider=True))
    while not run.reps:
        run.step(EngineInput(effort_pct=120), 6)
    assert run.reps[0].verdict.reason in ("Got there first", "Set off too late", "Let it run away")

    monkeypatch.setattr(compiler, "compiled", lambda function: function)
    play = Run(drill, 1, 0.5, HumanSetup()).play
    cut_the_lane = runpy.run_path(HERE / "release_0_1_behaviour.txt")["cut_the_lane"]
    cut_the_lane(play.match, play["back"], play[YOU], 6.0)
    halfway = ((play["passer"].x + play.you.x) / 2, (play["passer"].y + play.you.y) / 2)
    assert math.dist((play["back"].target_x, play["back"].target_y), halfway) < 1
