"""When to shoot, and at which corner."""

from sim.chance import between, chance, either_side, scatter
from sim.codes import Phase
from sim.compiler import compiled
from sim.maths import lerp, ramp, sign
from sim.pitch import goal_distance
from sim.skills.kicking import plan_kick
from sim.state import Kick, Match, Player
from sim.tactics.lanes import daylight_m
from sim.tactics.value import scoring_chance

INSIDE_POST_M = 0.8
CURL_M = 1.1


@compiled
def shot_value(m: Match, p: Player) -> float:
    if goal_distance(m, p.direction, p.x, p.y) > m.tactics.on_ball.range_m:
        return -1e9
    sight = ramp(daylight_m(m, p, p.x, p.y, p.direction * m.pitch.length_m / 2, 0.0), 0.2, 1.6)
    on_ball, square_on = m.tactics.on_ball, ramp(abs(p.y) / m.pitch.width_m, 0.36, 0.18)
    whim = scatter(m, on_ball.shot_whim * m.teams[p.team].level.misjudgement)
    fancies_it = (on_ball.second_chance + whim * (0.5 + sight / 2)) * square_on
    chance_of_goal = scoring_chance(m, p.direction, p.x, p.y) * (
        1.0 - on_ball.blind_shot_cost * (1.0 - sight)
    )
    return fancies_it + on_ball.shot_worth * chance_of_goal


@compiled
def open_corner(m: Match, p: Player) -> float:
    """+1 or -1 in pitch y: usually the side the keeper has left more of."""
    keeper = m.players[m.teams[1 - p.team].keeper]
    end = p.direction * m.pitch.length_m / 2
    covered_y = p.y + (keeper.y - p.y) * abs(end - p.x) / (abs(keeper.x - p.x) + 0.1)
    return either_side(m) if chance(m, 0.35) or m.phase == Phase.PENALTY else -sign(covered_y)


@compiled
def aim_shot(m: Match, p: Player, corner: float) -> None:
    """From distance, or past a body, he starts it outside the post and curls it back in."""
    x, y = p.direction * m.pitch.length_m / 2, corner * (m.pitch.goal_width_m / 2 - INSIDE_POST_M)
    away = goal_distance(m, p.direction, p.x, p.y)
    screened = daylight_m(m, p, p.x, p.y, x, y) < 0.9
    speed = lerp(18.0, 25.0, ramp(away, 6.0, 20.0)) * between(m, 0.88, 1.08)
    height = between(m, 0.3, 1.4)
    if m.phase == Phase.FREE_KICK:  # Over the wall and down again.
        speed, height = 19.0, m.pitch.goal_height_m - 0.6
    plan_kick(p.plan, Kick.SHOT, x, y, height, max(away, 2.0) / speed)
    if screened and away > 12.0:
        p.plan.bend_m = corner * p.direction * CURL_M * m.teams[p.team].level.touch
