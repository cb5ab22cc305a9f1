"""The seven habits. Each says what one reception adds to its rating, or None if it has nothing to say."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from profiles.habits import HABITS
from sim.codes import Foot
from trainer.angles import wrap_deg
from trainer.bus.messages import Habit, HabitId
from trainer.coach.geometry import bearing_deg, distance_m
from trainer.coach.reception import Ending, InUse, Reception

OPEN_DEG = 80.0
SQUARE_ON_DEG = 15.0  # with the passer this near straight ahead, neither foot is the far one
TIGHT_M = 3.0  # a man this close makes the near foot the safe one
CARRY_M = 2.0


class HabitCount(NamedTuple):
    credit: float
    out_of: float = 1


def scan_rate(reception: Reception) -> HabitCount | None:
    contact = reception.contact
    return HabitCount(len(contact.scans), contact.window_s) if contact.window_s else None


def scan_timing(reception: Reception) -> HabitCount | None:
    scans = reception.contact.scans
    well_timed = sum(scan.is_well_timed for scan in scans)
    return HabitCount(well_timed, len(scans)) if scans else None


def shoulder_check(reception: Reception) -> HabitCount | None:
    return HabitCount(reception.contact.behind_seen) if reception.contact.behind else None


def body_shape(reception: Reception) -> HabitCount | None:
    contact = reception.contact
    if InUse.TURNING not in reception.decided:
        return None
    ball_deg = bearing_deg(contact.at, contact.passed_from, contact.torso_deg)
    upfield_deg = wrap_deg(contact.attack_deg - contact.torso_deg)
    return HabitCount(max(abs(ball_deg), abs(upfield_deg)) <= OPEN_DEG)


def back_foot(reception: Reception) -> HabitCount | None:
    contact = reception.contact
    if InUse.TURNING not in reception.decided or contact.foot == Foot.NONE or contact.opponent_m <= TIGHT_M:
        return None
    passer_deg = bearing_deg(contact.at, contact.passed_from, contact.torso_deg)
    far_foot = Foot.RIGHT if passer_deg > 0 else Foot.LEFT
    return HabitCount(abs(passer_deg) > SQUARE_ON_DEG and contact.foot == far_foot)


def first_touch(reception: Reception) -> HabitCount | None:
    contact = reception.contact
    if InUse.MOVING not in reception.decided or distance_m(contact.at, reception.ended_at) < CARRY_M:
        return None
    return HabitCount(abs(bearing_deg(contact.at, reception.ended_at, contact.attack_deg)) < 90)


def release(reception: Reception) -> HabitCount | None:
    in_time = reception.held_s <= HABITS.release.allowed_s(reception.contact.opponent_m)
    cut_short = in_time and reception.ending not in (Ending.PLAYED, Ending.LOST)
    if InUse.KICKING not in reception.decided or cut_short:
        return None
    return HabitCount(in_time and reception.ending == Ending.PLAYED)


FORMULAS: dict[HabitId, Callable[[Reception], HabitCount | None]] = {
    "scan_rate": scan_rate,
    "scan_timing": scan_timing,
    "shoulder_check": shoulder_check,
    "body_shape": body_shape,
    "back_foot": back_foot,
    "first_touch": first_touch,
    "release": release,
}


class Rating:
    """One habit's, kept up as receptions come, so that reading it costs the same all through a ride.

    Tallies are pooled, so that one scan in a half-second window does not read as two a second.
    """

    def __init__(self, habit: HabitId) -> None:
        self._habit = habit
        self._credit = self._out_of = 0.0
        self._samples = 0

    def add(self, reception: Reception) -> None:
        if (tally := FORMULAS[self._habit](reception)) is not None:
            self._credit += tally.credit
            self._out_of += tally.out_of
            self._samples += 1

    def so_far(self) -> Habit:
        reference = HABITS.references[self._habit]
        value = score = None
        if self._samples >= HABITS.min_receptions:
            value = round(self._credit / self._out_of, 3)
            score = round(100 * min(1, value / reference.value))
        return Habit(
            id=self._habit,
            value=value,
            unit=reference.unit,
            reference=reference.value,
            basis=reference.basis,
            score=score,
            samples=self._samples,
        )


def rate(habit: HabitId, receptions: Sequence[Reception]) -> Habit:
    rating = Rating(habit)
    for reception in receptions:
        rating.add(reception)
    return rating.so_far()
