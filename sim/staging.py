"""Starts the ordinary engine from a tracked moment.

Only the starting state is worked out here: who plays where, who has the ball, and where each man was going.
From the first tick it is the same game as any other.
"""

from collections.abc import Sequence
from itertools import combinations
from math import fsum, sqrt
from statistics import fmean
from typing import NamedTuple

from profiles.formations import Place
from profiles.formats import FormationSpot
from profiles.match import MatchSetup
from sim.chance import between
from sim.codes import AWAY, HOME, Phase
from sim.game import Game
from sim.maths import atan2, hypot, lerp
from sim.movement import EASY, run_to
from sim.pitch import after, distance, kept_inside, nearest, outfield, squad
from sim.setup import empty_pitch, face, stand
from sim.skills.carrying import take_ball
from sim.state import Duty, Kick, Match, Player, Team
from sim.structs import fill
from sim.tactics.reading import read_ball

FASTEST_BALL_MPS = 30.0
CONTROL_M = 2.0
CONTROL_SLIP_MPS = 6.0
PASS_MPS = 4.0
OWN_FORMATION = 0.4
# Where a man means to run: he goes on changing pace as he was, and joins in with what everyone is doing.
SPEEDS_UP_FOR_S = 1.1
JOINS_IN, JOINS_IN_FOR_S = 0.15, 0.6
DECIDES_IN_S = 0.8  # the man on the ball goes on as he was until then
AIRBORNE_MPS = 24.0


class Motion(NamedTuple):
    x: float
    y: float
    vx: float = 0.0
    vy: float = 0.0
    ax: float = 0.0
    ay: float = 0.0


class TrackedPlayer(NamedTuple):
    team: int
    keeper: bool
    now: Motion
    usual_x: float  # his average place over the play so far, which says more about his role than one frame
    usual_y: float


class Moment(NamedTuple):
    """In pitch axes. Each team has one keeper and no more outfielders than the format has places."""

    players: Sequence[TrackedPlayer]
    ball: Motion
    last_touch: int | None  # index into `players`, if the play so far shows it


class Staged(NamedTuple):
    game: Game
    ids: list[int]  # the game's id for each of the moment's players


def stage(setup: MatchSetup, moment: Moment, tick: int = 0) -> Staged:
    line_ups = setup.line_ups()
    casts = [_cast(moment, team, line_ups[team]) for team in (HOME, AWAY)]
    m = empty_pitch(
        setup, [[line_ups[team][place] for place in sorted(casts[team])] for team in (HOME, AWAY)]
    )
    m.tick = tick
    ids = [m.teams[tracked.team].keeper for tracked in moment.players]
    for team, cast in zip(m.teams, casts, strict=True):
        for player_id, place in zip(outfield(team), sorted(cast), strict=True):
            ids[cast[place]] = player_id
    everyone = Motion(*map(fmean, zip(*(p.now for p in moment.players if not p.keeper), strict=True)))
    for player_id, tracked in zip(ids, moment.players, strict=True):
        _place_player(m, m.players[player_id], tracked.now, everyone)
    for team in m.teams:
        _adopt_their_formation(m, team, dict(zip(ids, moment.players, strict=True)))
    _place_ball(m, moment.ball, None if moment.last_touch is None else ids[moment.last_touch])
    _hand_out_duties(m)
    return Staged(Game(setup, m), ids)


def _cast(moment: Moment, team: int, places: Sequence[Place]) -> dict[int, int]:
    """Place to tracked player: the pairing that best lays the formation over where the men usually stand."""
    squad_list = [i for i, p in enumerate(moment.players) if p.team == team]
    men = [i for i in squad_list if not moment.players[i].keeper]
    if len(squad_list) != len(men) + 1 or not 1 <= len(men) <= len(places):
        raise ValueError(f"a team needs one keeper and 1 to {len(places)} outfield players")
    direction = 1.0 if team == HOME else -1.0
    ups = _standardised([moment.players[i].usual_x * direction for i in men])
    lefts = _standardised([moment.players[i].usual_y * direction for i in men])
    depths = _standardised([place.attack.depth + place.defend.depth for place in places])
    sides = _standardised([place.attack.side + place.defend.side for place in places])
    # Cheapest way to give the first n men each set of n places: exact, and only 1,024 sets.
    best: dict[tuple[int, ...], tuple[float, tuple[int, ...]]] = {(): (0.0, ())}
    for n in range(len(men)):
        for taken in combinations(range(len(places)), n + 1):
            options = []
            for k, place in enumerate(taken):
                cost, order = best[taken[:k] + taken[k + 1 :]]
                along, across = ups[n] - depths[place], lefts[n] - sides[place]
                options.append((cost + along * along + across * across, (*order, place)))
            best[taken] = min(options)
    _, order = min(option for taken, option in best.items() if len(taken) == len(men))
    return dict(zip(order, men, strict=True))


