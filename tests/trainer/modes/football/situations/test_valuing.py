import numpy as np
import pytest

from profiles.names import FormatName
from sim.codes import AWAY, HOME, Order
from tests.rigs.pitch import Situation
from trainer.modes.football.playouts.option import Option
from trainer.modes.football.playouts.reasons import reason
from trainer.modes.football.playouts.rollouts import Outcomes, play_forward
from trainer.modes.football.playouts.sensible import sensible_options
from trainer.modes.football.situations.ghosts import show, typical_seed
from trainer.modes.football.situations.grading import grades, is_in_doubt


def on_the_ball(x, y):
    pitch = Situation("8v8", human=True)
    pitch.put(HOME, pitch.human.number, x, y)
    pitch.give_ball(pitch.human)
    return pitch


def place(pitch, team, nth, x, y):
    others = [p for p in pitch.m.players[:16] if p.team == team and p.id != pitch.human.id]
    return pitch.put(team, others[nth].number, x, y)


def outcomes(worth, lost=0):
    def some(count):
        return np.arange(10) < count

    spread = worth + np.arange(10) / 1000
    return Outcomes(np.arange(10), spread, some(lost), some(0), some(0))


def test_the_words_fit_the_place():
    wing = on_the_ball(25, 20)
    in_the_box, behind = place(wing, HOME, 1, 28, 0), place(wing, HOME, 2, 12, 18)
    options = sensible_options(wing.game)
    assert {Option("CROSS", Order.LOFT, in_the_box.id), Option("BACK", Order.PASS, behind.id)} <= set(options)
    deep = on_the_ball(-20, 0)
    place(deep, AWAY, 1, -18, 0)
    words = {option.word for option in sensible_options(deep.game)}
    assert {"CLEAR", "HOLD"} <= words
    assert not {"SHOOT", "CROSS"} & words


def test_in_front_of_goal_a_shot_beats_a_pass_back():
    pitch = on_the_ball(27, 0)
    mate = place(pitch, HOME, 1, 5, 0)
    place(pitch, AWAY, 1, 8, 1)
    options = Option("SHOOT", Order.SHOOT), Option("BACK", Order.PASS, mate.id)
    shot, back = (play_forward(pitch.game, option.inputs, range(64)) for option in options)
    assert grades([shot.worth, back.worth]) == ["best", "bad"]
    assert shot.scored.mean() > 0.2


def test_a_pass_through_a_man_is_lost_and_its_ghost_shows_him():
    pitch = on_the_ball(-10, 0)
    screened, free = place(pitch, HOME, 1, 8, 0), place(pitch, HOME, 2, -6, -14)
    rival = place(pitch, AWAY, 1, 1, 0)
    risky, safe = (Option("PASS", Order.PASS, mate.id) for mate in (screened, free))
    lost, kept = (play_forward(pitch.game, option.inputs, range(64)) for option in (risky, safe))
    assert lost.lost.mean() > 0.5 > kept.lost.mean()
    assert grades([lost.worth, kept.worth]) == ["bad", "best"]
    choice = show(pitch.game, risky, lost)
    assert (choice.start, choice.end, choice.target) == ((-10, 0), (8, 0), screened.id)
    assert {pitch.human.id, screened.id, rival.id} <= set(choice.ghost.players)
    assert {len(path) for path in (choice.ghost.ball, *choice.ghost.players.values())} == {16}


def test_bad_needs_a_gap_that_matters_and_that_luck_does_not_explain():
    luck = np.tile([0.2, -0.2], 50)
    best = 0.02 + luck
    assert grades([best - 0.002, best, best - 0.01]) == ["good", "best", "bad"]
    noisy = 0.01 - luck
    assert grades([best, noisy]) == ["best", "good"]
    assert is_in_doubt([best, noisy])
    assert not is_in_doubt([best, best - 0.01])


def test_the_ghost_ends_the_commonest_way():
    assert typical_seed(outcomes(0, lost=7)) == 3
    assert typical_seed(outcomes(0, lost=3)) == 6


def test_the_reason_names_what_could_be_seen_and_no_odds():
    pitch = on_the_ball(-10, 0)
    screened, free = place(pitch, HOME, 1, 8, 0), place(pitch, HOME, 2, -6, -14)
    place(pitch, AWAY, 1, -8, 0.5)
    turn, shot = Option("TURN", Order.TURN), Option("SHOOT", Order.SHOOT)
    risky, safe = Option("THROUGH", Order.THROUGH, screened.id), Option("PASS", Order.PASS, free.id)
    is_free = f"PASS: your {free.number} is free."
    assert [reason(pitch.game, option, "bad", safe, turn) for option in (turn, risky, shot)] == [
        f"TURN: your marker is tight. {is_free}",
        f"THROUGH: a man blocks the lane to your {screened.number}. {is_free}",
        f"SHOOT: a defender is in the way. {is_free}",
    ]
    assert reason(pitch.game, safe, "best", safe, turn) == f"{is_free} TURN: your marker is tight."
    place(pitch, AWAY, 1, 9, 1)
    assert reason(pitch.game, turn, "best", turn, risky).startswith("TURN: you have time.")


@pytest.mark.parametrize("game_format", FormatName)
@pytest.mark.parametrize("has_offside", [True, False])
def test_no_ball_to_a_man_who_is_offside_is_offered(game_format, has_offside):
    pitch = Situation(game_format, human=True)
    pitch.m.laws.offside = has_offside
    pitch.give_ball(pitch.put(HOME, pitch.human.number, 0, 0))
    for rival in pitch.m.players[pitch.m.teams[AWAY].keeper + 1 : pitch.m.player_count]:
        pitch.put(AWAY, rival.number, 8, -8 - rival.number)
    beyond, behind = pitch.put(HOME, 9, 16, 0), pitch.put(HOME, 11, -6, 8)
    targets = {option.target for option in sensible_options(pitch.game)}
    assert (behind.id in targets, beyond.id in targets) == (True, not has_offside)
