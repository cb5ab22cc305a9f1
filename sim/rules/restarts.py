"""Stopping play, bringing the ball back, and where players may stand until it is taken."""

from math import sqrt

from sim.ball import fly
from sim.chance import uniform
from sim.codes import DT, NOBODY, Action, EventKind, Phase, Role, Tell
from sim.compiler import compiled
from sim.events import announce, report
from sim.maths import hypot, sign, unit
from sim.pitch import distance, in_box, kept_inside, outfield, since, towards_goal
from sim.rules.offside import clear_offsides
from sim.state import Kick, Match, Player, Team

COAST_S = 0.7  # the ball runs on after the whistle
FETCH_MPS = 11.0
NET_DEPTH_M = 1.6
TAKERS_ROOM_M = 2.0  # everyone leaves this much, and at a throw-in no more
RUN_UP_M = 0.5


@compiled
def award(m: Match, phase: Phase, team: int, x: float, y: float) -> None:
    ball, restart = m.ball, m.restart
    m.phase, m.possession, m.replan = phase, team, True
    ball.owner, ball.in_hands, ball.receiver, ball.kick = NOBODY, False, NOBODY, Kick.NONE
    restart.team, restart.x, restart.y, restart.awarded_tick, restart.direct = team, x, y, m.tick, True
    restart.taker, restart.routine = _choose_taker(m, m.teams[team]), uniform(m)
    clear_offsides(m)
    for i in range(m.player_count):
        p = m.players[i]
        p.plan.kick, p.tell, p.hounded = Kick.NONE, Tell.NONE, False
        if p.action != Action.DIVE and p.action != Action.STUMBLE:
            p.action = Action.NONE
    for side in m.teams:
        side.second_ball_to = NOBODY
    event = announce(m, _announcement(phase), team)
    event.player, event.x, event.y = restart.taker, x, y


@compiled
def _announcement(phase: Phase) -> EventKind:
    if phase == Phase.KICK_OFF:
        return EventKind.KICK_OFF
    if phase == Phase.THROW_IN:
        return EventKind.THROW_IN
    if phase == Phase.GOAL_KICK:
        return EventKind.GOAL_KICK
    if phase == Phase.CORNER:
        return EventKind.CORNER
    return EventKind.PENALTY if phase == Phase.PENALTY else EventKind.FREE_KICK


@compiled
def _choose_taker(m: Match, team: Team) -> int:
    """The nearest man whose job it is. Never the human, so that play does not wait on him."""
    restart = m.restart
    if m.phase == Phase.GOAL_KICK or in_box(m, -team.direction, restart.x, restart.y):
        return team.keeper
    best, least = NOBODY, 1e9
    for i in outfield(team):
        p = m.players[i]
        cost = distance(p, restart.x, restart.y)
        if m.phase == Phase.KICK_OFF or m.phase == Phase.PENALTY:
            cost = -p.attack_spot.depth
        elif m.phase == Phase.CORNER and p.role == Role.WINGER:
            cost -= 15.0
        elif m.phase == Phase.THROW_IN and p.role == Role.FULL_BACK:
            cost -= 10.0
        if cost < least and i != m.human.player:
            best, least = i, cost
    return best


@compiled
def call_foul(m: Match, offender: Player, victim: Player) -> None:
    report(m, EventKind.FOUL, offender, victim.id)
    if in_box(m, victim.direction, victim.x, victim.y):
        spot_up = m.pitch.length_m / 2 - m.pitch.penalty_spot_m
        award(m, Phase.PENALTY, victim.team, spot_up * victim.direction, 0.0)
    else:
        x, y = kept_inside(m, victim.x, victim.y, 0.5)
        award(m, Phase.FREE_KICK, victim.team, x, y)


@compiled
def award_indirect(m: Match, team: int, x: float, y: float) -> None:
    x, y = kept_inside(m, x, y, 0.5)
    award(m, Phase.FREE_KICK, team, x, y)
    m.restart.direct = False


