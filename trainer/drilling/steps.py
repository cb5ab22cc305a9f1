"""The words a role is written in. Each gives one of the engine's behaviours, until something happens."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from sim.codes import Behaviour
from trainer.drilling.play import Play, Point

FLAT_OUT_MPS = 12.0  # his own top speed is the limit
ARRIVED_M = 1.0
ONE_CUE_S = 0.04  # over by the next time the cast is cued

Place = Point | Callable[[Play], Point]  # a fixed one is mirrored; a function is asked as the step begins
Test = Callable[[Play], object]


@dataclass(frozen=True)
class Step:
    """A kick ends when it is struck and a run when he arrives. Any step ends at `until` or `lasting`."""

    behaviour: Behaviour
    who: str | None = None
    to: Place = (0.0, 0.0)
    pace_mps: float = FLAT_OUT_MPS
    gap_m: float = 0.0
    ball_side: float = 0.0
    seconds: float = 0.0
    test: Test | None = None
    limit_s: float | None = None

    def until(self, test: Test) -> Self:
        return replace(self, test=test)

    def lasting(self, seconds: float) -> Self:
        return replace(self, limit_s=seconds)


def play_freely() -> Step:
    """As he would in a match. This is also what follows a role's last step."""
    return Step(Behaviour.FREE)


def wait() -> Step:
    return Step(Behaviour.WAIT)


def run(to: Place, pace_mps: float = FLAT_OUT_MPS) -> Step:
    """With the ball, if he has it."""
    return Step(Behaviour.RUN, to=to, pace_mps=pace_mps)


def mark(
    who: str, gap_m: float, reaction_s: float, ball_side: float = 0.0, pace_mps: float = FLAT_OUT_MPS
) -> Step:
    """`ball_side` is 0 for between his man and the goal, and 1 for between his man and the ball."""
    return Step(Behaviour.MARK, who, pace_mps=pace_mps, gap_m=gap_m, ball_side=ball_side, seconds=reaction_s)


def keep_station(who: str, offset_m: Point, pace_mps: float = FLAT_OUT_MPS) -> Step:
    """Stays that far up and across the pitch from someone, and goes only for a pass that is meant for him."""
    return Step(Behaviour.KEEP_STATION, who, offset_m, pace_mps)


def jockey(gap_m: float, pace_mps: float = FLAT_OUT_MPS) -> Step:
    """Stays that far goal-side of the ball, and never tackles."""
    return Step(Behaviour.JOCKEY, pace_mps=pace_mps, gap_m=gap_m)


def press(pace_mps: float = FLAT_OUT_MPS) -> Step:
    return Step(Behaviour.PRESS, pace_mps=pace_mps)


def chase_back() -> Step:
    return Step(Behaviour.CHASE_BACK)


def attack_ball(misread_m: Point = (0.0, 0.0), pace_mps: float = FLAT_OUT_MPS) -> Step:
    """In your own role it also stops the engine from running you to a pass: you read the flight yourself."""
    return Step(Behaviour.ATTACK_BALL, to=misread_m, pace_mps=pace_mps)


def leave_it_to_you() -> Step:
    """For your own role: the AI stands, even for a pass to you, so only the stick moves you."""
    return attack_ball(pace_mps=0.0)


def keep_ball() -> Step:
    return Step(Behaviour.KEEP_BALL)


def cut(to: Place, pace_mps: float = FLAT_OUT_MPS) -> Step:
    """A dummy, or a fake if he was winding up, and then a run with the ball."""
    return Step(Behaviour.CUT, to=to, pace_mps=pace_mps)


def take_on(to: Place, pace_mps: float = FLAT_OUT_MPS, berth_m: float = 0.0) -> Step:
    """A dribble that rides nearly every tackle, and goes `berth_m` wide of a man in the way."""
    return Step(Behaviour.TAKE_ON, to=to, pace_mps=pace_mps, gap_m=berth_m)


def cut_and_take_on(to: Place, pace_mps: float, seconds: float) -> list[Step]:
    """The dummy takes one cue, and he has the ball under close control from then on."""
    return [cut(to, pace_mps).lasting(ONE_CUE_S), take_on(to, pace_mps).lasting(seconds)]


def pass_to(who: str) -> Step:
    return Step(Behaviour.PASS, who)


def roll(to: Place, who: str, seconds: float) -> Step:
    """Into space along the ground, for someone to run on to."""
    return Step(Behaviour.ROLL, who, to, seconds=seconds)


def loft(to: Place, who: str, seconds: float) -> Step:
    """It arrives at head height."""
    return Step(Behaviour.LOFT, who, to, seconds=seconds)


def shoot(tells_s: float = 0.0) -> Step:
    """With his level's chance of a fake when he is closed down, and its time for the tells unless given."""
    return Step(Behaviour.SHOOT, seconds=tells_s)
