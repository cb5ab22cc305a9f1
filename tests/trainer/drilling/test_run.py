"""What must hold for every drill, with the manual's example among them."""

import math
import random
import runpy
import subprocess
import sys

import pytest

from profiles.match import HumanSetup
from profiles.names import LevelName
from sim import compiler
from sim.codes import TICKS_PER_S, Request
from sim.inputs import EngineInput
from tests.rigs.drills import StandsStill, play_reps, success_rate
from tests.rigs.manual_drill import BEHAVIOUR_SOURCE, ThroughBall
from tests.studies.drills import measure
from trainer.bot.pupils.pupil import Intent, Pupil
from trainer.drilling.difficulty import AIM, HARDEST, adapted, hardness_of, in_words, level_at
from trainer.drilling.drill import Luck, Role, SetUp
from trainer.drilling.laying_out import lay_out, pitch_for
from trainer.drilling.play import YOU
from trainer.drilling.reps import CUE_TICKS
from trainer.drilling.run import Run
from trainer.drilling.stage import Stage
from trainer.drilling.steps import chase_back, keep_ball
from trainer.modes.registry import DRILLS

pytestmark = pytest.mark.engine
every_drill = pytest.mark.parametrize(
    "drill", [ThroughBall, *(mode.drill for mode in DRILLS.values())], ids=lambda drill: drill.name
)


class RunsOn(Pupil):
    def decide(self):
        ball = self.seen.ball
        return (
            Intent()
            if ball.owner is not None
            else self.go_to(ball.x + ball.vx, ball.y + ball.vy, sprint=True)
        )


def any_inputs(chance):
    sticks = (chance.randint(-70, 70) for _ in range(4))
    request = chance.choice([*Request, *[Request.NONE] * 5])
    return EngineInput(
        *sticks, chance.randint(-180, 180), chance.random() < 0.5, request, chance.randint(0, 200)
    )


def places(run):
    return [(player.x, player.y) for player in run.snapshot().players]


def play_on(run, until, inputs=EngineInput()):  # noqa: B008
    while run.stage is not until:
        run.step(inputs, CUE_TICKS)


def lay_outs(drill, seed, count):
    run, seen = Run(drill, seed, 0.5, HumanSetup()), []
    for _ in range(count):
        play_on(run, Stage.WAITING)
        seen.append(tuple(places(run)))
        play_on(run, Stage.JUDGED)
    return seen, [rep.mirrored for rep in run.reps]


@every_drill
def test_reps_are_seeded_and_varied_and_each_pair_has_both_sides(drill):
    seen, mirrored = lay_outs(drill, 1, 6)
    assert len(set(seen)) == 6
    assert all(first != second for first, second in zip(mirrored[::2], mirrored[1::2], strict=True))
    assert lay_outs(drill, 1, 2)[0] == seen[:2] != lay_outs(drill, 2, 2)[0]


@every_drill
def test_a_mirrored_rep_is_laid_out_exactly_opposite(drill):
    run, level, sides = Run(drill, 1, 0.5, HumanSetup()), level_at(0.5), []
    for side in (1, -1):
        m = pitch_for(drill, run.setup, level)
        lay_out(m, run.ids, drill(Luck(7), level, 0.5).set_up(), side)
        sides.append([(each.x, each.y * side) for each in (m.ball.flight, *m.players[: m.player_count])])
    assert sides[0] == sides[1]


