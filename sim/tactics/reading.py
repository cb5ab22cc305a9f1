"""Reading the ball: who can get to it first, and where."""

from sim.ball import PATH_STEP_S, RADIUS_M, forecast
from sim.codes import AWAY, HOME, NOBODY, Phase, Role
from sim.compiler import compiled
from sim.legs import willingness
from sim.movement import SHARP, run_to, shortfall_m
from sim.pitch import bearing, distance, in_box, kept_inside, since, squad
from sim.skills.contact import may_play
from sim.state import PATH_POINTS, Kick, Match, Player, Team

NEVER_S = 99.0  # for a ball that goes out first; his distance from where it does is added, to rank him
KEEP_IN_M = 8.0
PLAYABLE_M = 2.0
TO_FEET_M = 0.5  # he lets a throw drop this low
FORECAST_LASTS_S = 0.8
DISGUISE_S = 0.1
WORTH_A_RACE_S = 0.35
RECEIVER_FIRST_S = 0.8  # how much sooner a team-mate must be to take over a pass meant for another
SWEEP_MARGIN_S = 0.35
UNHURRIED_M = 3.5  # with time, the receiver lets the ball come this much nearer to where he is


@compiled
def reaction_left_s(m: Match, p: Player) -> float:
    """How much longer before he has seen where the last kick is going."""
    ball = m.ball
    kicker = m.players[ball.last_touch]
    if p.id == ball.receiver:
        return 0.0
    needed = m.teams[p.team].level.reaction_s
    if kicker.team != p.team and ball.receiver != NOBODY:
        needed += DISGUISE_S * m.teams[kicker.team].level.disguise
    return max(needed - since(m, ball.touch_tick), 0.0)


@compiled
def _find_meeting(m: Match, p: Player, spare_m: float) -> None:
    """The first point on the ball's path he can reach with that much running to spare."""
    elapsed = since(m, m.ball.path_tick)
    delay = reaction_left_s(m, p)
    highest = PLAYABLE_M + 0.5 if p.role == Role.KEEPER else PLAYABLE_M
    if m.ball.kick == Kick.THROW and p.id == m.ball.receiver:
        highest = TO_FEET_M
    for i in range(int(elapsed / PATH_STEP_S) + 1, PATH_POINTS):
        point = m.ball.path[i]
        if abs(point.x) > m.pitch.length_m / 2 + RADIUS_M or abs(point.y) > m.pitch.width_m / 2 + RADIUS_M:
            p.meet_x, p.meet_y = kept_inside(m, point.x, point.y, 0.0)
            p.meet_s = NEVER_S + distance(p, p.meet_x, p.meet_y)
            return
        seconds = i * PATH_STEP_S - elapsed
        if point.z <= highest and shortfall_m(p, point.x, point.y, seconds, delay) <= -spare_m * seconds / 2:
            p.meet_x, p.meet_y, p.meet_s = point.x, point.y, seconds
            return
    last = m.ball.path[PATH_POINTS - 1]
    p.meet_x, p.meet_y = last.x, last.y
    p.meet_s = PATH_POINTS * PATH_STEP_S + distance(p, last.x, last.y) / p.top_speed_mps


@compiled
def _first_to_ball(m: Match, team: Team) -> int:
    best, soonest = NOBODY, 1e9
    for i in squad(team):
        p = m.players[i]
        _find_meeting(m, p, 0.0)
        seconds = p.meet_s
        if i == m.ball.receiver:
            seconds -= RECEIVER_FIRST_S
        elif i == m.human.marking.marker and m.ball.receiver == m.human.player:
            continue  # A race for it would tell a rider who had not looked that he is there.
        elif willingness(m, p) < 1.0 or p.offside or not may_play(m, p):
            continue
        elif p.role == Role.KEEPER and not in_box(m, -p.direction, p.meet_x, p.meet_y):
            seconds += 1.0
        if seconds < soonest:
            best, soonest = i, seconds
    return best


@compiled
def read_ball(m: Match) -> None:
    """Names each team's one chaser, and the player and place that play will go on from."""
    ball = m.ball
    home, away = m.teams[HOME], m.teams[AWAY]
    home.chaser, away.chaser = NOBODY, NOBODY
    if m.phase != Phase.PLAY:
        m.next_player, m.next_x, m.next_y = m.restart.taker, m.restart.x, m.restart.y
    elif ball.owner != NOBODY:
        m.next_player, m.next_x, m.next_y = ball.owner, ball.flight.x, ball.flight.y
    else:
        if m.replan or since(m, ball.path_tick) > FORECAST_LASTS_S:
            forecast(m)
        first, second = m.players[_first_to_ball(m, home)], m.players[_first_to_ball(m, away)]
        nearer = distance(second, second.meet_x, second.meet_y) < distance(first, first.meet_x, first.meet_y)
        if second.meet_s < first.meet_s or (second.meet_s == first.meet_s and nearer):
            first, second = second, first
        _send_chasers(m, first, second)


@compiled
def _send_chasers(m: Match, first: Player, second: Player) -> None:
    lead_s = second.meet_s - first.meet_s
    going_out = first.meet_s >= NEVER_S
    to_keep_it_in = first.team == m.players[m.ball.last_touch].team and first.meet_s < NEVER_S + KEEP_IN_M
    if not going_out or to_keep_it_in or first.id == m.ball.receiver:
        m.teams[first.team].chaser = first.id
    in_the_race = lead_s < WORTH_A_RACE_S and not going_out and second.role != Role.KEEPER
    if in_the_race or second.id == m.ball.receiver:
        m.teams[second.team].chaser = second.id
    if lead_s > SWEEP_MARGIN_S and first.id == m.ball.receiver:
        _let_it_come(m, first, second.meet_s - SWEEP_MARGIN_S)
    m.next_player, m.next_x, m.next_y = first.id, first.meet_x, first.meet_y


@compiled
def _let_it_come(m: Match, p: Player, latest_s: float) -> None:
    """Unchallenged, he takes the pass in his stride instead of racing to it."""
    x, y, seconds = p.meet_x, p.meet_y, p.meet_s
    _find_meeting(m, p, UNHURRIED_M)
    if p.meet_s > min(latest_s, seconds + 0.8):
        p.meet_x, p.meet_y, p.meet_s = x, y, seconds


@compiled
def meet_ball(m: Match, p: Player) -> None:
    """Only the man who is going for the ball runs flat out, and only when he has to."""
    if reaction_left_s(m, p) > 0.0:
        return
    f = m.ball.flight
    needed = distance(p, p.meet_x, p.meet_y) / max(p.meet_s - 0.15, 0.1)
    contested = m.teams[1 - p.team].chaser != NOBODY
    run_to(p, p.meet_x, p.meet_y, needed * (1.5 if contested else 1.15) + 0.6, SHARP)
    p.want_facing_rad = bearing(p, f.x, f.y)
