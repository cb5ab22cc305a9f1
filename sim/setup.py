"""Builds the state of a match that is about to kick off."""

from collections.abc import Sequence

from profiles.energy import ENERGY
from profiles.formations import Place
from profiles.formats import FORMATS
from profiles.levels import LEVELS
from profiles.match import HumanSetup, MatchSetup, TeamSetup
from profiles.names import FootName, TeamName
from profiles.outrider import OUTRIDER
from profiles.styles import STYLES
from profiles.tactics import tactics_for
from sim.chance import between, chance
from sim.codes import AWAY, HOME, NOBODY, TICKS_PER_S, Phase, Role
from sim.energy import FULL
from sim.inputs import NO_BIKE
from sim.maths import atan2
from sim.rules.restarts import award, takers_spot
from sim.state import Duty, Match, Player
from sim.structs import fill
from sim.tactics.set_pieces import kick_off_spot
from sim.traits import draw_traits, plain_traits

LONG_AGO = -1_000_000
LINE_FROM = 0.15  # places no further forward than this make the last line
QUICKER_MPS = {Role.WINGER: 0.3, Role.STRIKER: 0.2, Role.FULL_BACK: 0.1, Role.KEEPER: -1.0}


def new_match(setup: MatchSetup) -> Match:
    m = empty_pitch(setup, setup.line_ups())
    line_up_for_kick_off(m)
    m.human.marking.is_varied = setup.human is not None
    return m


def line_up_for_kick_off(m: Match) -> None:
    for team in m.teams:
        draw_traits(m, team)
    award(m, Phase.KICK_OFF, m.first_kick_off, 0.0, 0.0)
    for p in m.players[: m.player_count]:
        stand(p, *(takers_spot(m) if p.id == m.restart.taker else kick_off_spot(m, p)))
        p.duty = Duty.SET_PIECE
    m.next_player = m.restart.taker


def empty_pitch(setup: MatchSetup, line_ups: Sequence[Sequence[Place]]) -> Match:
    """Two teams picked and the laws set, with nobody yet in place."""
    game_format = FORMATS[setup.format]
    m = Match()
    fill(m.pitch, game_format.pitch)
    fill(m.laws, setup.laws)
    fill(m.tactics, tactics_for(setup.format))
    fill(m.energy_rules, ENERGY)
    fill(m.legs, OUTRIDER.legs)
    m.random_state = setup.seed
    m.half, m.half_ticks = 1, max(round(setup.minutes * 30 * TICKS_PER_S), 1)
    m.first_kick_off = HOME if chance(m, 0.5) else AWAY
    m.ball.owner = m.ball.receiver = m.human.player = NOBODY
    m.human.caught_by = m.human.marking.marker = m.human.marking.screen = m.human.marking.passer = NOBODY
    m.human.effort_pct = NO_BIKE
    _pick_team(m, HOME, setup.home, line_ups[HOME])
    _pick_team(m, AWAY, setup.away, line_ups[AWAY])
    if setup.human is not None:
        take_control(m, _human_id(m, setup.human, line_ups), setup.human)
    return m


def take_control(m: Match, player: int, human: HumanSetup) -> None:
    m.human.player = player
    m.human.outrider = m.human.ai_steers = human.outrider
    m.players[player].left_footed = human.foot == FootName.LEFT


def stand(p: Player, x: float, y: float) -> None:
    p.x = p.target_x = x
    p.y = p.target_y = y
    face(p, atan2(0.0, p.direction))


def face(p: Player, angle_rad: float) -> None:
    p.facing_rad = p.want_facing_rad = p.gaze_rad = p.want_gaze_rad = angle_rad


def _pick_team(m: Match, side: int, setup: TeamSetup, line_up: Sequence[Place]) -> None:
    team = m.teams[side]
    fill(team.level, LEVELS[setup.level])
    fill(team.style, STYLES[setup.style])
    team.id, team.direction = side, 1.0 if side == HOME else -1.0
    team.chaser = team.presser = team.harrier = team.cover = team.second_ball_to = NOBODY
    team.lost_ball_tick = LONG_AGO
    plain_traits(team)
    team.keeper = m.player_count
    for place in (None, *line_up):
        _pick_player(m, side, place)
    team.end = m.player_count


def _pick_player(m: Match, side: int, place: Place | None) -> None:
    team, p = m.teams[side], m.players[m.player_count]
    p.id, p.team, p.direction = m.player_count, side, team.direction
    m.player_count += 1
    p.number, p.role = (1, Role.KEEPER) if place is None else (place.number, Role[place.role.upper()])
    if place is not None:
        fill(p.attack_spot, place.back_three if team.style.back_three and place.back_three else place.attack)
        fill(p.defend_spot, place.defend)
        p.is_in_line = place.defend.depth < LINE_FROM
    p.top_speed_mps = team.level.top_speed_mps + QUICKER_MPS.get(p.role, 0.0) + between(m, -0.25, 0.25)
    p.stamina = team.level.stamina + between(m, -10.0, 10.0)
    p.energy = p.burst = FULL
    p.mark = p.passed_by = NOBODY
    p.work_rate = p.effort = 1.0


def _human_id(m: Match, human: HumanSetup, line_ups: Sequence[Sequence[Place]]) -> int:
    team = m.teams[HOME if human.team == TeamName.HOME else AWAY]
    index = next(i for i, place in enumerate(line_ups[team.id]) if human.position in place.positions)
    return team.keeper + 1 + index
