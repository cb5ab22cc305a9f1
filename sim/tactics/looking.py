"""Where an AI player's body and head point."""

from sim.chance import between, chance
from sim.codes import NOBODY, Role, Tell
from sim.compiler import compiled
from sim.maths import atan2, clamp, ramp, sign, wrapped
from sim.pitch import after, bearing, distance
from sim.state import Duty, Kick, Match, Player

NECK_RAD = 1.75
SIDE_STEP_MPS = 3.2  # faster than this he has to turn and run
HALF_TURN_RAD = 0.95
SCAN_RAD = 1.9


@compiled
def turn_body(m: Match, p: Player) -> None:
    """He faces the ball until he has to run, and an attacker opens up towards goal to receive."""
    if p.duty == Duty.CARRY or (p.id == m.restart.taker and p.duty == Duty.SET_PIECE):
        return
    if p.speed_mps > SIDE_STEP_MPS and p.role != Role.KEEPER:
        p.want_facing_rad = atan2(p.vy, p.vx)
        return
    p.want_facing_rad = bearing(p, m.ball.flight.x, m.ball.flight.y)
    if p.team == m.possession and p.role != Role.KEEPER:
        open_by = HALF_TURN_RAD * m.teams[p.team].level.touch
        p.want_facing_rad += clamp(wrapped(atan2(0.0, p.direction) - p.want_facing_rad), -open_by, open_by)


@compiled
def turn_head(m: Match, p: Player, since_last_s: float) -> None:
    """Eyes on the ball, with glances away from it: most often in midfield, when a pass could come."""
    level = m.teams[p.team].level
    gaze = bearing(p, m.ball.flight.x, m.ball.flight.y)
    if p.id == m.ball.owner:
        gaze = _carriers_gaze(m, p)
    elif m.tick < p.scan_until:
        gaze += p.scan_side * SCAN_RAD
    elif p.role != Role.KEEPER and not (p.duty == Duty.MEET_BALL and p.meet_s < 0.7) and p.duty < Duty.PRESS:
        involved = 0.4 + 0.6 * ramp(distance(p, m.next_x, m.next_y), 40.0, 20.0)
        central = 1.25 if p.role == Role.CENTRE_MID or p.role == Role.HOLDING_MID else 0.9
        if chance(m, level.scans_per_s * involved * central * since_last_s):
            p.scan_until = after(m, between(m, 0.3, 0.5))
            p.scan_side = sign(wrapped(p.facing_rad - gaze) + between(m, -0.8, 0.8))
    p.want_gaze_rad = p.facing_rad + clamp(wrapped(gaze - p.facing_rad), -NECK_RAD, NECK_RAD)


@compiled
def _carriers_gaze(m: Match, p: Player) -> float:
    """An amateur stares at his pass; a professional looks somewhere else."""
    if p.plan.kick == Kick.NONE or p.tell != Tell.NONE or p.plan.receiver == NOBODY:
        return p.facing_rad
    target = bearing(p, p.plan.x, p.plan.y)
    return target - 0.7 * m.teams[p.team].level.disguise * sign(wrapped(target - p.facing_rad))
