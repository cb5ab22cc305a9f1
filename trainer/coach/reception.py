"""The record of one pass received: all that the habits are rated on, in pitch axes so it can be drawn."""

from dataclasses import dataclass
from enum import Flag, StrEnum, auto

from sim.codes import Foot
from trainer.coach.geometry import Origin, Point


class InUse(Flag):
    """The controls in use."""

    NOTHING = 0
    MOVING = auto()
    TURNING = auto()
    KICKING = auto()
    SPRINTING = auto()
    ALL = MOVING | TURNING | KICKING | SPRINTING


class Ending(StrEnum):
    PLAYED = "played"  # passed, shot or cleared
    LOST = "lost"
    # In the rest, when to let go of the ball was not the rider's choice.
    WHISTLE = "whistle"
    HEADED = "headed"  # the engine plays a header for him
    MISCONTROLLED = "miscontrolled"


@dataclass(frozen=True, slots=True)
class Scan:
    before_s: float  # how long before the ball arrived
    gaze_deg: float  # the furthest the head got
    hid_touch: bool  # a team-mate touched the ball while the head was away
    answered_check: bool
    further_deg: float = 0  # a full shoulder check also sees from the gaze round to straight behind

    @property
    def is_well_timed(self) -> bool:
        return self.answered_check or not self.hid_touch


@dataclass(frozen=True, slots=True)
class Contact:
    """The moment the ball arrived, and the looking that led up to it."""

    tick: int
    clock_s: float
    at: Point
    passed_from: Point
    attack_deg: float
    torso_deg: float
    gaze_deg: float
    foot: Foot
    opponent_m: float  # to the nearest
    opened: bool  # he asked to, with the pass on its way
    origin: Origin
    ahead_m: float  # to the nearest who could take a touch towards goal
    watched_ball: bool  # it was in sight for most of the last two seconds, and as it came
    was_shown: bool  # a question had stopped the game and shown him the picture
    behind: Point | None  # the nearest opponent behind the torso
    behind_seen: bool
    window_s: float
    scans: tuple[Scan, ...]


@dataclass(frozen=True, slots=True)
class Reception:
    contact: Contact
    ended_at: Point
    held_s: float
    turned: bool  # the first touch took it on towards goal
    ending: Ending
    decided: InUse  # the parts of it that were the person's doing, and not the engine's
