"""The whole match as one flat record: a copy is a snapshot, and its bytes are its hash.

`x` and `y` are pitch axes in metres. `up` and `left` are a team's own axes, from the centre spot towards the
goal it attacks and to its left: `up = x * direction`. Fields ending in `_tick` or `_until` are tick numbers.
"""

from enum import IntEnum
from typing import Annotated

from profiles.energy import EnergyRules
from profiles.formats import FormationSpot, Laws, Pitch
from profiles.levels import Level
from profiles.outrider import Legs
from profiles.styles import Style
from profiles.tactics import Tactics
from sim.codes import Action, Behaviour, EventKind, Foot, Order, Phase, Request, Role, Tell
from sim.structs import record

MAX_PLAYERS = 22
MAX_EVENTS = 24
PATH_POINTS = 45


class Duty(IntEnum):
    """The behaviour a player is following. Those from CARRY on are close to the ball and rethought often."""

    SUPPORT = 0
    DEFEND_ZONE = 1
    SHOW = 2
    RUN_IN_BEHIND = 3
    SET_PIECE = 4
    CARRY = 5
    MEET_BALL = 6
    PRESS = 7
    DELAY = 8
    CHASE_BACK = 9
    KEEP_GOAL = 10


class Kick(IntEnum):
    NONE = 0
    GROUND_PASS = 1
    LOFTED_PASS = 2
    THROW = 3
    SHOT = 4
    CLEARANCE = 5


@record
class Flight:
    x: float
    y: float
    z: float  # of the ball's underside
    vx: float
    vy: float
    vz: float
    spin: float  # how fast it bends to its left, rad/s


@record
class PathPoint:
    x: float
    y: float
    z: float


@record
class Ball:
    flight: Flight
    owner: int
    in_hands: bool
    owned_tick: int
    stride: float  # 0-1 between one dribbling touch and the next
    last_touch: int
    touch_tick: int
    kick: Kick  # what sent it on its way, until the next touch
    restart: Phase  # the restart that kick was, or PLAY
    receiver: int
    path: Annotated[list[PathPoint], PATH_POINTS]
    path_tick: int


@record
class KickPlan:
    """A kick being weighed up or wound up."""

    kick: Kick
    receiver: int
    to_feet: bool
    x: float
    y: float
    z: float
    seconds: float  # to get there
    bend_m: float  # how far it swings out to the left of the straight line
    value: float


@record
class Part:
    """The behaviour a player is cast in, and its particulars. Each behaviour says which it reads."""

    behaviour: Behaviour
    who: int
    x: float
    y: float
    pace_mps: float
    gap_m: float
    ball_side: float
    seconds: float


@record
class Sighting:
    """Where a marker last saw his man."""

    tick: int
    x: float
    y: float
    vx: float
    vy: float


@record
class Player:
    id: int
    team: int
    direction: float
    number: int
    role: Role
    attack_spot: FormationSpot
    defend_spot: FormationSpot
    is_in_line: bool  # the last, when defending
    top_speed_mps: float
    work_rate: float
    stamina: float
    left_footed: bool

    x: float
    y: float
    vx: float
    vy: float
    speed_mps: float
    facing_rad: float
    gaze_rad: float

    duty: Duty
    duty_until: int
    target_x: float
    target_y: float
    pace_mps: float
    sharpness: float  # how quickly he takes up that pace, per second
    want_facing_rad: float
    want_gaze_rad: float
    scan_until: int
    scan_side: float
    drift_up: float  # where he chooses to be, from his place in the formation
    drift_left: float
    effort: float  # for the next few seconds off the ball, times the usual
    own_vx: float  # a run of his own, on top of what the play asks
    own_vy: float
    keeps_running: (
        float  # above 0, his own run is still the whole of his velocity, and he will keep this share
    )
    reposition_tick: int
    mark: int
    meet_x: float  # where and when he could first get to a free ball
    meet_y: float
    meet_s: float

    action: Action
    action_tick: int
    action_until: int
    tell: Tell
    plan: KickPlan
    decide_tick: int
    dwell: float  # on this ball, times his usual
    passed_by: int
    no_touch_until: int
    no_tackle_until: int
    offside: bool  # when a team-mate last played the ball

    energy: float
    burst: float
    sprint_s: float
    winded: bool
    hounded: bool

    part: Part
    seen: Sighting


