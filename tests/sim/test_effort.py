"""More watts never cost the rider, and an effort shows on the pitch."""

import pytest

from profiles.energy import ENERGY
from profiles.match import HumanSetup, MatchSetup
from profiles.outrider import OUTRIDER
from sim.codes import AWAY, HOME, TICKS_PER_S, Action, EventKind
from sim.constants import RUN_MPS, STICK_RUN_MPS
from sim.energy import strength, tire_and_recover
from sim.game import Game
from sim.inputs import NO_BIKE, EngineInput
from sim.legs import FEWEST_IN_A_MATCH, surge, team_surge
from sim.skills.tackling import finish_tackle
from sim.state import Duty
from sim.tactics.shape import settle_shapes
from sim.tactics.support import support
from tests.rigs.pitch import Situation, first

pytestmark = pytest.mark.engine


def riding(effort_pct, seed=1, outrider=True):
    s = Situation(human=True, outrider=outrider, seed=seed)
    s.m.human.effort_pct = effort_pct
    return s


def in_the_clear(outrider):
    s = riding(0, outrider=outrider)
    s.put(HOME, 8, -45.0, 25.0)
    s.give_ball(s.put(AWAY, 5, 40.0, -20.0))
    return s


def test_the_ai_sprints_only_with_somewhere_to_run_and_keeps_tackling():
    game = Game(MatchSetup(seed=1, format="8v8", human=HumanSetup(outrider=True)))
    you, tanks, sprinted_as, tackles = game.state.players[game.state.human.player], [], set(), 0
    while not game.finished:
        events = game.step(EngineInput(effort_pct=125), TICKS_PER_S // 2)
        tackles += sum(e.kind == EventKind.TACKLE and e.player == you.id for e in events)
        tanks.append(you.burst)
        if you.pace_mps > RUN_MPS and you.action == Action.NONE:  # a lunge is not a run
            sprinted_as.add(you.duty)
    assert Duty.RUN_IN_BEHIND in sprinted_as
    assert not sprinted_as & {Duty.DEFEND_ZONE, Duty.SET_PIECE}
    assert sum(tanks) / len(tanks) > 60
    assert tackles >= 5


@pytest.mark.parametrize(("button", "least"), [(False, ENERGY.tank_reserve), (True, 0)])
def test_only_the_sprint_button_takes_the_tanks_reserve(button, least):
    s, tanks = in_the_clear(outrider=True), []
    for _ in range(6 * TICKS_PER_S):
        s.play(1 / TICKS_PER_S, move_x=100, sprint=button, effort_pct=150)
        tanks.append(s.human.burst)
    assert min(tanks) == pytest.approx(least, abs=0.5)


@pytest.mark.parametrize(
    ("tank", "effort_pct", "speed_mps"),
    [
        (100, 0, STICK_RUN_MPS),
        (0, 0, OUTRIDER.legs.spent_mps),
        (0, 70, STICK_RUN_MPS),
        (0, NO_BIKE, STICK_RUN_MPS),
    ],
)
def test_in_bike_mode_only_an_empty_tank_and_still_pedals_slow_a_run(tank, effort_pct, speed_mps):
    s = in_the_clear(outrider=False)
    s.human.burst = tank
    s.play(2.5, move_x=100, effort_pct=effort_pct)
    assert s.human.speed_mps == pytest.approx(speed_mps, abs=0.05)


def test_with_an_empty_tank_he_has_what_the_pedals_give_for_a_duel():
    def with_empty_tank(effort_pct):
        s = riding(effort_pct, outrider=False)
        s.human.burst = 0.0
        return strength(s.m, s.human)

    assert [with_empty_tank(pct) for pct in (NO_BIKE, 0, 50, 100, 150)] == [0, 0, 0.5, 1, 1]


def test_a_surge_grows_with_every_step_from_ftp_and_is_only_his_teams():
    surges = [team_surge(riding(pct).m, HOME) for pct in (75, 100, 110, 120, 125, 150)]
    assert surges[0] == 0
    assert surges == sorted(set(surges))
    assert team_surge(riding(150).m, AWAY) == 0


def test_nobody_surges_in_a_drill_or_on_autopilot():
    drill, watched = riding(150), riding(150)
    drill.m.player_count, watched.m.human.autopilot = FEWEST_IN_A_MATCH - 1, True
    assert surge(drill.m, drill.human) == surge(watched.m, watched.human) == 0


@pytest.mark.parametrize("has_the_ball", [False, True])
def test_a_surging_rider_comes_out_of_more_tackles_with_the_ball(has_the_ball):
    def duels_won(effort_pct):
        won = 0
        for seed in range(80):
            s = riding(effort_pct, seed)
            you, rival = s.put(HOME, 8, 0.0, 0.0), s.put(AWAY, 6, 1.6, 0.0)
            carrier, tackler = (you, rival) if has_the_ball else (rival, you)
            s.give_ball(carrier)
            finish_tackle(s.m, tackler)
            won += (s.m.events[0].kind == EventKind.TACKLE) != has_the_ball
        return won

    assert duels_won(120) > duels_won(75) + 10


@pytest.mark.parametrize(
    ("effort_pct", "away_m", "tires"), [(120, 5, True), (120, 15, False), (100, 5, False)]
)
def test_above_ftp_he_wears_down_the_opponents_near_him(effort_pct, away_m, tires):
    s = riding(effort_pct)
    s.put(HOME, 8, 0.0, 0.0)
    rival, mate = s.put(AWAY, 6, away_m, 0.0), s.put(HOME, 6, -away_m, 0.0)
    for _ in range(2 * TICKS_PER_S):
        s.m.tick += 1
        tire_and_recover(s.m, rival)
        tire_and_recover(s.m, mate)
    assert mate.burst > 99
    assert rival.burst < 75 if tires else rival.burst > 99


def test_the_forwards_push_up_with_him_and_the_centre_backs_hold():
    def settles_at_x(number, effort_pct):
        s = riding(effort_pct)
        s.m.possession = HOME
        settle_shapes(s.m)
        p = s.put(HOME, number, 0.0, 0.0)
        p.reposition_tick = TICKS_PER_S  # or he would pick a place of his own
        for _ in range(100):
            support(s.m, p)
            s.put(HOME, number, (p.x + p.target_x) / 2, (p.y + p.target_y) / 2)
        return p.x

    assert settles_at_x(10, 120) > settles_at_x(10, 75) + 10
    assert settles_at_x(5, 120) == pytest.approx(settles_at_x(5, 75), abs=0.5)


def test_left_to_choose_he_shields_from_his_marker_and_plays_the_safe_ball():
    s = riding(70)
    s.give_ball(s.put(HOME, 8, 0.0, 0.0))
    marker, behind = s.put(AWAY, 6, 1.5, 0.0), s.put(HOME, 6, -10.0, 2.0)
    marker.no_tackle_until, behind.top_speed_mps = 10 * TICKS_PER_S, 0.1
    s.put(HOME, 9, 22.0, 0.0)
    s.play(1, effort_pct=70)
    assert (s.human.action, s.m.ball.owner) == (Action.SHIELD, s.human.id)
    assert s.human.x < 0
    assert first(s.play(2, effort_pct=70), EventKind.PASS).other == behind.id


def test_left_to_choose_he_shoots_only_from_close_in():
    def first_kick(x):
        s = riding(0)
        s.give_ball(s.put(HOME, 8, x, 0.0))
        s.put(HOME, 6, x - 10, 5.0)
        for rival in s.m.players[: s.m.player_count]:
            rival.no_tackle_until = 10 * TICKS_PER_S
        return next(e.kind for e in s.play(3.5, effort_pct=0) if e.kind in (EventKind.PASS, EventKind.SHOT))

    assert (first_kick(41.0), first_kick(33.0)) == (EventKind.SHOT, EventKind.PASS)