def _standardised(values: list[float]) -> list[float]:
    mean = fsum(values) / len(values)
    spread = sqrt(fsum((value - mean) * (value - mean) for value in values) / len(values)) + 1e-9
    return [(value - mean) / spread for value in values]


def _adopt_their_formation(m: Match, team: Team, tracked: dict[int, TrackedPlayer]) -> None:
    """Real teams are seldom a neat 4-3-3, so each place moves towards where its man really plays."""
    ups = [tracked[i].usual_x * team.direction for i in outfield(team)]
    lefts = [tracked[i].usual_y * team.direction for i in outfield(team)]
    for i, up, left in zip(outfield(team), ups, lefts, strict=True):
        depth = (up - min(ups)) / (max(ups) - min(ups) + 1e-9)
        side = 2 * (left - min(lefts)) / (max(lefts) - min(lefts) + 1e-9) - 1
        for spot in (m.players[i].attack_spot, m.players[i].defend_spot):
            moved = FormationSpot(
                depth=lerp(spot.depth, depth, OWN_FORMATION), side=lerp(spot.side, side, OWN_FORMATION)
            )
            fill(spot, moved)


def _capped(motion: Motion, most_mps: float) -> tuple[float, float]:
    """Trackers jump now and then; nothing moves faster than it can."""
    share = min(most_mps / (hypot(motion.vx, motion.vy) + 1e-9), 1.0)
    return motion.vx * share, motion.vy * share


def _place_player(m: Match, p: Player, now: Motion, everyone: Motion) -> None:
    stand(p, *kept_inside(m, now.x, now.y, -2.0))
    p.vx, p.vy = _capped(now, p.top_speed_mps)
    p.speed_mps = hypot(p.vx, p.vy)
    if p.speed_mps > 0.5:
        face(p, atan2(p.vy, p.vx))
    meant = now._replace(
        vx=p.vx + SPEEDS_UP_FOR_S * now.ax + JOINS_IN * everyone.vx + JOINS_IN_FOR_S * everyone.ax,
        vy=p.vy + SPEEDS_UP_FOR_S * now.ay + JOINS_IN * everyone.vy + JOINS_IN_FOR_S * everyone.ay,
    )
    p.own_vx, p.own_vy = _capped(meant, p.top_speed_mps)
    run_to(p, p.x + 3.0 * p.own_vx, p.y + 3.0 * p.own_vy, hypot(p.own_vx, p.own_vy), EASY)
    p.reposition_tick = after(m, between(m, 0.5, 4.0))


def _place_ball(m: Match, ball: Motion, last_touch: int | None) -> None:
    f = m.ball.flight
    f.x, f.y = kept_inside(m, ball.x, ball.y, 0.1)
    f.vx, f.vy = _capped(ball, FASTEST_BALL_MPS)
    closest = nearest(m, range(m.player_count), f.x, f.y)
    last = closest if last_touch is None else m.players[last_touch]
    m.phase, m.possession, m.ball.last_touch = Phase.PLAY, last.team, last.id
    m.ball.touch_tick = after(m, -0.5)
    for p in (last, closest):
        if distance(p, f.x, f.y) < CONTROL_M and hypot(f.vx - p.vx, f.vy - p.vy) < CONTROL_SLIP_MPS:
            m.possession = p.team
            take_ball(m, p)
            m.ball.owned_tick, p.decide_tick = after(m, -0.6), after(m, DECIDES_IN_S)
            return
    if hypot(f.vx, f.vy) > PASS_MPS:
        _treat_as_pass(m, last)


def _treat_as_pass(m: Match, passer: Player) -> None:
    """Tracking has no height or intent, so a travelling ball is a pass to whoever it suits best."""
    f = m.ball.flight
    m.ball.kick, m.replan, passer.no_touch_until = Kick.GROUND_PASS, True, after(m, 0.5)
    if hypot(f.vx, f.vy) > AIRBORNE_MPS:
        m.ball.kick, f.z, f.vz = Kick.LOFTED_PASS, 2.5, 3.0
    read_ball(m)
    mates = [m.players[i] for i in squad(m.teams[passer.team]) if i != passer.id]
    m.ball.receiver = min(mates, key=lambda mate: mate.meet_s).id


def _hand_out_duties(m: Match) -> None:
    """The rest waits for the first tick, where it runs compiled."""
    m.replan = m.is_newly_staged = True
    read_ball(m)
    for team in m.teams:
        for i in outfield(team):
            m.players[i].duty = Duty.SUPPORT if m.possession == team.id else Duty.DEFEND_ZONE
