"""Lays the pitch out for a rep, with everyone waiting for the whistle."""

from collections.abc import Mapping

from profiles.formations import line_up
from profiles.levels import LEVELS, Level
from profiles.match import MatchSetup
from sim.codes import AWAY, HOME, Action, Behaviour, Phase, Tell
from sim.maths import cos, sin
from sim.pitch import bearing, outfield
from sim.setup import empty_pitch, face, stand, take_control
from sim.skills.carrying import FOOT_M, take_ball
from sim.state import Kick, Match
from sim.structs import fill
from sim.tactics.reading import read_ball
from sim.tactics.shape import settle_shapes
from trainer.drilling.drill import Drill, SetUp
from trainer.drilling.play import YOU

NO_HALF_TIME_TICKS = 1 << 40
KEEPER_OFF_LINE_M = 3.0
SURE_FEET = {"touch": 1.0, "kick_error": 0.4}
OUR_KEEPER, THEIR_KEEPER = "our keeper", "their keeper"


def ids_of(drill: type[Drill]) -> dict[str, int]:
    return {name: i for i, name in enumerate((OUR_KEEPER, *drill.ours, THEIR_KEEPER, *drill.theirs))}


def pitch_for(drill: type[Drill], setup: MatchSetup, opponents: Level) -> Match:
    """`setup.home` is your team, whose level stays put so that only the opponents get harder."""
    places = {place.number: place for place in line_up(setup.format)}
    line_ups = [[places[number] for number in team.values()] for team in (drill.ours, drill.theirs)]
    m = empty_pitch(setup.model_copy(update={"human": None}), line_ups)
    m.half_ticks, m.phase = NO_HALF_TIME_TICKS, Phase.PLAY
    theirs = m.teams[AWAY]
    for i in outfield(theirs):
        m.players[i].top_speed_mps += opponents.top_speed_mps - theirs.level.top_speed_mps
    fill(theirs.level, opponents)
    if drill.has_sure_feet:
        fill(m.teams[HOME].level, LEVELS[setup.home.level].model_copy(update=SURE_FEET))
    assert setup.human is not None
    take_control(m, ids_of(drill)[YOU], setup.human)
    return m


def lay_out(m: Match, ids: Mapping[str, int], set_up: SetUp, side: int) -> None:
    for team in (m.teams[HOME], m.teams[AWAY]):
        stand(m.players[team.keeper], (KEEPER_OFF_LINE_M - m.pitch.length_m / 2) * team.direction, 0.0)
    for name, role in set_up.roles.items():
        stand(m.players[ids[name]], role.at[0], role.at[1] * side)
    carrier, ball = m.players[ids[set_up.ball_with]], m.ball.flight
    ball.x = carrier.x + FOOT_M * cos(carrier.facing_rad)
    ball.y = carrier.y + FOOT_M * sin(carrier.facing_rad)
    m.possession = carrier.team
    take_ball(m, carrier)
    for p in m.players[: m.player_count]:
        if p.id != carrier.id:
            face(p, bearing(p, ball.x, ball.y))
    read_ball(m)
    settle_shapes(m)
    hold_everyone(m)


def hold_everyone(m: Match) -> None:
    """The keepers go on keeping goal. An opponent pulls out of his shot, lest he score in a rep you won."""
    ours = m.players[m.human.player].team
    for team in m.teams:
        for i in outfield(team):
            p = m.players[i]
            p.part.behaviour = Behaviour.WAIT
            if p.team != ours and p.action == Action.SHOOT:
                p.action, p.tell, p.plan.kick = Action.NONE, Tell.NONE, Kick.NONE
