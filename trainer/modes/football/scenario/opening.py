"""The runs and the pass that were drawn, as steps. After them everyone plays as in a match."""

from profiles.scenario import Scenario, team_of
from sim.maths import hypot
from sim.tactics.passing import roll_seconds
from trainer.drilling.play import Play, Point
from trainer.drilling.steps import Step, loft, pass_to, roll, run, wait

RUN_MPS, DRIBBLE_MPS = 6.5, 5.0
LONGEST_RUN_S = 10.0
LOOKS_UP_S = 0.8  # before the pass, which gives time for a look and for the runs to start
HANG_S, LOFT_MPS = 0.85, 32.0


def opening(scenario: Scenario) -> dict[str, list[Step]]:
    """By shirt, for those who have any."""
    holder = scenario.ball.held_by
    steps = {
        who: [_off_the_ball(who, player.run_to_m)]
        for who, player in scenario.players.items()
        if player.run_to_m and who != holder
    }
    if holder and holder != scenario.you:
        steps[holder] = [
            step.until(lambda play: not play.has_ball(holder)) for step in _on_it(scenario, holder)
        ]
    steps.pop(scenario.you, None)
    return steps


def _off_the_ball(who: str, to: Point) -> Step:
    def is_over(play: Play) -> bool:
        return play.has_ball(who) or play.match.possession != play.first_possession

    return run(to, RUN_MPS).until(is_over).lasting(LONGEST_RUN_S)


def _on_it(scenario: Scenario, holder: str) -> list[Step]:
    ball, players = scenario.ball, scenario.players
    carry_to = players[holder].run_to_m
    carry = [run(carry_to, DRIBBLE_MPS).lasting(LONGEST_RUN_S)] if carry_to else []
    ends = {who: player.run_to_m or player.at_m for who, player in players.items()}
    if (to := ends[ball.pass_to] if ball.pass_to else ball.pass_to_m) is None:
        return carry
    mates = [who for who in players if team_of(who) == team_of(holder) and who != holder]
    if not mates:
        return carry
    mate = ball.pass_to or min(mates, key=lambda who: _apart_m(ends[who], to))
    length_m = max(_apart_m(ends[holder], to), 1.0)
    if ball.lofted:
        kick = loft(to, mate, HANG_S + length_m / LOFT_MPS)
    else:
        kick = pass_to(mate) if ball.pass_to else roll(to, mate, roll_seconds(length_m))
    return [*(carry or [wait().lasting(LOOKS_UP_S)]), kick]


def _apart_m(one: Point, other: Point) -> float:
    return hypot(one[0] - other[0], one[1] - other[1])
