import pytest

from profiles.match import MatchSetup
from sim.codes import AWAY, HOME, TICKS_PER_S
from sim.constants import RUN_MPS
from sim.energy import drain_or_fill_tank, speed_limit_mps, tire_and_recover
from sim.game import Game
from sim.inputs import NO_BIKE
from sim.movement import SHARP, move, run_to
from sim.skills.carrying import carry_ball
from sim.skills.tackling import finish_tackle, go_in
from tests.rigs.pitch import Situation


def live(m, p, seconds, *each_tick):
    for _ in range(round(seconds * TICKS_PER_S)):
        m.tick += 1
        for part in each_tick:
            part(m, p)


@pytest.mark.parametrize(("stamina", "per_s"), [(10, 0.95), (50, 1.57), (100, 2.34)])
def test_burst_recovers_by_stamina(stamina, per_s):
    s = Situation()
    p = s.put(HOME, 8, 0.0, 0.0)
    p.stamina, p.burst = stamina, 20.0
    live(s.m, p, 10, tire_and_recover)
    assert (p.burst - 20) / 10 == pytest.approx(per_s, abs=0.005)


def test_normal_energy_falls_steadily_and_caps_burst():
    game = Game(MatchSetup(seed=1, minutes=4))
    energies = []
    while not game.finished:
        game.step(ticks=60 * TICKS_PER_S)
        players = game.snapshot().players
        assert all(0 <= p.burst <= p.energy for p in players)
        energies.append(players[5].energy)
    assert 100 - energies[3] == pytest.approx(4 * (100 - energies[0]), rel=0.02)
    assert 60 < energies[3] < 85


@pytest.mark.parametrize(("chaser_x", "lost"), [(-1.5, True), (1.8, False), (-6.0, False)])
def test_carrying_costs_four_a_second_with_a_man_close_behind(chaser_x, lost):
    s = Situation()
    carrier = s.put(HOME, 8, 0.0, 0.0)
    s.put(AWAY, 6, chaser_x, 0.0)
    s.give_ball(carrier)
    carrier.burst = 50.0
    live(s.m, carrier, 2, carry_ball, tire_and_recover)
    assert carrier.burst == pytest.approx(42) if lost else carrier.burst > 50


def test_a_tackle_costs_twenty_and_resisting_it_ten():
    resisted = 0
    for seed in range(20):
        s = Situation(seed=seed)
        carrier, defender = s.put(HOME, 8, 0.0, 0.0), s.put(AWAY, 6, -0.9, 0.0)
        s.give_ball(carrier)
        go_in(s.m, defender)
        finish_tackle(s.m, defender)
        assert defender.burst == 80
        if s.m.ball.owner == carrier.id:
            resisted += 1
            assert carrier.burst == 90
    assert resisted > 5


def test_an_ai_player_is_held_to_a_run_after_three_seconds_of_sprint():
    s = Situation()
    p = s.put(HOME, 9, -50.0, 0.0)
    run_to(p, 50.0, 0.0, 9.0, SHARP)
    sprinted = 0
    while not p.winded:
        live(s.m, p, 1 / TICKS_PER_S, move, tire_and_recover)
        sprinted += p.speed_mps > RUN_MPS
    assert sprinted / TICKS_PER_S == pytest.approx(3, abs=0.1)
    live(s.m, p, 2, move, tire_and_recover)
    assert p.speed_mps == pytest.approx(RUN_MPS, abs=0.01)
    p.pace_mps = 0.0
    live(s.m, p, 8, move, tire_and_recover)
    assert speed_limit_mps(p) > 7.5


@pytest.mark.parametrize(("effort_pct", "after_10_s"), [(0, 0), (50, 25), (100, 50), (150, 75), (300, 75)])
def test_the_tank_fills_with_power_over_ftp(effort_pct, after_10_s):
    s = Situation(human=True)
    s.human.burst, s.m.human.effort_pct = 0.0, effort_pct
    live(s.m, s.human, 10, drain_or_fill_tank)
    assert s.human.burst == pytest.approx(after_10_s)


def test_with_no_bike_the_tank_recovers_like_any_burst():
    s = Situation(human=True)
    s.human.burst, s.human.stamina, s.m.human.effort_pct = 0.0, 50.0, NO_BIKE
    live(s.m, s.human, 10, drain_or_fill_tank)
    assert s.human.burst == pytest.approx(15.7, abs=0.05)


def test_a_full_tank_is_five_seconds_of_sprint_and_its_ceiling_never_falls():
    s = Situation(human=True)
    s.put(HOME, 8, -45.0, 20.0)
    s.give_ball(s.put(AWAY, 5, 40.0, -20.0))
    s.play(4.9, move_x=100, sprint=True, effort_pct=0)
    assert s.human.burst == pytest.approx(2, abs=0.5)
    assert s.human.speed_mps > 6.5
    s.play(1.1, move_x=100, sprint=True, effort_pct=0)
    assert (s.human.burst, s.human.energy) == (0, 100)
    assert s.human.speed_mps < RUN_MPS + 0.1


def test_pedalling_fills_the_tank_while_he_is_hounded():
    s = Situation(human=True)
    s.human.burst, s.human.hounded, s.m.human.effort_pct = 20.0, True, 150
    live(s.m, s.human, 2, drain_or_fill_tank)
    assert s.human.burst == pytest.approx(20 + 2 * (7.5 - 4))