@compiled
def fetch_ball(m: Match) -> None:
    """The dead ball runs on, then is brought to its spot: nothing on the pitch ever jumps."""
    f, restart = m.ball.flight, m.restart
    if since(m, restart.awarded_tick) < COAST_S and not ball_is_placed(m):
        fly(f)
        f.x, f.y = kept_inside(m, f.x, f.y, -NET_DEPTH_M)
        return
    dx, dy = restart.x - f.x, restart.y - f.y
    share = min(FETCH_MPS * DT / (hypot(dx, dy) + 1e-9), 1.0)
    f.x, f.y, f.z = f.x + dx * share, f.y + dy * share, max(f.z - FETCH_MPS * DT, 0.0)
    f.vx, f.vy, f.vz, f.spin = 0.0, 0.0, 0.0, 0.0


@compiled
def ball_is_placed(m: Match) -> bool:
    f = m.ball.flight
    return hypot(f.x - m.restart.x, f.y - m.restart.y) + f.z + abs(f.vx) + abs(f.vy) < 0.01


@compiled
def takers_spot(m: Match) -> tuple[float, float]:
    restart = m.restart
    if m.phase == Phase.THROW_IN:
        return restart.x, restart.y + sign(restart.y) * 0.2
    direction = m.teams[restart.team].direction
    if m.phase == Phase.KICK_OFF:  # He plays it back, so he stands beyond it.
        return RUN_UP_M * direction, 0.0
    along_x, along_y = towards_goal(m, direction, restart.x, restart.y)
    return restart.x - along_x * RUN_UP_M, restart.y - along_y * RUN_UP_M


@compiled
def lawful_spot(m: Match, p: Player, x: float, y: float, margin_m: float) -> tuple[float, float]:
    """(x, y) if he may stand there at this restart with that much to spare, else a place nearby."""
    restart, pitch = m.restart, m.pitch
    defending = p.team != restart.team
    direction = m.teams[restart.team].direction
    box_edge = pitch.length_m / 2 - pitch.box_depth_m - margin_m
    if p.id == restart.taker:
        return x, y
    if m.phase == Phase.PENALTY and defending and p.role == Role.KEEPER:
        return max(x * direction, pitch.length_m / 2 - 1.2 + margin_m) * direction, y
    if m.phase == Phase.KICK_OFF:
        x = min(x * p.direction, -margin_m) * p.direction
    elif m.phase == Phase.PENALTY:
        x = min(x * direction, box_edge) * direction
    elif (
        defending
        and in_box(m, -direction, restart.x, restart.y)
        and abs(y) < pitch.box_width_m / 2 + margin_m
    ):
        x = max(x * direction, -box_edge) * direction
    on_own_goal_line = x * direction > pitch.length_m / 2 - 1.5 and abs(y) < pitch.goal_width_m / 2
    stands_off = (
        defending and not on_own_goal_line and m.phase != Phase.THROW_IN
    ) or m.phase == Phase.PENALTY
    return _outside_circle(m, x, y, (pitch.restart_distance_m if stands_off else TAKERS_ROOM_M) + margin_m)


@compiled
def _outside_circle(m: Match, x: float, y: float, radius_m: float) -> tuple[float, float]:
    restart = m.restart
    if hypot(x - restart.x, y - restart.y) >= radius_m:
        return x, y
    out_x, out_y = unit(x - restart.x + 1e-6, y - restart.y)
    x, y = restart.x + out_x * radius_m, restart.y + out_y * radius_m
    edge_x, edge_y = kept_inside(m, x, y, -0.5)
    if edge_y != y:  # Straight back is off the pitch, so he backs off along the line.
        x, y = restart.x + sign(out_x) * _half_chord(radius_m, edge_y - restart.y), edge_y
    elif edge_x != x:
        x, y = edge_x, restart.y + sign(out_y) * _half_chord(radius_m, edge_x - restart.x)
    if (x, y) != kept_inside(m, x, y, -0.5):  # In a corner, only infield is left.
        out_x, out_y = unit(-restart.x, -restart.y)
        x, y = restart.x + out_x * radius_m, restart.y + out_y * radius_m
    return x, y


@compiled
def _half_chord(radius_m: float, from_centre_m: float) -> float:
    return sqrt(max(radius_m * radius_m - from_centre_m * from_centre_m, 0.0))


@compiled
def encroaches(m: Match, p: Player, margin_m: float) -> bool:
    return (p.x, p.y) != lawful_spot(m, p, p.x, p.y, margin_m)
