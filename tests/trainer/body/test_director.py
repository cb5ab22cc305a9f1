"""The director, over real play and in staged moments."""

import subprocess
import sys
from itertools import groupby, product
from math import atan2, hypot, remainder, tau

import numpy as np
import pytest

from sim.codes import KICKS, Action, EventKind, Foot, Tell
from sim.view import Event, Skill
from tests.rigs.acting import AT_HIS_FEET, LOOSE_BALL, Solo
from tests.rigs.posing import frame_table, on_pitch
from trainer.body.focus import in_focus
from trainer.body.moves import MOVES
from trainer.body.skeleton import JOINT_INDEX

FEET = (Foot.LEFT, Foot.RIGHT)
HEADINGS = (0, 90, 180, -90)
IN_HANDS = AT_HIS_FEET._replace(in_hands=True)
HARD = {"start": (0.09, 0), "stop": (-0.09, 0), "cut_left": (0, 2), "cut_right": (0, -2)}
SHOWN_BY = {
    Action.NONE: ("stand", lambda solo: solo.do(Action.NONE)),
    Action.RECEIVE: ("receive", lambda solo: solo.meet(Skill.CONTROL, Foot.LEFT)),
    Action.PASS: ("pass", lambda solo: solo.meet(Skill.PASS, Foot.LEFT)),
    Action.SHOOT: ("shoot", lambda solo: solo.meet(Skill.STRIKE, Foot.LEFT)),
    Action.HEADER: ("header", lambda solo: solo.do(Action.HEADER, ticks=6)),
    Action.TACKLE: ("tackle", lambda solo: solo.do(Action.TACKLE)),
    Action.JOCKEY: ("jockey", lambda solo: solo.do(Action.JOCKEY)),
    Action.SHIELD: ("shield", lambda solo: solo.do(Action.SHIELD, AT_HIS_FEET)),
    Action.STUMBLE: ("stumble", lambda solo: solo.do(Action.STUMBLE)),
    Action.THROW: ("throw", lambda solo: solo.meet(Skill.THROW)),
    Action.KEEPER_SET: ("keeper_set", lambda solo: solo.do(Action.KEEPER_SET)),
    Action.DIVE: ("dive", lambda solo: solo.do(Action.DIVE)),
    Action.HOLD: ("hold", lambda solo: solo.do(Action.HOLD, IN_HANDS)),
    Action.FEINT: ("feint", lambda solo: solo.do(Action.FEINT, AT_HIS_FEET, ticks=18)),
}


@pytest.fixture(scope="module")
def match():
    return frame_table(seed=1, minutes=1.5, left_footers=True)


def rare_moments():
    for speed, heading in [(0, 0), *product([2], HEADINGS)]:
        for _, stage in SHOWN_BY.values():
            yield stage(Solo(speed, heading))
        for foot in FEET:
            yield from Solo(speed, heading).shoot(Skill.STRIKE, foot).values()
            yield Solo(speed, heading).meet(Skill.PASS, foot)
            yield Solo(speed, heading).meet(Skill.STRIKE, foot)
    for speed, foot, away_m, z in product((0, 2), FEET, (0.4, 0.8), (0, 0.4, 0.7, 1.2, 1.6, 2)):
        yield Solo(speed).meet(Skill.CONTROL, foot, away_m, z)
    for z in (0, 0.8, 1.4, 2):
        yield Solo().meet(Skill.CATCH, z=z)
    for y, z in product((-1, 1), (0.3, 1.8)):
        yield Solo().do(Action.DIVE, LOOSE_BALL._replace(x=4, y=y, z=z, vx=-20))
        yield Solo().do(Action.FEINT, AT_HIS_FEET._replace(y=y / 10), ticks=18)
    yield Solo().meet(Skill.THROW_IN)
    for speed, (gain, turn) in product((3, 4.6), HARD.values()):
        yield swerve(speed, gain, turn)


def swerve(speed, gain_mps, turn_deg):
    solo, motions = Solo(speed), []
    for tick in range(12):
        solo.travel(speed + tick * gain_mps, tick * turn_deg)
        motions += solo.play(1)
    return motions + solo.play(30)


def test_every_move_is_used_and_no_other(match):
    played = [motions for _, _, motions in match] + list(rare_moments())
    assert {motion.move for motions in played for motion in motions} == set(MOVES)
    assert all(0 <= motion.phase <= 1 for motions in played for motion in motions)