@every_drill
@pytest.mark.parametrize("outrider", [False, True])
def test_every_rep_ends_under_any_inputs_and_resets_within_two_seconds(drill, outrider):
    chance, run = random.Random(3), Run(drill, 3, 0.5, HumanSetup(outrider=outrider), adapts=True)
    for number in range(1, 7):
        for _ in range(round((drill.limit_s + 1) * 5)):
            if len(run.reps) < number:
                run.step(any_inputs(chance), TICKS_PER_S // 5)
        assert len(run.reps) == number
        assert run.reps[-1].verdict.reason
        play_on(run, Stage.WAITING, any_inputs(chance))
        assert run.state.tick - run.reps[-1].end_tick <= 2 * TICKS_PER_S


@every_drill
@pytest.mark.parametrize("outrider", [False, True])
def test_a_long_rest_moves_and_tires_nobody(drill, outrider):
    for seed in range(4):
        run = Run(drill, seed, 1.0, HumanSetup(outrider=outrider), wait_ticks=lambda _: 45 * TICKS_PER_S)
        before = run.snapshot()
        events = run.step(
            EngineInput(100, 0, sprint=True, request=Request.SHOOT, effort_pct=130), 44 * TICKS_PER_S
        )
        after = run.snapshot()
        assert (events, after.ball.owner) == ([], before.ball.owner)
        for was, now in zip(before.players, after.players, strict=True):
            assert now.burst >= was.burst - 1
            assert was.number == 1 or math.dist((was.x, was.y), (now.x, now.y)) < 0.3


@every_drill
def test_the_grouping_of_ticks_makes_no_difference(drill):
    chance = random.Random(5)
    grouped, single = (Run(drill, 5, 0.5, HumanSetup(), adapts=True) for _ in range(2))
    while len(grouped.reps) < 2:
        inputs, ticks = any_inputs(chance), chance.randint(1, 50)
        assert grouped.step(inputs, ticks) == [event for _ in range(ticks) for event in single.step(inputs)]
    assert (grouped.state_hash, grouped.reps) == (single.state_hash, single.reps)


@pytest.mark.parametrize("even_at", [0.2, 0.6, 1.0])
def test_adapting_settles_where_seven_in_ten_are_won(even_at):
    chance, hardness, wins = random.Random(1), hardness_of(LevelName.AMATEUR), []
    for _ in range(300):
        wins.append(chance.random() < 1 / (1 + math.exp(5 * (hardness - even_at))))
        hardness = adapted(hardness, wins[-1])
    assert sum(wins[30:]) / 270 == pytest.approx(AIM, abs=0.03)


def test_only_an_adapting_run_changes_its_difficulty():
    fixed, adapting = (play_reps(ThroughBall, StandsStill, "amateur", 3, adapts=on) for on in (False, True))
    assert in_words(fixed.hardness) == "amateur"
    assert in_words(adapting.hardness) == "above recreational"
    assert in_words(HARDEST) == "above pro"


def test_the_manuals_drill_is_won_by_running_on_to_the_ball():
    assert success_rate(play_reps(ThroughBall, RunsOn, "recreational", 50)) >= 0.6
    assert success_rate(play_reps(ThroughBall, StandsStill, "recreational", 10)) == 0


def test_a_carrier_keeps_the_ball_moving_while_a_beaten_man_chases_him():
    class Breakaway(ThroughBall):
        def set_up(self):
            roles = {YOU: Role((-30, 20)), "passer": Role((0, 0), [keep_ball()])}
            return SetUp("passer", roles | {"back": Role((-20, 0), [chase_back()])})

    run = Run(Breakaway, 1, 0.5, HumanSetup())
    run.step(ticks=3 * TICKS_PER_S)
    assert run.play.has_ball("passer")
    assert run.play["passer"].x > 5
    assert run.play["back"].x > -10


def test_the_manuals_behaviour_cuts_the_lane(tmp_path, monkeypatch):
    monkeypatch.setattr(compiler, "compiled", lambda function: function)
    (tmp_path / "lanes.py").write_text(BEHAVIOUR_SOURCE)
    play = Run(ThroughBall, 1, 0.5, HumanSetup()).play
    runpy.run_path(tmp_path / "lanes.py")["cut_the_lane"](play.match, play["back"], play.you, 6.0)
    halfway = ((play["passer"].x + play.you.x) / 2, (play["passer"].y + play.you.y) / 2)
    assert math.dist((play["back"].target_x, play["back"].target_y), halfway) < 1


def test_the_study_leaves_out_a_drill_that_has_no_pupil(capsys):
    measure(ThroughBall, reps=1)
    assert "Through Ball has no pupil" in capsys.readouterr().out


def test_finding_the_drills_does_not_load_the_engine():
    code = "import sys, trainer.station.station; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
