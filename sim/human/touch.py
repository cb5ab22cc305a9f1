"""The human's first touch: what is behind him decides whether he can take the ball on."""

from sim.chance import chance
from sim.codes import NOBODY, Action, EventKind
from sim.compiler import compiled
from sim.events import report
from sim.maths import acos, atan2, ramp, unit
from sim.movement import SHARP, begin, run_to
from sim.pitch import after, distance, outfield, towards_goal
from sim.skills.tackling import BEATEN_S, can_tackle, win_ball
from sim.state import Match, Player

TIGHT_M, OUT_OF_REACH_M = 2.8, 4.2
INTO_HIM_RAD, AWAY_FROM_HIM_RAD = 1.15, 2.2
POUNCE_S = 0.25
DROPS_OFF_S = 1.8
FORWARD_COS = 0.25  # a touch at least this much towards goal is a turn


@compiled
def has_touch_to_take(m: Match, p: Player) -> bool:
    return m.ball.owner == p.id and m.tick < m.human.touch_until


@compiled
def _way_of_touch(m: Match, p: Player) -> tuple[float, float]:
    """The stick's, or else towards goal."""
    if m.human.move_x != 0 or m.human.move_y != 0:
        return unit(float(m.human.move_x), float(m.human.move_y))
    return towards_goal(m, p.direction, p.x, p.y)


@compiled
def take_touch(m: Match, p: Player) -> None:
    """Pushes the ball on. A tight man on that side mostly takes it; one on the other is left behind."""
    human = m.human
    human.touch_until, human.has_risked_it = m.tick, True
    along_x, along_y = _way_of_touch(m, p)
    goal_x, goal_y = towards_goal(m, p.direction, p.x, p.y)
    is_turn = along_x * goal_x + along_y * goal_y > FORWARD_COS
    if is_turn:
        report(m, EventKind.TURN, p, NOBODY)
        human.marking.drops_off_until = after(m, DROPS_OFF_S)
    for i in outfield(m.teams[1 - p.team]):
        rival = m.players[i]
        tight = ramp(distance(rival, p.x, p.y), OUT_OF_REACH_M, TIGHT_M)
        if tight == 0.0 or rival.action == Action.STUMBLE:
            continue
        to_x, to_y = unit(rival.x - p.x, rival.y - p.y)
        into_him = ramp(acos(to_x * along_x + to_y * along_y), AWAY_FROM_HIM_RAD, INTO_HIM_RAD)
        if chance(m, m.teams[rival.team].level.pounces * tight * into_him):
            _pounce(m, rival, p)
            return
        if is_turn and chance(m, tight * (1.0 - into_him)):
            begin(m, rival, Action.STUMBLE, BEATEN_S)


@compiled
def run_on(p: Player, along_x: float, along_y: float, pace_mps: float) -> None:
    run_to(p, p.x + 4.0 * along_x, p.y + 4.0 * along_y, pace_mps, SHARP)
    p.want_facing_rad = atan2(along_y, along_x)


@compiled
def _pounce(m: Match, rival: Player, p: Player) -> None:
    """The touch is gone, so there is no kick to be had before he gets there."""
    m.human.caught_by, m.human.caught_tick = rival.id, after(m, POUNCE_S)
    begin(m, p, Action.STUMBLE, POUNCE_S)
    begin(m, rival, Action.TACKLE, POUNCE_S + 0.05)
    run_to(rival, p.x, p.y, rival.top_speed_mps, SHARP)
    rival.no_tackle_until = m.tick


@compiled
def is_caught(m: Match, p: Player) -> bool:
    """Whether his touch has run to an opponent, who takes it when he gets there."""
    human = m.human
    if human.caught_by == NOBODY:
        return False
    rival = m.players[human.caught_by]
    if m.ball.owner == p.id and can_tackle(m, rival):
        if m.tick < human.caught_tick:
            return True
        win_ball(m, rival, p)
    human.caught_by = NOBODY
    return False
