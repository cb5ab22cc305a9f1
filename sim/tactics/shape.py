"""The team's shape: a block that slides with the ball, spreads in possession and squeezes out of it."""

from sim.codes import NOBODY, Phase, Role
from sim.compiler import compiled
from sim.maths import clamp, lerp, ramp, sign
from sim.pitch import IN_FROM_LINES_M, kept_inside, outfield, pitch_scale
from sim.rules.offside import offside_line_up
from sim.state import Match, Player, Team

FOCUS_PER_S = 0.8
SPREAD_PER_S = 0.57
SQUEEZE_PER_S = 0.48
CARRY_AHEAD_S = 1.08
DRIFT_FADE_PER_S = 0.2
MOMENTUM_AHEAD_S = 2.1
FLOW_AHEAD_S = 2.4

# The last line with the ball on halfway, and how many metres it moves for each metre the ball does.
DEFEND_LINE_M = -24.5
ATTACK_LINE_M = -11.7
DEFEND_LINE_FOLLOWS = 0.57
ATTACK_LINE_FOLLOWS = 0.55
DEEPEST_LINE_M = 6.0  # from its own goal line
LINE_CUSHION_M = 7.0  # kept between the line and the ball
DEFEND_SLIDE = 0.45
ATTACK_SLIDE = 0.23
HOLDS_THE_MIDDLE = 0.5
BOX_NARROWING = 0.22
STRIKER_STAYS_M = -16.0
ONSIDE_M = 0.8
ARRIVE_IN_BOX_M = 9.0


@compiled
def follow_ball(m: Match, team: Team, seconds: float) -> None:
    up, left = m.next_x * team.direction, m.next_y * team.direction
    if m.phase == Phase.PLAY and m.ball.owner != NOBODY:
        carrier = m.players[m.ball.owner]
        up += carrier.vx * team.direction * CARRY_AHEAD_S
        left += carrier.vy * team.direction * CARRY_AHEAD_S
    if m.phase == Phase.GOAL_KICK or m.ball.in_hands:  # Everyone knows it is coming back out.
        up = clamp(up, -0.3 * m.pitch.length_m, 0.3 * m.pitch.length_m)
    team.focus_up = lerp(team.focus_up, up, min(FOCUS_PER_S * seconds, 1.0))
    team.focus_left = lerp(team.focus_left, left, min(FOCUS_PER_S * seconds, 1.0))
    if m.possession == team.id:
        team.spread = lerp(team.spread, 1.0, min(SPREAD_PER_S * seconds, 1.0))
    else:
        team.spread = lerp(team.spread, 0.0, min(SQUEEZE_PER_S * seconds, 1.0))
    _set_lines(m, team)
    for i in outfield(team):
        p = m.players[i]
        p.drift_up *= max(1.0 - DRIFT_FADE_PER_S * seconds, 0.0)
        p.drift_left *= max(1.0 - DRIFT_FADE_PER_S * seconds, 0.0)


def settle_shape(m: Match, team: Team) -> None:
    """For a staged moment: as if the team had long been following this ball."""
    follow_ball(m, team, 60.0)


@compiled
def _set_lines(m: Match, team: Team) -> None:
    scale, end, focus = pitch_scale(m), m.pitch.length_m / 2, team.focus_up
    defend = (DEFEND_LINE_M + team.style.line_m) * scale + DEFEND_LINE_FOLLOWS * focus
    attack = (ATTACK_LINE_M + team.style.line_m / 2) * scale + ATTACK_LINE_FOLLOWS * focus
    back = lerp(min(min(defend, focus - LINE_CUSHION_M * scale), 0.0), min(attack, 6.0), team.spread)
    team.back_up = max(back, DEEPEST_LINE_M * scale - end)
    depth = lerp(m.block.defend_depth_m * team.level.squeeze, m.block.attack_depth_m, team.spread)
    team.front_up = min(team.back_up + depth, end - 7.0 * scale)
    team.offside_up = offside_line_up(m, team)


@compiled
def formation_spot(m: Match, p: Player) -> tuple[float, float]:
    """His place in the block, in his team's axes."""
    team, block, end = m.teams[p.team], m.block, m.pitch.length_m / 2
    depth = lerp(p.defend_spot.depth, p.attack_spot.depth, team.spread)
    up = lerp(team.back_up, team.front_up, depth)
    guarding_box = ramp(team.focus_up, -0.3 * end, -0.8 * end)
    defend_width = block.defend_width_m * team.level.squeeze * (1.0 - BOX_NARROWING * guarding_box)
    slide = DEFEND_SLIDE * (1.0 - HOLDS_THE_MIDDLE * guarding_box)
    defend = p.defend_spot.side * defend_width / 2 + slide * team.focus_left
    attack = p.attack_spot.side * block.attack_width_m / 2 + ATTACK_SLIDE * team.focus_left
    if depth > 0.6:
        up, attack = _attack_the_box(m, p, up, attack)
    if p.role == Role.STRIKER:
        up = max(up, STRIKER_STAYS_M * pitch_scale(m))
    return up, lerp(defend, attack, team.spread)


@compiled
def _attack_the_box(m: Match, p: Player, up: float, left: float) -> tuple[float, float]:
    """With the ball high up the pitch, the far winger and the midfield runner come in for it."""
    team, end = m.teams[p.team], m.pitch.length_m / 2
    arriving = ramp(team.focus_up, 0.4 * end, 0.75 * end) * team.spread
    if p.role == Role.WINGER and left * team.focus_left > 0.0:
        return up, left
    post = sign(p.attack_spot.side) * min(abs(p.attack_spot.side) * 9.0, 7.0) * pitch_scale(m)
    return up + ARRIVE_IN_BOX_M * arriving * (1.0 - p.attack_spot.depth), lerp(left, post, 0.8 * arriving)


@compiled
def own_spot(m: Match, p: Player) -> tuple[float, float]:
    """His place in the block plus his own drift, in pitch axes."""
    up, left = formation_spot(m, p)
    return kept_inside(
        m, (up + p.drift_up) * p.direction, (left + p.drift_left) * p.direction, IN_FROM_LINES_M
    )


@compiled
def stay_onside(m: Match, p: Player, x: float) -> float:
    return min(x * p.direction, m.teams[p.team].offside_up - ONSIDE_M) * p.direction


@compiled
def carry_on_from_here(m: Match, p: Player, share: float) -> None:
    """Nobody snaps back to a mark on the grass: where he was going becomes his drift, which then fades."""
    x, y = p.x + p.vx * MOMENTUM_AHEAD_S, p.y + p.vy * MOMENTUM_AHEAD_S
    for i in range(m.player_count):  # He is carried along by the way everyone is moving, too.
        x += m.players[i].vx * FLOW_AHEAD_S / m.player_count
        y += m.players[i].vy * FLOW_AHEAD_S / m.player_count
    up, left = formation_spot(m, p)
    p.drift_up, p.drift_left = share * (x * p.direction - up), share * (y * p.direction - left)
