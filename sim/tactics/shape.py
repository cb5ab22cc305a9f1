"""The team's shape: a block that slides with the ball, spreads in possession and squeezes out of it."""

from sim.codes import NOBODY, Phase, Role
from sim.compiler import compiled
from sim.maths import clamp, lerp, ramp, sign
from sim.pitch import IN_FROM_LINES_M, kept_inside, outfield, pitch_scale
from sim.rules.offside import offside_line_up
from sim.state import Match, Player, Team

DEEPEST_LINE_M = 6.0  # from its own goal line
LINE_CUSHION_M = 7.0  # kept between the line and the ball
MIDDLE_OF_BLOCK = 0.4  # of its depth
GOAL_SIDE_M = 5.0  # of the opponents' centre, where the block's is at ease
HOLDS_THE_MIDDLE = 0.5
USUAL_DEPTH, USUAL_WIDTH = 0.32, 0.7  # of an attacking team, as shares of the pitch
COMES_BACK_OUT = 0.36  # of the pitch's length from halfway, from a goal kick or the keeper's hands


@compiled
def measure_team(m: Match, team: Team) -> None:
    """Where its outfield players are as a whole, and which way they are going."""
    x, y, vx, vy, line_up, in_line = 0.0, 0.0, 0.0, 0.0, 0.0, 0
    end, side = m.pitch.length_m / 2, m.pitch.width_m / 2
    last_up, first_up, least_y, most_y = end, -end, side, -side
    for i in outfield(team):
        p = m.players[i]
        x, y, vx, vy, up = x + p.x, y + p.y, vx + p.vx, vy + p.vy, p.x * p.direction
        last_up, first_up, least_y, most_y = (
            min(last_up, up),
            max(first_up, up),
            min(least_y, p.y),
            max(most_y, p.y),
        )
        if p.is_in_line and i != team.presser:
            line_up, in_line = line_up + up, in_line + 1
    share = 1.0 / max(team.end - team.keeper - 1, 1)
    team.x, team.y, team.vx, team.vy = x * share, y * share, vx * share, vy * share
    team.depth_m, team.width_m = max(first_up - last_up, 0.0), max(most_y - least_y, 0.0)
    team.last_up, team.line_up = last_up, line_up / in_line if in_line else last_up


@compiled
def follow_ball(m: Match, team: Team, seconds: float) -> None:
    block = m.tactics.block
    up, left = m.next_x * team.direction, m.next_y * team.direction
    if m.phase == Phase.PLAY and m.ball.owner != NOBODY:
        carrier = m.players[m.ball.owner]
        up += carrier.vx * team.direction * block.carry_ahead_s
        left += carrier.vy * team.direction * block.carry_ahead_s
    if m.phase == Phase.GOAL_KICK or m.ball.in_hands:
        up = clamp(up, -COMES_BACK_OUT * m.pitch.length_m, COMES_BACK_OUT * m.pitch.length_m)
    team.focus_up = lerp(team.focus_up, up, min(block.follows_per_s * seconds, 1.0))
    team.focus_left = lerp(team.focus_left, left, min(block.follows_per_s * seconds, 1.0))
    if m.possession == team.id:
        team.spread = lerp(team.spread, 1.0, min(block.spreads_per_s * seconds, 1.0))
    else:
        team.spread = lerp(team.spread, 0.0, min(block.squeezes_per_s * seconds, 1.0))
    team.offside_up = offside_line_up(m, team)
    defend_back, defend_front = _defending_lines(m, team)
    attack_back, attack_front = _attacking_lines(m, team)
    end, scale = m.pitch.length_m / 2, pitch_scale(m)
    team.back_up = max(lerp(defend_back, attack_back, team.spread), DEEPEST_LINE_M * scale - end)
    team.front_up = min(lerp(defend_front, attack_front, team.spread), end - 7.0 * scale)


@compiled
def settle_shapes(m: Match) -> None:
    """For a staged moment: as if both teams had long been following this ball."""
    for team in m.teams:
        measure_team(m, team)
    for _ in range(2):  # Each team's lines depend on the other's.
        for team in m.teams:
            follow_ball(m, team, 60.0)


@compiled
def _defending_lines(m: Match, team: Team) -> tuple[float, float]:
    """Set by the ball, then drawn towards the opponents, so that the teams interlock."""
    block, scale, focus = m.tactics.block, pitch_scale(m), team.focus_up
    follows = block.line_steps_up if focus > 0.0 else block.line_drops
    back = block.defend_line_m * scale + follows * focus
    depth = block.defend_depth_m * scale * team.level.squeeze * team.traits.depth
    depth += block.press_stretch * max(focus, 0.0)
    rivals = m.teams[1 - team.id]
    depth += block.matches_depth * (rivals.depth_m - USUAL_DEPTH * m.pitch.length_m)
    their_centre = rivals.x * team.direction
    back = lerp(back, their_centre - GOAL_SIDE_M * scale - MIDDLE_OF_BLOCK * depth, block.interlock)
    back = min(
        min(back + (team.style.line_m + team.traits.line_m) * scale, focus - LINE_CUSHION_M * scale), 0.0
    )
    return back, max(back, DEEPEST_LINE_M * scale - m.pitch.length_m / 2) + depth


