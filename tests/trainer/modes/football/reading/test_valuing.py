import pytest

from sim.codes import AWAY, HOME, Behaviour, EventKind, Request
from sim.inputs import EngineInput
from sim.state import Kick
from tests.rigs.pitch import Situation, first
from trainer.modes.football.reading.valuing import Touch, judge_kick, judge_touch

TURNING = EngineInput(move_x=100)


def midfield():
    s = Situation("8v8", human=True, level="amateur")
    s.put(HOME, s.human.number, 0, 0)
    s.mates = [p for p in s.m.players[1:8] if p.id != s.human.id]
    for rival, place in zip(
        s.m.players[10:16], [(22, -9), (22, 0), (22, 9), (12, 14), (12, -14), (-22, 15)], strict=True
    ):
        s.put(AWAY, rival.number, *place)
    return s


def received(marker_at):
    s = midfield()
    passer = s.put(HOME, s.mates[0].number, -12, 0)
    s.put(AWAY, s.m.players[9].number, *marker_at)
    s.send_ball(passer, -1, 0, 6, 0, kick=Kick.GROUND_PASS)
    s.m.ball.receiver, s.human.part.behaviour = s.human.id, Behaviour.ATTACK_BALL
    while not first(s.game.step(), EventKind.RECEPTION):
        pass
    s.human.part.behaviour = Behaviour.FREE
    return Touch(s.game, "behind", passer.id)


def test_a_turn_into_a_marker_is_a_mistake_and_one_with_time_is_not():
    decision, mistake = judge_touch(received((1.5, 1))._replace(turn=TURNING))
    assert decision.credit < 0.5 < decision.credits["SET"]
    assert (mistake.marked, mistake.lesson) == (9, "Your marker is tight.")
    decision, mistake = judge_touch(received((14, 1))._replace(turn=TURNING))
    assert (decision.credit, mistake) == (1, None)


@pytest.mark.parametrize(("move_y", "is_good"), [(100, True), (-100, False)])
def test_a_pass_is_valued_against_the_others_that_were_on(move_y, is_good):
    s = midfield()
    free, _ = s.put(HOME, s.mates[0].number, 0, 14), s.put(HOME, s.mates[1].number, 0, -22)
    s.put(AWAY, s.m.players[9].number, 0, -15)
    s.put(AWAY, s.m.players[14].number, 1, -19)
    others = [s.put(HOME, mate.number, -7, y) for mate, y in zip(s.mates[2:4], (8, -6), strict=True)]
    s.give_ball(s.human)
    s.game.step(EngineInput(move_y=move_y, request=Request.PASS))
    before = s.game.state_hash
    decision, mistake = judge_kick(s.game, None)
    assert (decision.credit > 0.5, mistake is None) == (is_good, is_good)
    assert is_good or mistake.marked in [mate.id for mate in (free, *others)]
    assert s.game.state_hash == before
