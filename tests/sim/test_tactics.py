"""What a coach would check by eye, in set-up situations and over whole games."""

from functools import cache
from itertools import groupby, pairwise

import numpy as np
import pytest

from profiles.match import MatchSetup, TeamSetup
from profiles.names import FormatName
from sim.codes import AWAY, HOME, TICKS_PER_S, Action, EventKind, Phase, Role, Tell
from sim.game import Game
from sim.rules.restarts import award
from sim.skills.kicking import wind_up
from sim.skills.tackling import finish_tackle
from sim.state import Duty, Kick
from sim.tactics.shooting import aim_shot
from tests.rigs.pitch import Situation, first
from trainer.realism.tracking.from_sim import tracked_stretches

both_formats = pytest.mark.parametrize("game_format", list(FormatName))


@cache
def watched(game_format, level="pro", style="balanced"):
    """Every frame of open play, and every event, of a 30-minute game."""
    teams = {"home": TeamSetup(level=level), "away": TeamSetup(level=level, style=style)}
    game = Game(MatchSetup(seed=11, format=game_format, minutes=30, **teams))
    stretches = list(tracked_stretches(game))
    states = game.states_from([stretch.states.tobytes() for stretch in stretches if stretch.in_play])
    events = [event for stretch in stretches for event in stretch.events]
    return states, states["players"][:, : game.state.player_count], events


def test_the_nearest_goal_side_man_steps_out_and_one_beaten_man_chases():
    s = Situation()
    s.give_ball(s.put(HOME, 8, 10.0, 0.0))
    ahead, cover = s.put(AWAY, 6, 17.0, 1.0), s.put(AWAY, 5, 26.0, 0.0)
    close, further = s.put(AWAY, 8, 8.0, 1.0), s.put(AWAY, 10, 7.0, -2.0)
    s.play(0.1)
    assert [p.duty for p in (ahead, cover)] == [Duty.PRESS, Duty.DEFEND_ZONE]
    assert [p.duty for p in (close, further)] == [Duty.CHASE_BACK, Duty.DEFEND_ZONE]


def test_the_last_man_backs_off_instead_of_stepping_out():
    s = Situation()
    for p in s.m.players[s.m.teams[AWAY].keeper + 1 : s.m.player_count]:
        s.put(AWAY, p.number, -30.0, 2.0 * p.number)
    carrier, last_man = s.put(HOME, 9, 0.0, 0.0), s.put(AWAY, 5, 6.0, 0.0)
    s.give_ball(carrier)
    carrier.decide_tick = 600
    assert {event.kind for event in s.play(1.5)} <= {EventKind.TOUCH}
    assert last_man.duty == Duty.DELAY
    assert last_man.x > carrier.x + 2.5


@pytest.mark.parametrize(("level", "seconds"), [("recreational", 1.0), ("pro", 0.45)])
def test_tells_come_in_order_and_longer_at_low_levels(level, seconds):
    s = Situation(level=level)
    shooter = s.put(HOME, 9, 36.0, 0.0)
    s.give_ball(shooter)
    aim_shot(s.m, shooter, 1.0)
    wind_up(s.m, shooter)
    tells = []
    while first(s.game.step(), EventKind.SHOT) is None:
        tells.append(shooter.tell)
    assert [tell for tell, _ in groupby(tells)] == list(Tell)[1:]
    assert len(tells) / TICKS_PER_S == pytest.approx(seconds, abs=0.05)


def test_only_a_good_player_fakes_when_closed_down():
    def fakes(level):
        count = 0
        for seed in range(40):
            s = Situation(level=level, seed=seed)
            shooter = s.put(HOME, 9, 36.0, 0.0)
            s.put(AWAY, 5, 37.9, 0.0).no_tackle_until = 600
            s.give_ball(shooter)
            aim_shot(s.m, shooter, 1.0)
            wind_up(s.m, shooter)
            count += s.play(1.1)[0].kind == EventKind.FAKE
        return count

    assert fakes("recreational") == 0
    assert fakes("pro") >= 8


def test_a_shielding_carrier_holds_more_duels_at_higher_levels():
    def lost(level):
        count = 0
        for seed in range(200):
            s = Situation(level=level, seed=seed)
            s.give_ball(s.put(HOME, 8, 0.0, 0.0))
            finish_tackle(s.m, s.put(AWAY, 6, -0.7, 0.0))
            count += s.m.events[0].kind == EventKind.TACKLE
        return count

    assert 100 > lost("recreational") > 1.5 * lost("pro")