@pytest.mark.parametrize("action", Action)
def test_every_action_has_its_move(action):
    name, stage = SHOWN_BY[action]
    assert stage(Solo())[-1].move.startswith(name)


@pytest.mark.parametrize("heading", HEADINGS)
def test_every_tell_has_its_move_whichever_way_he_is_going(heading):
    shown = Solo(2, heading).shoot(Skill.STRIKE, Foot.RIGHT)
    for tell in set(Tell) - {Tell.NONE}:
        assert shown[tell][1].move.startswith(tell.name.lower())
    assert shown[Tell.BACKSWING][-1].move.startswith("shoot")


@pytest.mark.parametrize("name", HARD)
def test_a_hard_change_of_pace_or_line_shows_for_a_step_and_a_gentle_one_does_not(name):
    gain, turn = HARD[name]
    hard, gentle = ({motion.move for motion in swerve(3, gain * share, turn * share)} for share in (1, 0.4))
    assert {move.removesuffix("_fast") for move in hard} & set(HARD) == {name}
    assert not any(move.startswith(tuple(HARD)) for move in gentle)


def test_a_kick_is_wound_up_with_the_foot_that_strikes_it(match):
    kicks = [(i, e) for i, (_, events, _) in enumerate(match) for e in events if e.kind in KICKS and e.foot]
    assert {kick.foot for _, kick in kicks} == set(FEET)
    for i, kick in kicks:
        before, after = match[i - 6][2][kick.player], match[i + 6][2][kick.player]
        assert before.move == after.move
        assert before.move.endswith(kick.foot.name.lower())
        assert before.phase < MOVES[before.move].contact < after.phase


def test_a_touch_nobody_foresaw_is_still_played():
    solo = Solo()
    block = Event(EventKind.BLOCK, solo.tick + 1, 0, 0, None, 0.2, 0.8, Foot.NONE)
    assert solo.play(1, events=[block])[0][:2] == ("stretch_left", MOVES["stretch_left"].contact)


def test_nobody_glides_in_a_still_pose_or_is_wrung_at_the_waist(match):
    for snapshot, _, motions in match[::5]:
        for p, motion in zip(snapshot.players, motions, strict=True):
            move = MOVES[motion.move]
            assert move.stride_m or not move.loops or hypot(p.vx, p.vy) < 1.3
            assert abs(remainder(p.facing_rad - motion.hips_rad, tau)) < 1.31


@pytest.mark.parametrize("wobble", [((3.5, 0), (3.7, 0)), ((2, 50), (2, 60)), ((0.12, 0), (0.18, 0))])
def test_a_gait_does_not_flicker_at_its_limit(wobble):
    solo, moves = Solo(), []
    for travel in wobble * 10:
        solo.travel(*travel)
        moves += [motion.move for motion in solo.play(15)]
    assert len(list(groupby(moves))) <= 2


def test_a_scan_turns_the_head_to_where_he_looks(match):
    scans = [
        (p, motions[p.id])
        for snapshot, _, motions in match[::100]
        for p in snapshot.players
        if abs(remainder(p.gaze_rad - p.facing_rad, tau)) > 1.2 and MOVES[motions[p.id].move].loops
    ]
    assert len(scans) > 20
    for p, motion in scans:
        nose = on_pitch(p, motion)[0][JOINT_INDEX["head"]][:, 2]
        assert abs(remainder(atan2(nose[1], nose[0]) - p.gaze_rad, tau)) < 0.2


def test_following_every_twelfth_tick_shows_the_same_game(match):
    pairs = [
        (seldom, often)
        for (_, _, few), (_, _, many) in zip(frame_table(1, 1.5, 12, True), match[11::12], strict=False)
        for seldom, often in zip(few, many, strict=True)
    ]
    assert np.mean([seldom.move == often.move for seldom, often in pairs]) > 0.85
    acts = [(seldom, often) for seldom, often in pairs if not MOVES[often.move].loops]
    assert np.mean([not MOVES[seldom.move].loops for seldom, _ in acts]) > 0.85


def test_the_players_in_focus_are_the_few_round_the_ball(match):
    for snapshot, _, _ in match[::30]:
        focus, ball = in_focus(snapshot), snapshot.ball
        on_it = {ball.owner, ball.receiver} - {None}
        assert on_it <= focus
        assert len(focus) <= 6
        assert all(hypot(p.x - ball.x, p.y - ball.y) < 12 for p in snapshot.players if p.id in focus - on_it)


def test_the_director_does_not_load_the_engine():
    code = "import sys, trainer.body.director, trainer.body.focus; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
