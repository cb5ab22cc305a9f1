"""How opponents treat the human: by lot, a man gets tight behind him, or they stand off and lie in wait for
the ball back. So he cannot know which touch is safe without looking.
"""

from sim.chance import between, chance, either_side
from sim.codes import NOBODY, Action, Phase, Role
from sim.compiler import compiled
from sim.constants import TOUCH_WITHIN_S
from sim.maths import hypot, rotated, sign, unit
from sim.movement import SHARP, run_to
from sim.pitch import after, distance, goal_distance, nearest, outfield, since
from sim.state import Duty, Match, Player

KEEPS_TO_IT_S = 2.5
SHOULDER_RAD = (0.75, 1.1)  # from straight behind: a head on a saddle can just find him there
SIDE_BALL_COS = (-0.35, 0.96)  # of its bearing from up the pitch. Then he takes the goal-side shoulder
TIGHT_M = 1.6
THERE_M = 3.6
LEADS_S = 0.45
CLOSES_PER_S = 2.0
COMES_FROM_M = 16.0
KEEPS_THE_JOB_M = 3.0
IN_RANGE_M = 32.0  # of the ball
STAND_OFF_M = 7.5
BACKS_OFF_MPS = 5.5
NO_ROOM_WITHIN_M = 17.0  # of their goal
CLEAR_OF_LANE_M = 5.0
SCREENS_FROM_M = 2.5  # in front of the passer
SCREEN_COMES_FROM_M = 9.0


@compiled
def plan_marking(m: Match) -> None:
    """Their choice is made afresh as the ball moves between his team-mates, never once it is on its way."""
    marking, you = m.human.marking, m.players[m.human.player]
    if m.players[m.next_player].team != you.team or m.possession != you.team:
        marking.marker = marking.screen = marking.passer = NOBODY
    elif m.next_player != you.id:
        if m.next_player != marking.passer and m.tick >= marking.kept_until:
            marking.is_tight = chance(m, m.teams[1 - you.team].level.marks_tight)
            marking.shoulder_rad = either_side(m) * between(m, SHOULDER_RAD[0], SHOULDER_RAD[1])
            marking.kept_until = after(m, KEEPS_TO_IT_S)
        marking.passer, marking.screen, marking.is_settled = m.next_player, NOBODY, False
        marking.ball_x, marking.ball_y = m.next_x, m.next_y
        marking.marker = _pick_marker(m, you)
    elif m.ball.owner == you.id:
        marking.marker, marking.kept_until = NOBODY, m.tick
        if since(m, m.ball.owned_tick) > TOUCH_WITHIN_S and m.tick >= marking.drops_off_until:
            marking.passer = marking.screen = NOBODY
    elif marking.passer != NOBODY and not marking.is_settled:
        _settle(m, you)


@compiled
def _settle(m: Match, you: Player) -> None:
    """As the pass is played. A marker who is not there yet gives it up, so a look taken now holds good."""
    marking, passer = m.human.marking, m.players[m.human.marking.passer]
    marking.is_settled = True
    if marking.marker == NOBODY or distance(m.players[marking.marker], you.x, you.y) > THERE_M:
        marking.is_tight, marking.marker = False, NOBODY
    screen = nearest(m, outfield(m.teams[1 - you.team]), passer.x, passer.y)
    if not marking.is_tight and distance(screen, passer.x, passer.y) < SCREEN_COMES_FROM_M:
        marking.screen = screen.id


@compiled
def _pick_marker(m: Match, you: Player) -> int:
    marking, team = m.human.marking, m.teams[1 - you.team]
    if not marking.is_tight or distance(you, m.next_x, m.next_y) > IN_RANGE_M:
        return NOBODY
    x, y = _on_his_shoulder(m, you)
    best, least = NOBODY, COMES_FROM_M
    for i in outfield(team):
        away = distance(m.players[i], x, y) - KEEPS_THE_JOB_M * (i == marking.marker)
        if away < least and i != team.presser and i != team.chaser:
            best, least = i, away
    return best