@both_formats
def test_a_keeper_with_the_ball_in_his_hands_throws_it(game_format):
    states, players, _ = watched(game_format)
    held = states["ball"]["in_hands"]
    released = np.flatnonzero(held[:-1] & ~held[1:]) + 1
    assert len(released) >= 3
    assert np.mean(states["ball"]["kick"][released] == Kick.THROW) > 0.85
    assert (players["role"][0][states["ball"]["owner"][held]] == Role.KEEPER).all()


@both_formats
def test_every_move_and_kind_of_ball_is_seen(game_format):
    states, players, _ = watched(game_format)
    assert set(np.unique(players["action"])) == set(Action)
    assert set(np.unique(states["ball"]["kick"])) == set(Kick)
    rolling = states["ball"]["kick"] == Kick.GROUND_PASS
    assert 0.005 < np.mean(states["ball"]["flight"]["spin"][rolling] != 0) < 0.4


@both_formats
def test_one_man_a_team_goes_for_a_free_ball(game_format):
    _, players, _ = watched(game_format)
    for team in (HOME, AWAY):
        assert ((players["duty"] == Duty.MEET_BALL) & (players["team"] == team)).sum(axis=1).max() == 1


@both_formats
def test_the_striker_does_not_track_back_to_his_own_goal(game_format):
    states, players, _ = watched(game_format)
    strikers = players[:, players["role"][0] == Role.STRIKER]
    own_third = strikers["x"] * strikers["direction"] < -states["pitch"]["length_m"][0] / 4
    assert own_third.mean() < 0.03


@both_formats
def test_no_free_ball_goes_all_the_way_back_from_the_last_third(game_format):
    states, players, events = watched(game_format)
    kinds = (EventKind.PASS, EventKind.RECEPTION)
    passes = [event for event in events if event.kind in kinds]
    third_m, direction = states["pitch"]["length_m"][0] / 6, players["direction"][0]
    from_last_third = [
        received.x * direction[played.player]
        for played, received in pairwise(passes)
        if (played.kind, received.kind) == kinds and played.x * direction[played.player] > third_m
    ]
    assert len(from_last_third) > 20
    assert min(from_last_third) > -third_m


def test_wingers_stay_high_and_wide_in_possession():
    states, players, _ = watched("11v11")
    building = (states["possession"] == HOME) & (states["ball"]["flight"]["x"] < 15)
    home = players[building][:, 1:11]
    wingers = home[:, home["role"][0] == Role.WINGER]
    assert np.abs(wingers["y"]).mean() > 17
    assert wingers["x"].mean() > home["x"].mean() + 7


def test_the_possession_style_builds_with_a_back_three():
    def pivot_ahead_of_centre_backs_m(style):
        states, players, _ = watched("11v11", style=style)
        away = players[states["teams"]["spread"][:, AWAY] > 0.9][:, 11:]
        return (
            away["x"][away["role"] == Role.CENTRE_BACK].mean()
            - away["x"][away["role"] == Role.HOLDING_MID].mean()
        )

    assert pivot_ahead_of_centre_backs_m("possession") < 4 < 8 < pivot_ahead_of_centre_backs_m("balanced")


def test_ai_players_scan_and_more_often_at_higher_levels():
    def scans_per_s(level):
        states, players, _ = watched("8v8", level)
        midfielders = players[:, players["role"][0] == Role.CENTRE_MID]
        return np.count_nonzero(np.diff(midfielders["scan_until"], axis=0)) / 2 / (len(states) * 0.2)

    assert 0.05 < scans_per_s("recreational") < 0.2 < scans_per_s("pro") < 0.6


@both_formats
def test_a_kick_off_is_played_back_and_then_on_to_the_planned_man(game_format):
    worked = 0
    for seed in range(20):
        game = Game(MatchSetup(seed=seed, format=game_format))
        assert game.snapshot().phase == Phase.KICK_OFF
        events = []
        while game.state.phase == Phase.KICK_OFF:
            events += game.step()
        team = game.state.teams[events[0].team]
        planned = team.second_ball_to
        events += game.step(ticks=8 * TICKS_PER_S)
        passes = [event for event in events if event.kind == EventKind.PASS]
        assert first(events, EventKind.RECEPTION).x * team.direction < -2
        worked += len(passes) > 1 and passes[1].other == planned
    assert worked >= 13


@both_formats
def test_the_keeper_guards_his_goal_at_a_corner(game_format):
    s = Situation(game_format)
    award(s.m, Phase.CORNER, HOME, s.m.pitch.length_m / 2 - 0.5, s.m.pitch.width_m / 2 - 0.5)
    while s.m.phase == Phase.CORNER:
        s.play(0.1)
    assert abs(s.m.players[s.m.teams[AWAY].keeper].y) < 1.5
