"""Sees the next touch of the ball coming, so that a body can start to move before it happens."""

from math import sqrt

from sim.codes import DT, NOBODY, TICKS_PER_S, Foot, Phase
from sim.constants import GRAVITY
from sim.maths import atan2, cos, hypot, sin, turned_towards, wrapped
from sim.movement import TORSO_RAD_PER_S
from sim.skills.carrying import FOOT_M, TOUCH_EVERY_S
from sim.skills.contact import AT_FEET_M, REACH_M
from sim.skills.heading import must_head
from sim.skills.kicking import kicking_foot, lead_receiver
from sim.skills.receiving import receiving_foot
from sim.skills.saving import may_handle
from sim.state import Kick, Match, Player
from sim.view import Skill, Touch

FORESIGHT_S = 0.35


def next_touch(m: Match) -> Touch | None:
    if m.ball.owner == NOBODY:
        coming = m.phase == Phase.PLAY and m.next_player != NOBODY
        return _arrival(m, m.players[m.next_player]) if coming else None
    p, f = m.players[m.ball.owner], m.ball.flight
    if p.plan.kick != Kick.NONE:
        return _kick(m, p)
    if m.ball.in_hands:
        return None
    tick = m.tick + (1 - m.ball.stride) * TOUCH_EVERY_S * TICKS_PER_S
    return Touch(p.id, Skill.DRIBBLE, Foot.NONE, tick, f.x - p.x, f.y - p.y, f.z)


def _kick(m: Match, p: Player) -> Touch:
    """The engine picks the foot as he strikes, by how far round he has turned; this looks ahead to that."""
    plan, seconds = p.plan, (p.action_until - m.tick) * DT
    facing = turned_towards(p.facing_rad, p.want_facing_rad, TORSO_RAD_PER_S * seconds)
    x, y = plan.x, plan.y
    if plan.to_feet:
        x, y = lead_receiver(m, m.players[plan.receiver], plan.seconds)
    aside = wrapped(atan2(y - p.y - p.vy * seconds, x - p.x - p.vx * seconds) - facing)
    foot = kicking_foot(p, aside)
    skill = Skill.PASS if plan.kick == Kick.GROUND_PASS else Skill.STRIKE
    if plan.kick == Kick.THROW:
        skill, foot = Skill.THROW_IN if m.phase == Phase.THROW_IN else Skill.THROW, Foot.NONE
    f = m.ball.flight
    gathered = min(seconds / FORESIGHT_S, 1.0)  # he draws the ball round to where he will face
    dx = f.x - p.x + (FOOT_M * cos(facing) - f.x + p.x) * gathered
    dy = f.y - p.y + (FOOT_M * sin(facing) - f.y + p.y) * gathered
    return Touch(p.id, skill, foot, p.action_until, dx, dy, f.z)


def _arrival(m: Match, p: Player) -> Touch | None:
    """When a free ball will be at his feet, or as near as it will come."""
    f = m.ball.flight
    dx, dy, vx, vy = f.x - p.x, f.y - p.y, f.vx - p.vx, f.vy - p.vy
    speed = hypot(vx, vy) + 1e-9
    to_nearest_m, wide_m = -(dx * vx + dy * vy) / speed, abs(dx * vy - dy * vx) / speed
    seconds = max(to_nearest_m - sqrt(max(AT_FEET_M * AT_FEET_M - wide_m * wide_m, 0.0)), 0.0) / speed
    if to_nearest_m < 0 or wide_m > REACH_M or seconds > FORESIGHT_S or m.tick < p.no_touch_until:
        return None
    skill = Skill.CATCH if may_handle(m, p) else Skill.HEAD if must_head(m, p) else Skill.CONTROL
    z = max(f.z + f.vz * seconds - GRAVITY * seconds * seconds / 2, 0.0)
    tick = m.tick + seconds * TICKS_PER_S + 0.5  # he touches it on the next whole tick
    return Touch(p.id, skill, receiving_foot(m, p)[0], tick, dx + vx * seconds, dy + vy * seconds, z)