@compiled
def _on_his_shoulder(m: Match, you: Player) -> tuple[float, float]:
    marking = m.human.marking
    behind_x, behind_y = unit(you.x - marking.ball_x, you.y - marking.ball_y)
    shoulder_rad = marking.shoulder_rad
    if SIDE_BALL_COS[0] < -behind_x * you.direction < SIDE_BALL_COS[1]:
        shoulder_rad = -abs(shoulder_rad) * sign(behind_y * you.direction)
    side_x, side_y = rotated(behind_x, behind_y, shoulder_rad)
    return you.x + you.vx * LEADS_S + side_x * TIGHT_M, you.y + you.vy * LEADS_S + side_y * TIGHT_M


@compiled
def has_a_job_on_him(m: Match, p: Player) -> bool:
    return p.id == m.human.marking.marker or p.id == m.human.marking.screen


@compiled
def mind_the_human(m: Match, p: Player) -> None:
    """Overrules where an opponent's own duty has just sent him."""
    marking, you = m.human.marking, m.players[m.human.player]
    is_busy = p.duty == Duty.MEET_BALL or p.action == Action.TACKLE or p.role == Role.KEEPER
    if marking.passer == NOBODY or p.team == you.team or is_busy or not _is_open_play(m):
        return
    if p.id == marking.marker:
        x, y = _on_his_shoulder(m, you)
        run_to(p, x, y, you.speed_mps + CLOSES_PER_S * distance(p, x, y), SHARP)
    elif p.id == marking.screen:
        passer = m.players[marking.passer]
        along_x, along_y = unit(you.x - passer.x, you.y - passer.y)
        x, y = passer.x + along_x * SCREENS_FROM_M, passer.y + along_y * SCREENS_FROM_M
        run_to(p, x, y, p.top_speed_mps, SHARP)
    elif marking.is_tight and m.next_player == you.id:
        _leave_the_ball_back(m, p, you)
    elif not marking.is_tight and (p.duty == Duty.DEFEND_ZONE or m.next_player == you.id):
        _stand_off(m, p, you)


@compiled
def _leave_the_ball_back(m: Match, p: Player, you: Player) -> None:
    """With a man tight on him they expect the turn, so those near the passer drop off to cover it."""
    passer = m.players[m.human.marking.passer]
    along_x, along_y = unit(passer.x - you.x, passer.y - you.y)
    along = (p.x - you.x) * along_x + (p.y - you.y) * along_y
    aside = (p.y - you.y) * along_x - (p.x - you.x) * along_y
    is_level = CLEAR_OF_LANE_M / 2 < along < distance(passer, you.x, you.y) + CLEAR_OF_LANE_M
    if is_level and abs(aside) < CLEAR_OF_LANE_M:
        away = sign(aside) * CLEAR_OF_LANE_M
        run_to(p, p.x - along_y * away, p.y + along_x * away, BACKS_OFF_MPS, SHARP)


@compiled
def _is_open_play(m: Match) -> bool:
    """A restart's rules keep men where they are, except at a throw-in."""
    return m.phase == Phase.PLAY or m.phase == Phase.THROW_IN


@compiled
def _stand_off(m: Match, p: Player, you: Player) -> None:
    x, y = you.x + you.vx * LEADS_S, you.y + you.vy * LEADS_S
    if hypot(p.target_x - x, p.target_y - y) > STAND_OFF_M and distance(p, x, y) > STAND_OFF_M:
        return
    if goal_distance(m, you.direction, x, y) < NO_ROOM_WITHIN_M:
        return
    away_x, away_y = unit(p.x - x, p.y - y)
    pace = BACKS_OFF_MPS if distance(p, x, y) < STAND_OFF_M else p.pace_mps
    run_to(p, x + away_x * STAND_OFF_M, y + away_y * STAND_OFF_M, pace, SHARP)
