"""Moving off the ball: towards his place, along with the play, and on runs of his own."""

from profiles.tactics import Gait
from sim.chance import scatter, uniform
from sim.codes import NOBODY, Phase
from sim.compiler import compiled
from sim.maths import clamp, hypot, lerp, ramp
from sim.movement import BRISK, OUT_OF_PLACE_MPS, SHARP, move_into_place, run_to
from sim.pitch import distance, kept_inside, outfield, pitch_scale
from sim.state import Match, Player, Team
from sim.tactics.shape import formation_spot, settle_shapes

AHEAD_S = 2.0  # his target is where he would be after this long
AT_EASE_M = 3.0  # nearer his place than this, even a walk slows
NEAR_BALL_M, FAR_FROM_BALL_M = 12.0, 40.0
CLOSE_M, OUT_OF_TOUCH_M = 3.0, 14.0  # from the opponent he moves with
IN_FROM_GOAL_LINE_M = 3.0
LEAST_EFFORT = 0.4
MOST_GAINED_M = 20.0


@compiled
def gait_of(m: Match, team: int) -> Gait:
    return m.tactics.attack if m.possession == team else m.tactics.defence


@compiled
def move_with_play(m: Match, p: Player, x: float, y: float, urgency: float, opponent: int) -> None:
    """(x, y) is his place. Urgency is 0 for routine, 1 for danger."""
    if m.phase != Phase.PLAY or p.id == m.human.player:  # A rider's effort decides how far he roams.
        move_into_place(p, x, y, urgency)
        return
    gait, away = gait_of(m, p.team), distance(p, x, y)
    pace = gait.walk_mps * ramp(away, 0.0, AT_EASE_M) + gait.run_per_m * max(away - gait.well_out_m, 0.0)
    pace += (gait.pace_per_m + gait.urgent_per_m * urgency) * away
    vx, vy = _flow(m, p, opponent)
    vx, vy = vx + (x - p.x) * pace / (away + 1e-9), vy + (y - p.y) * pace / (away + 1e-9)
    effort = lerp(p.effort, 1.0, min(2.0 * urgency, 1.0))
    vx, vy = vx * effort, vy * effort
    if p.keeps_running > 0.0:
        p.own_vx, p.own_vy = p.keeps_running * (p.own_vx - vx), p.keeps_running * (p.own_vy - vy)
        p.keeps_running = 0.0
    vx, vy = vx + p.own_vx, vy + p.own_vy
    speed = hypot(vx, vy)
    share = min((OUT_OF_PLACE_MPS + 3.0 * urgency) / (speed + 1e-9), 1.0) * AHEAD_S
    x, y = kept_inside(m, p.x + vx * share, p.y + vy * share, 0.0)
    end, sharpness = (
        m.pitch.length_m / 2 - IN_FROM_GOAL_LINE_M,
        lerp(gait.sharpness, SHARP, urgency * urgency),
    )
    if abs(p.x + p.vx * AHEAD_S) > end:  # He pulls up before the goal line.
        sharpness = max(sharpness, BRISK)
    x = clamp(x, -end, end)
    run_to(p, x, y, distance(p, x, y) / AHEAD_S if speed > gait.stands_below_mps else 0.0, sharpness)


@compiled
def _involvement(m: Match, p: Player) -> float:
    near = ramp(distance(p, m.next_x, m.next_y) / pitch_scale(m), FAR_FROM_BALL_M, NEAR_BALL_M)
    return lerp(gait_of(m, p.team).far_share, 1.0, near)


@compiled
def _flow(m: Match, p: Player, opponent: int) -> tuple[float, float]:
    """The velocity that he takes from the play around him."""
    gait, team, rivals = gait_of(m, p.team), m.teams[p.team], m.teams[1 - p.team]
    vx = gait.after_ball_per_s * clamp(m.next_x - team.focus_up * p.direction, -MOST_GAINED_M, MOST_GAINED_M)
    vy = gait.after_ball_per_s * clamp(
        m.next_y - team.focus_left * p.direction, -MOST_GAINED_M, MOST_GAINED_M
    )
    carrier = m.players[m.next_player]
    vx, vy = vx + gait.with_carrier * carrier.vx, vy + gait.with_carrier * carrier.vy
    if opponent != NOBODY:
        man = m.players[opponent]
        share = gait.with_opponent * ramp(distance(man, p.x, p.y), OUT_OF_TOUCH_M, CLOSE_M)
        vx, vy = vx + share * man.vx, vy + share * man.vy
    everyone, involved = gait.with_everyone / 2, _involvement(m, p)
    return vx * involved + everyone * (team.vx + rivals.vx), vy * involved + everyone * (team.vy + rivals.vy)


@compiled
def start_own_run(m: Match, p: Player, along_x: float, along_y: float) -> None:
    """The direction's length scales the run. Most are slight, and a few are sharp."""
    gait = gait_of(m, p.team)
    p.effort, lot = max(p.work_rate + scatter(m, gait.effort_spread), LEAST_EFFORT), uniform(m)
    mps = gait.own_run_mps * p.effort * (0.4 + 1.8 * lot * lot) * _involvement(m, p)
    p.own_vx, p.own_vy = p.own_vx + along_x * mps, p.own_vy + along_y * mps


@compiled
def fade_own_runs(m: Match, team: Team, seconds: float) -> None:
    gait = gait_of(m, team.id)
    drift, run = 1.0 - gait.drift_fades_per_s * seconds, 1.0 - gait.own_run_fades_per_s * seconds
    for i in outfield(team):
        p = m.players[i]
        p.drift_up, p.drift_left = p.drift_up * drift, p.drift_left * drift
        p.own_vx, p.own_vy = p.own_vx * run, p.own_vy * run


@compiled
def _drift_to_here(m: Match, p: Player, share: float) -> None:
    up, left = formation_spot(m, p)
    p.drift_up, p.drift_left = share * (p.x * p.direction - up), share * (p.y * p.direction - left)


@compiled
def carry_on_from_here(m: Match, p: Player) -> None:
    """Nobody snaps back to a mark on the grass: his place and his run become his own, and then fade."""
    gait = gait_of(m, p.team)
    _drift_to_here(m, p, gait.keeps_place)
    p.own_vx, p.own_vy, p.keeps_running = p.vx, p.vy, gait.keeps_running + 1e-9


@compiled
def take_over_staged_moment(m: Match) -> None:
    """Every man is where he chose to be, and staging has left the run he was on as his own."""
    m.is_newly_staged = False
    settle_shapes(m)
    for team in m.teams:
        gait = gait_of(m, team.id)
        for i in outfield(team):
            _drift_to_here(m, m.players[i], gait.staged_keeps_place)
            m.players[i].keeps_running = gait.staged_keeps_running + 1e-9
