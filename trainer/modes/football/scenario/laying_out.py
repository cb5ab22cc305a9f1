"""A scenario as the engine's state at the whistle, and as the still scene that is shown until then."""

from math import pi

from profiles.match import MatchSetup
from profiles.names import TeamName
from profiles.scenario import STILL, Scenario, ScenarioPlayer, team_of
from sim.ball import touched_by
from sim.codes import AWAY, HOME, NOBODY
from sim.game import Game
from sim.maths import atan2, cos, hypot, sin, unit, wrapped
from sim.pitch import after, kept_inside
from sim.setup import face, take_control
from sim.skills.carrying import FOOT_M, take_ball
from sim.staging import Moment, Motion, TrackedPlayer, stage
from sim.state import Kick, Match
from sim.tactics.reading import read_ball
from trainer.drilling.laying_out import NO_HALF_TIME_TICKS
from trainer.realism.tracking.moment import with_keepers

FACES_HIS_RUN_MPS = 2.0
INTO_HIS_RUN_MPS = 3.0
RAD_PER_DEG = pi / 180


def lay_out(scenario: Scenario, setup: MatchSetup, tick: int) -> tuple[Game, dict[str, int]]:
    """The game at that tick, and its id for each shirt. The ids are the same for any seed."""
    assert setup.human is not None
    moment = with_keepers(_moment(scenario), scenario.format)
    game, in_order = stage(setup.model_copy(update={"human": None}), moment, tick)
    m, ids = game.state, dict(zip(scenario.players, in_order, strict=False))
    m.half_ticks = NO_HALF_TIME_TICKS
    for who, player in scenario.players.items():
        m.players[ids[who]].number = player.number
        face(m.players[ids[who]], _facing_rad(scenario, who))
    for added in in_order[len(ids) :]:
        _give_a_free_number(m, added)
    take_control(m, ids[scenario.you], setup.human)
    _settle_the_ball(m, scenario, ids)
    read_ball(m)
    return game, ids


def held_still(game: Game, tick: int) -> Match:
    """With nobody running on the spot, and no pass on its way to be asked about."""
    m = game.copy().state
    m.tick, m.ball.receiver = tick, NOBODY
    m.ball.flight.vx = m.ball.flight.vy = m.ball.flight.vz = 0.0
    for p in m.players[: m.player_count]:
        p.vx = p.vy = p.speed_mps = 0.0
    return m


def _moment(scenario: Scenario) -> Moment:
    ball, shirts = scenario.ball, list(scenario.players)
    players = [
        TrackedPlayer(
            HOME if team_of(who) is TeamName.HOME else AWAY,
            player.keeper,
            Motion(*player.at_m, *_velocity(player, is_you=who == scenario.you)),
            *(player.usual_m or player.at_m),
        )
        for who, player in scenario.players.items()
    ]
    if ball.held_by:
        holder = shirts.index(ball.held_by)
        return Moment(players, players[holder].now, holder)
    assert ball.at_m is not None
    last = shirts.index(ball.played_by) if ball.played_by else None
    return Moment(players, Motion(*ball.at_m, *ball.velocity_mps), last)


def _velocity(player: ScenarioPlayer, *, is_you: bool) -> tuple[float, float]:
    """Your own run is yours to make, so you only start into it."""
    if not (is_you and player.run_to_m and player.velocity_mps == STILL):
        return player.velocity_mps
    along_x, along_y = unit(player.run_to_m[0] - player.at_m[0], player.run_to_m[1] - player.at_m[1])
    return INTO_HIS_RUN_MPS * along_x, INTO_HIS_RUN_MPS * along_y


def _facing_rad(scenario: Scenario, who: str) -> float:
    """Unless it is given: the way he runs, or else the ball, or with the ball his pass or up the pitch."""
    players, ball = scenario.players, scenario.ball
    player = players[who]
    (x, y), (vx, vy) = player.at_m, player.velocity_mps
    if player.facing_deg is not None:
        return wrapped(player.facing_deg * RAD_PER_DEG)
    if hypot(vx, vy) > FACES_HIS_RUN_MPS:
        return atan2(vy, vx)
    if who == ball.held_by:
        towards = player.run_to_m or ball.pass_to_m or (players[ball.pass_to].at_m if ball.pass_to else None)
    else:
        towards = players[ball.held_by].at_m if ball.held_by else ball.at_m
    upfield = 1.0 if team_of(who) is TeamName.HOME else -1.0
    return atan2(towards[1] - y, towards[0] - x) if towards else atan2(0.0, upfield)


def _give_a_free_number(m: Match, keeper: int) -> None:
    team = m.teams[m.players[keeper].team]
    taken = {p.number for p in m.players[team.keeper + 1 : team.end]}
    m.players[keeper].number = min(set(range(1, len(taken) + 2)) - taken)


def _settle_the_ball(m: Match, scenario: Scenario, ids: dict[str, int]) -> None:
    """Staging guesses from places alone, and a scenario may know better."""
    ball, f = scenario.ball, m.ball.flight
    if ball.held_by:
        p = m.players[ids[ball.held_by]]
        f.x, f.y = kept_inside(m, p.x + FOOT_M * cos(p.facing_rad), p.y + FOOT_M * sin(p.facing_rad), 0.1)
        if m.ball.owner != p.id:
            take_ball(m, p)
        return
    is_in_the_air = ball.height_m > 0 or ball.rising_mps > 0
    if is_in_the_air or ball.meant_for:
        last = m.players[ids[ball.played_by] if ball.played_by else m.ball.last_touch]
        if m.ball.owner != NOBODY:
            touched_by(m, last)
        m.possession, last.no_touch_until = last.team, after(m, 0.5)
    if is_in_the_air:
        f.z, f.vz, m.ball.kick = ball.height_m, ball.rising_mps, Kick.LOFTED_PASS
    if ball.meant_for:
        m.ball.receiver, m.ball.kick = ids[ball.meant_for], m.ball.kick or Kick.GROUND_PASS
    m.replan = True