@compiled
def _attacking_lines(m: Match, team: Team) -> tuple[float, float]:
    """The back follows the ball, and the front is on their last man, if a pass could reach him there."""
    block, scale, focus, rivals = m.tactics.block, pitch_scale(m), team.focus_up, m.teams[1 - team.id]
    back = (block.attack_line_m + (team.style.line_m + team.traits.line_m) / 2) * scale
    back = min(back + block.attack_line_follows * focus, block.attack_line_most_m * scale)
    # With no offside a sweeper drops with him, and the two would walk each other back to the goal.
    their_line = team.offside_up if m.laws.offside else min(-rivals.last_up, -rivals.back_up)
    front = min(max(their_line + block.beyond_line_m, focus + 4.0), focus + block.furthest_ahead_m)
    return back, max(front, back + block.shallowest_attack_m * scale)


@compiled
def formation_spot(m: Match, p: Player) -> tuple[float, float]:
    """His place in the block, in his team's axes."""
    team = m.teams[p.team]
    defend_up, defend_left = _defending_spot(m, p)
    attack_up, attack_left = _attacking_spot(m, p)
    return lerp(defend_up, attack_up, team.spread), lerp(defend_left, attack_left, team.spread)


@compiled
def _bowed(share: float, by: float) -> float:
    """Moves those in between outwards, and leaves 0, 1 and -1 where they are."""
    return share * (1.0 + by * (1.0 - abs(share)))


@compiled
def _defending_spot(m: Match, p: Player) -> tuple[float, float]:
    team, block, end = m.teams[p.team], m.tactics.block, m.pitch.length_m / 2
    depth = p.defend_spot.depth + block.wingers_stay_up * (p.role == Role.WINGER)
    up = lerp(
        team.back_up,
        team.front_up,
        _bowed(depth - block.striker_drops * (p.role == Role.STRIKER), -block.midfield_drops),
    )
    if p.role == Role.STRIKER:
        up = max(up, block.striker_stays_m * pitch_scale(m))
    guarding_box = ramp(team.focus_up, -0.3 * end, -0.8 * end)
    width = block.defend_width * m.pitch.width_m * team.level.squeeze * team.traits.defend_width
    width += block.matches_width * (m.teams[1 - p.team].width_m - USUAL_WIDTH * m.pitch.width_m)
    middle = block.defend_slide * (1.0 - HOLDS_THE_MIDDLE * guarding_box) * team.focus_left
    middle = lerp(middle, m.teams[1 - p.team].y * p.direction, block.interlock_across)
    return up, middle + _bowed(p.defend_spot.side, block.defend_middle_width) * width * (
        1.0 - block.box_narrowing * guarding_box
    ) / 2


@compiled
def _attacking_spot(m: Match, p: Player) -> tuple[float, float]:
    team, block, spot = m.teams[p.team], m.tactics.block, p.attack_spot
    up = lerp(team.back_up, team.front_up, _bowed(spot.depth, block.midfield_joins))
    width = block.attack_width * m.pitch.width_m * team.traits.attack_width
    width *= 1.0 - block.final_third_narrowing * ramp(team.focus_up / m.pitch.length_m, 0.0, 0.35)
    left = _bowed(spot.side, block.attack_middle_width) * width / 2 + block.attack_slide * team.focus_left
    if p.role == Role.FULL_BACK:
        up += block.overlap_m * sign(spot.side) * clamp(4.0 * team.focus_left / m.pitch.width_m, -1.0, 1.0)
    elif spot.depth > 0.5:
        return _attack_the_box(m, p, up, left)
    return up, left


@compiled
def _attack_the_box(m: Match, p: Player, up: float, left: float) -> tuple[float, float]:
    """With the ball high up the pitch, the far winger and the midfield runner come in for it."""
    team, end = m.teams[p.team], m.pitch.length_m / 2
    arriving = ramp(team.focus_up, 0.4 * end, 0.75 * end)
    if p.role == Role.WINGER and p.attack_spot.side * team.focus_left > 0.0:
        return up, left
    post = sign(p.attack_spot.side) * min(abs(p.attack_spot.side) * 9.0, 7.0) * pitch_scale(m)
    further_m = m.tactics.block.arrives_in_box_m * arriving * (1.0 - p.attack_spot.depth)
    return up + further_m, lerp(left, post, 0.8 * arriving)


@compiled
def own_spot(m: Match, p: Player) -> tuple[float, float]:
    """His place in the block plus his own drift, in pitch axes."""
    up, left = formation_spot(m, p)
    return kept_inside(
        m, (up + p.drift_up) * p.direction, (left + p.drift_left) * p.direction, IN_FROM_LINES_M
    )


@compiled
def stay_onside(m: Match, p: Player, x: float) -> float:
    return min(x * p.direction, m.teams[p.team].offside_up - m.tactics.support.onside_m) * p.direction
