"""What having the ball somewhere is worth, in hundredths of a goal or so."""

from sim.compiler import compiled
from sim.maths import clamp, exp, ramp
from sim.pitch import goal_distance
from sim.state import Match, Team

POINT_BLANK = 0.95
FALLS_OFF_M = 6.3
FULL_GOAL_M2 = 7.32 * 2.44
CHANCE_WORTH = 32.0
ROOM_M = 9.0


@compiled
def scoring_chance(m: Match, direction: float, x: float, y: float) -> float:
    """Of an unblocked shot from here: it falls with distance and with a tight angle."""
    away = goal_distance(m, direction, x, y) + 0.1
    if away > 40.0:
        return 0.0
    square_on = clamp((m.pitch.length_m / 2 - x * direction + 1.5) / away, 0.0, 1.0)
    goal_size = m.pitch.goal_width_m * m.pitch.goal_height_m / FULL_GOAL_M2
    return POINT_BLANK * exp(-away / FALLS_OFF_M) * square_on * goal_size


@compiled
def threat(m: Match, team: Team, x: float, y: float) -> float:
    progress = clamp(x * team.direction / m.pitch.length_m + 0.5, 0.0, 0.92)
    on_ball = m.tactics.on_ball
    ground = progress * (on_ball.progress + on_ball.final_third * progress)
    ground += on_ball.wing_worth * (0.5 + progress) * ramp(abs(y) / m.pitch.width_m, 0.15, 0.4)
    keeping_it = (
        on_ball.keeping_it * team.style.patience * max(team.traits.patience + team.spell_patience, 0.0)
    )
    return keeping_it + ground + CHANCE_WORTH * scoring_chance(m, team.direction, x, y)


@compiled
def cost_of_losing(m: Match, team: Team, x: float, y: float) -> float:
    danger = clamp(0.5 - x * team.direction / m.pitch.length_m, 0.0, 1.0)
    return m.tactics.on_ball.loss_weight * (
        0.5 + 4.0 * danger * danger * danger + 20.0 * scoring_chance(m, -team.direction, x, y)
    )


@compiled
def with_room(m: Match, worth: float, room_m: float) -> float:
    """The same place is worth more with nobody near."""
    return worth * (1.0 + m.tactics.on_ball.room_worth * (ramp(room_m, 1.0, ROOM_M) - 0.5))