@record
class Traits:
    """How this team differs from the usual. The first two are added to it, and the rest multiply it."""

    line_m: float
    pressing: float
    depth: float
    defend_width: float
    attack_width: float
    marking: float
    patience: float
    keeper: float  # how far he comes off his line


@record
class Team:
    id: int
    direction: float
    keeper: int  # the first of its players; the outfielders follow
    end: int
    level: Level
    style: Style
    traits: Traits
    score: int

    x: float  # this and the next three: the mean of its outfield players
    y: float
    vx: float
    vy: float
    depth_m: float
    width_m: float
    last_up: float  # the deepest of them
    line_up: float  # the mean of its last line
    focus_up: float  # the ball as the shape follows it, a little late
    focus_left: float
    spread: float  # 0 in its defending shape, 1 in its attacking one
    back_up: float
    front_up: float
    offside_up: float  # how far up its players may stand
    spell_pressing: float  # for this spell of play, on top of its traits
    spell_patience: float
    chaser: int
    presser: int
    harrier: int
    cover: int
    lost_ball_tick: int
    second_ball_to: int  # the kick-off routine's next man


@record
class Restart:
    team: int
    taker: int
    x: float
    y: float
    awarded_tick: int
    direct: bool
    routine: float  # 0-1, by lot: which way of taking it they have called


@record
class Marking:
    """How opponents are treating the human."""

    is_varied: bool  # in a match; a drill casts its own
    is_tight: bool
    is_settled: bool  # the pass is on its way
    shoulder_rad: float
    kept_until: int
    drops_off_until: int  # a turn has them backing away
    marker: int
    screen: int  # who cuts off the ball back
    passer: int
    ball_x: float  # where the next pass would come from
    ball_y: float


@record
class Human:
    player: int
    outrider: bool
    ai_steers: bool
    steers_until: int  # the stick keeps control through a brief rest
    steered_pace_mps: float  # what the AI wants, before the legs have their say
    move_x: int
    move_y: int
    body_x: int
    body_y: int
    gaze_deg: int
    sprint: bool
    request: Request
    effort_pct: int
    autopilot: bool
    order: Order
    order_to: int
    doing: Order  # the order he is carrying out
    doing_until: int
    held: Request
    wish: Request  # the last press, remembered for a moment
    wish_until: int
    aim_x: float  # of that press
    aim_y: float
    is_aimed: bool  # by the stick
    is_side_on: bool
    means_to_turn: bool  # he opened his body with the pass on its way
    touch_until: int  # a pass has just reached him, and his first touch is still to take
    runs_on_until: int  # with a turn
    has_risked_it: bool  # with a touch or a pass of his own choosing
    was_marked: bool  # as it came
    breaking_team: int
    break_until: int
    caught_by: int
    caught_tick: int
    last_ball_tick: int
    marking: Marking


@record
class EventRecord:
    kind: EventKind
    tick: int
    team: int
    player: int
    other: int
    x: float
    y: float
    foot: Foot


@record
class Match:
    pitch: Pitch
    laws: Laws
    tactics: Tactics
    energy_rules: EnergyRules
    legs: Legs
    half_ticks: int
    first_kick_off: int

    tick: int
    half: int
    phase: Phase
    random_state: int
    possession: int
    next_player: int  # who has the ball, or will get to it first
    next_x: float
    next_y: float
    replan: bool  # the ball has changed course, so everyone looks again
    is_newly_staged: bool
    ball: Ball
    scratch_flight: Flight
    restart: Restart
    human: Human
    teams: Annotated[list[Team], 2]
    player_count: int
    players: Annotated[list[Player], MAX_PLAYERS]
    event_count: int
    events: Annotated[list[EventRecord], MAX_EVENTS]
