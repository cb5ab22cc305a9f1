"""Plain read-only pictures of a game, for everything outside the engine.

Metres from the centre spot; home attacks +x in both halves; angles are radians from +x, positive to the left.
"""

from enum import Enum, auto
from typing import NamedTuple

from sim.codes import Action, Call, EventKind, Foot, Phase, Role, Tell


class PlayerView(NamedTuple):
    id: int  # index into Snapshot.players
    team: int
    number: int
    role: Role
    x: float
    y: float
    vx: float
    vy: float
    facing_rad: float  # the torso
    gaze_rad: float  # the head
    action: Action
    tell: Tell
    burst: float  # 0-100; the human's is the sprint tank
    energy: float  # 0-100, the ceiling of burst
    action_tick: int = 0  # when the action began
    action_until: int = 0


class BallView(NamedTuple):
    x: float
    y: float
    z: float
    vx: float
    vy: float
    owner: int | None
    receiver: int | None  # who the pass now travelling is meant for
    in_hands: bool = False
    vz: float = 0.0


class Skill(Enum):
    DRIBBLE = auto()
    PASS = auto()  # along the ground
    STRIKE = auto()  # a shot, lofted pass or clearance
    THROW = auto()
    THROW_IN = auto()
    CONTROL = auto()
    HEAD = auto()
    CATCH = auto()


class Touch(NamedTuple):
    """The next touch of the ball, if nothing changes: a body has to start moving before it happens."""

    player: int
    skill: Skill
    foot: Foot
    tick: float
    dx: float  # from him to the ball, then
    dy: float
    z: float


class Snapshot(NamedTuple):
    tick: int
    clock_s: float
    half: int
    phase: Phase
    score: tuple[int, int]
    length_m: float
    width_m: float
    possession: int  # the team that last had the ball under control
    ball: BallView
    players: tuple[PlayerView, ...]
    human: int | None
    human_is_option: bool  # a team-mate has, or is about to have, the ball and a pass could reach the human
    outrider: bool = False  # the AI plays whatever part of the human's game he leaves to it
    call: Call = Call.NONE
    next_touch: Touch | None = None
    has_offside: bool = False  # the law is in force


class Event(NamedTuple):
    kind: EventKind
    tick: int
    team: int | None
    player: int | None
    other: int | None
    x: float  # where the ball was
    y: float
    foot: Foot  # of a reception or kick
