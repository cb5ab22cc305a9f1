"""What the play is about to ask of the human. The coach and the bike hear it; the match does not."""

from sim.codes import NOBODY, Call, Phase, Role
from sim.pitch import distance, goal_distance, is_goal_side, pitch_scale, room_on_ball, since
from sim.state import Match, Player
from sim.tactics.lanes import daylight_m

OPTION_WITHIN_M = 35.0
OPTION_LANE_M = 0.8
OPTION_AFTER_WHISTLE_S = 1.5
PRESS_CALL_M = 11.0
RECOVER_CALL_M = 6.0
RUN_CALL_M = 28.0
BUILD_UP_M = 5.0  # further than this inside his own half, having the ball takes no effort
HEAD_UP_M = 3.0  # the room a team-mate needs to look for a runner
DANGER_SHARE = 0.55  # of the pitch's length, from his own goal


def is_option(m: Match, p: Player) -> bool:
    """Whether a pass could reach him now, or from the team-mate the ball is going to."""
    if m.ball.receiver == p.id:
        return True
    passer = m.players[m.next_player]
    if passer.team != p.team or passer.id == p.id or m.phase == Phase.FULL_TIME:
        return False
    if m.phase != Phase.PLAY and since(m, m.restart.awarded_tick) < OPTION_AFTER_WHISTLE_S:
        return False
    in_range = distance(p, m.next_x, m.next_y) < OPTION_WITHIN_M
    return in_range and daylight_m(m, p, m.next_x, m.next_y, p.x, p.y) > OPTION_LANE_M


def play_calls_for(m: Match, p: Player) -> Call:
    """The effort that the play is about to ask of him, whether or not he has the legs for it."""
    if m.phase != Phase.PLAY:
        return Call.NONE
    if p.id == m.ball.receiver or p.id == m.ball.owner:
        return Call.RECEIVE if m.next_x * p.direction > -BUILD_UP_M else Call.NONE
    away = distance(p, m.next_x, m.next_y)
    if m.possession == p.team:
        head_up = m.ball.owner != NOBODY and room_on_ball(m, m.teams[p.team]) > HEAD_UP_M
        on = head_up and away < RUN_CALL_M and m.next_x * p.direction > 0.0 and p.role != Role.CENTRE_BACK
        return Call.RUN if on else Call.NONE
    if is_goal_side(m, p, m.next_x, m.next_y):
        return Call.PRESS if away < PRESS_CALL_M * pitch_scale(m) else Call.NONE
    in_danger = goal_distance(m, -p.direction, m.next_x, m.next_y) < DANGER_SHARE * m.pitch.length_m
    beaten = (p.x - m.next_x) * p.direction > RECOVER_CALL_M and p.role != Role.STRIKER
    return Call.RECOVER if in_danger and beaten else Call.NONE
