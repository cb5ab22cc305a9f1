"""The person's kicks go where they aim. Help finds the team-mate nearest that line, never the better one."""

from math import pi

from sim.codes import NOBODY
from sim.compiler import compiled
from sim.inputs import STICK_STEPS
from sim.maths import acos, unit
from sim.pitch import distance, goal_distance, squad
from sim.skills.kicking import plan_kick
from sim.state import Duty, Kick, Match, Player
from sim.tactics.passing import (
    LONGEST_LOFT_M,
    NO_OPTION,
    loft_to,
    pass_into_space,
    pass_to_feet,
    roll_seconds,
)
from sim.tactics.shooting import aim_shot, open_corner

NEARER_RAD_PER_M = 0.003  # of two men on one line, he means the nearer
INTO_SPACE_M = 16.0
SHOOTS_WITHIN_M = 40.0
CLEARS_M = 35.0


@compiled
def aimed_at(m: Match, p: Player, along_x: float, along_y: float) -> int:
    """The team-mate that a pass that way would go to, or nobody."""
    help_rad = m.teams[1 - p.team].level.aim_help_deg * pi / 180
    best, least = NOBODY, 1e9
    for i in squad(m.teams[p.team]):
        mate = m.players[i]
        length = distance(p, mate.x, mate.y)
        to_x, to_y = unit(mate.x - p.x, mate.y - p.y)
        off_aim = acos(to_x * along_x + to_y * along_y)
        miss = off_aim + NEARER_RAD_PER_M * length
        if i != p.id and length < LONGEST_LOFT_M and off_aim <= help_rad and miss < least:
            best, least = i, miss
    return best


@compiled
def aim_pass(m: Match, p: Player, lofted: bool) -> None:
    along_x, along_y = m.human.aim_x, m.human.aim_y
    receiver = aimed_at(m, p, along_x, along_y)
    if receiver != NOBODY:
        plan_pass_to(m, p, m.players[receiver], lofted)
        return
    x, y = p.x + along_x * INTO_SPACE_M, p.y + along_y * INTO_SPACE_M
    if lofted:
        plan_kick(p.plan, Kick.LOFTED_PASS, x, y, 0.3, 1.4)
    else:
        plan_kick(p.plan, Kick.GROUND_PASS, x, y, 0.0, roll_seconds(INTO_SPACE_M))


@compiled
def plan_pass_to(m: Match, p: Player, mate: Player, lofted: bool) -> None:
    """One that is too long to roll is lofted, and a runner may be led."""
    p.plan.value = NO_OPTION
    if not lofted:
        pass_to_feet(m, p, mate, 0.0)
    if p.plan.kick == Kick.NONE:
        loft_to(m, p, mate, 0.0)
    if mate.duty == Duty.RUN_IN_BEHIND:
        pass_into_space(m, p, mate, 0.0)


@compiled
def aim_at_goal(m: Match, p: Player) -> None:
    """The stick picks the corner. Out of range, the button clears the ball."""
    human = m.human
    if goal_distance(m, p.direction, p.x, p.y) > SHOOTS_WITHIN_M:
        plan_kick(
            p.plan, Kick.CLEARANCE, p.x + CLEARS_M * human.aim_x, p.y + CLEARS_M * human.aim_y, 0.0, 2.2
        )
    elif abs(human.move_y) > STICK_STEPS // 2:
        aim_shot(m, p, 1.0 if human.move_y > 0 else -1.0)
    else:
        aim_shot(m, p, open_corner(m, p))
