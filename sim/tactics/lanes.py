"""Whether a ball would get there: each opponent's chance of cutting it out."""

from math import sqrt

from sim.ball import rolling_seconds, rolling_start_mps
from sim.compiler import compiled
from sim.maths import clamp, hypot, ramp, unit
from sim.movement import shortfall_m
from sim.pitch import distance, outfield, squad
from sim.state import Match, Player

READ_DELAY_S = 0.3
SAFE_TO_LOST_M = 1.45
DOUBT_M_PER_S = 1.1
MEETS_IT_M = 2.6  # a receiver comes this far towards a pass to his feet
AERIAL_CONTEST = 0.56
CHARGED_DOWN = 0.5


@compiled
def ground_lane(
    m: Match, p: Player, x: float, y: float, seconds: float, bend_m: float, spare_m: float
) -> float:
    """The chance that no opponent gets to a rolled ball before its last `spare_m` metres."""
    f = m.ball.flight
    length = hypot(x - f.x, y - f.y) + 1e-6
    along_x, along_y = (x - f.x) / length, (y - f.y) / length
    speed = rolling_start_mps(length, seconds)
    clear = 1.0
    for i in squad(m.teams[1 - p.team]):
        rival = m.players[i]
        along = (rival.x - f.x) * along_x + (rival.y - f.y) * along_y
        aside = abs((rival.y - f.y) * along_x - (rival.x - f.x) * along_y)
        if along < 0.0 or aside > 4.0 + 4.0 * seconds:
            continue
        at = clamp(along + 0.5 * aside, 0.3, max(length - spare_m, 0.3))
        swing = 4.0 * bend_m * at * (length - at) / (length * length)
        cut_x, cut_y = f.x + along_x * at - along_y * swing, f.y + along_y * at + along_x * swing
        after_s = rolling_seconds(speed, at)
        short = shortfall_m(rival, cut_x, cut_y, after_s, READ_DELAY_S)
        doubt = DOUBT_M_PER_S * after_s  # the further off, the less sure either way
        clear *= 1.0 - ramp(short - m.tactics.on_ball.caution_m, doubt / 2, -SAFE_TO_LOST_M - doubt)
    return clear


@compiled
def air_lane(m: Match, p: Player, x: float, y: float, seconds: float) -> float:
    """The chance that a lofted ball is neither charged down nor lost where it drops."""
    f = m.ball.flight
    along_x, along_y = unit(x - f.x, y - f.y)
    clear = 1.0
    for i in squad(m.teams[1 - p.team]):
        rival = m.players[i]
        if distance(rival, f.x + along_x * 1.6, f.y + along_y * 1.6) < 1.4:
            clear *= 1.0 - CHARGED_DOWN
        clear *= 1.0 - AERIAL_CONTEST * ramp(shortfall_m(rival, x, y, seconds, 2 * READ_DELAY_S), 1.5, -2.0)
    return clear


@compiled
def room_at(m: Match, p: Player, x: float, y: float) -> float:
    """How far the nearest opponent is from a place, allowing for where he is running."""
    least = 1e9
    for i in squad(m.teams[1 - p.team]):
        rival = m.players[i]
        dx, dy = rival.x + rival.vx * 0.5 - x, rival.y + rival.vy * 0.5 - y
        least = min(least, dx * dx + dy * dy)
    return sqrt(least)


@compiled
def daylight_m(m: Match, p: Player, from_x: float, from_y: float, x: float, y: float) -> float:
    """The nearest any outfield opponent stands to the straight line between two places."""
    length = hypot(x - from_x, y - from_y) + 1e-6
    along_x, along_y = (x - from_x) / length, (y - from_y) / length
    least = 10.0
    for i in outfield(m.teams[1 - p.team]):
        dx, dy = m.players[i].x - from_x, m.players[i].y - from_y
        if 0.3 < dx * along_x + dy * along_y < length:
            least = min(least, abs(dy * along_x - dx * along_y))
    return least
