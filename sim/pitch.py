"""Questions about who and what is where."""

from sim.codes import TICKS_PER_S, Behaviour
from sim.compiler import compiled
from sim.constants import FULL_LENGTH_M
from sim.maths import atan2, clamp, hypot, unit
from sim.state import Match, Player, Team

IN_FROM_LINES_M = 1.5  # a player picks no place nearer a line than this


@compiled
def squad(team: Team) -> range:
    return range(team.keeper, team.end)


@compiled
def outfield(team: Team) -> range:
    return range(team.keeper + 1, team.end)


@compiled
def is_by_hand(m: Match, player: int) -> bool:
    """Whether this is the human's player, and he has not left him to the AI."""
    return player == m.human.player and not m.human.autopilot


@compiled
def plays_freely(m: Match, p: Player) -> bool:
    """Neither a person nor cast in a drill, where the luck of a match would hide what is being judged."""
    return p.part.behaviour == Behaviour.FREE and p.id != m.human.player


@compiled
def after(m: Match, seconds: float) -> int:
    """The tick that many seconds from now."""
    return m.tick + int(seconds * TICKS_PER_S)


@compiled
def since(m: Match, tick: int) -> float:
    return (m.tick - tick) / TICKS_PER_S


@compiled
def pitch_scale(m: Match) -> float:
    """Shrinks distances chosen for a full pitch to this one."""
    return m.pitch.length_m / FULL_LENGTH_M


@compiled
def distance(p: Player, x: float, y: float) -> float:
    return hypot(x - p.x, y - p.y)


@compiled
def bearing(p: Player, x: float, y: float) -> float:
    return atan2(y - p.y, x - p.x)


@compiled
def goal_distance(m: Match, direction: float, x: float, y: float) -> float:
    """To the middle of the goal attacked by a team playing in `direction`."""
    return hypot(direction * m.pitch.length_m / 2 - x, y)


@compiled
def towards_goal(m: Match, direction: float, x: float, y: float) -> tuple[float, float]:
    return unit(direction * m.pitch.length_m / 2 - x, -y)


@compiled
def in_box(m: Match, direction: float, x: float, y: float) -> bool:
    """In the penalty area attacked by a team playing in `direction`."""
    return x * direction >= m.pitch.length_m / 2 - m.pitch.box_depth_m and abs(y) <= m.pitch.box_width_m / 2


@compiled
def kept_inside(m: Match, x: float, y: float, margin_m: float) -> tuple[float, float]:
    end, side = m.pitch.length_m / 2 - margin_m, m.pitch.width_m / 2 - margin_m
    return clamp(x, -end, end), clamp(y, -side, side)


@compiled
def nearest(m: Match, ids: range, x: float, y: float) -> Player:
    best, least = ids.start, 1e9
    for i in ids:
        dx, dy = m.players[i].x - x, m.players[i].y - y
        if dx * dx + dy * dy < least:
            best, least = i, dx * dx + dy * dy
    return m.players[best]


@compiled
def nearest_opponent(m: Match, p: Player) -> Player:
    return nearest(m, squad(m.teams[1 - p.team]), p.x, p.y)


@compiled
def room_around(m: Match, p: Player) -> float:
    return distance(nearest_opponent(m, p), p.x, p.y)


@compiled
def room_on_ball(m: Match, team: Team) -> float:
    """How far the nearest opponent is from where this team has, or is about to have, the ball."""
    return distance(nearest(m, outfield(m.teams[1 - team.id]), m.next_x, m.next_y), m.next_x, m.next_y)


@compiled
def is_goal_side(m: Match, defender: Player, x: float, y: float) -> bool:
    """Nearer his own goal than (x, y) is. A man who is not has been beaten."""
    end = -defender.direction
    return goal_distance(m, end, defender.x, defender.y) <= goal_distance(m, end, x, y)
