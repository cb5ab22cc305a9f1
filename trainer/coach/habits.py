"""The seven habits. Each says what one reception adds to its rating, or None if it has nothing to say.

The four that a button could earn are decisions: the right act depends on where the opponents are.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from profiles.habits import HABITS
from sim.codes import Foot
from trainer.angles import wrap_deg
from trainer.bus.messages import Habit, HabitId
from trainer.coach.beyond_chance import BeyondChance, Decision
from trainer.coach.geometry import bearing_deg
from trainer.coach.reception import Ending, InUse, Reception

OPEN_DEG = 100.0
SQUARE_ON_DEG = 25.0  # with the passer this near straight ahead, the body is closed and neither foot is far
SHUT_M, OPEN_M = 3.5, 4.5  # to a man in the way forward. Between the two, either touch may be right
ROOM_M = 5.0  # with more, a ball played at once is rushed
DONE, NOT_DONE = "done", "not done"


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
    contact = reception.contact
    if contact.behind is None or contact.was_shown:
        return None
    return HabitCount(contact.behind_seen and contact.watched_ball)


def body_shape(reception: Reception) -> Decision | None:
    contact = reception.contact
    if InUse.TURNING not in reception.decided or contact.origin == "ahead":
        return None
    ball_deg = abs(bearing_deg(contact.at, contact.passed_from, contact.torso_deg))
    upfield_deg = abs(wrap_deg(contact.attack_deg - contact.torso_deg))
    return _only_with_time(
        reception,
        contact.opened,
        came_off=ball_deg > SQUARE_ON_DEG and max(ball_deg, upfield_deg) <= OPEN_DEG,
    )


def back_foot(reception: Reception) -> Decision | None:
    contact = reception.contact
    if InUse.TURNING not in reception.decided or contact.origin == "ahead" or contact.foot == Foot.NONE:
        return None
    passer_deg = bearing_deg(contact.at, contact.passed_from, contact.torso_deg)
    far_foot = Foot.RIGHT if passer_deg > 0 else Foot.LEFT
    return _only_with_time(
        reception, contact.opened, came_off=abs(passer_deg) > SQUARE_ON_DEG and contact.foot == far_foot
    )


def first_touch(reception: Reception) -> Decision | None:
    if InUse.MOVING not in reception.decided or reception.ending in (Ending.HEADED, Ending.MISCONTROLLED):
        return None
    return _only_with_time(reception, reception.turned, came_off=True)


def _only_with_time(reception: Reception, was_tried: bool, *, came_off: bool) -> Decision | None:
    """For what is right when the way forward is open, and wrong when a man shuts it.

    The act is what he tried, so that a fixed habit which sometimes fails does not pass for a choice.
    """
    contact = reception.contact
    if SHUT_M < contact.ahead_m < OPEN_M:
        return None
    has_time = contact.ahead_m >= OPEN_M
    earns = {DONE: has_time and (came_off or not was_tried), NOT_DONE: not has_time}
    return Decision(contact.origin, DONE if was_tried else NOT_DONE, earns, 0.5)


def release(reception: Reception) -> Decision | None:
    rules, contact = HABITS.release, reception.contact
    opponent_m = contact.opponent_m
    allowed_s = rules.allowed_s(opponent_m)
    cut_short = reception.held_s <= allowed_s and reception.ending not in (Ending.PLAYED, Ending.LOST)
    if InUse.KICKING not in reception.decided or cut_short:
        return None
    limits_s = [rules.allowed_s(band.opponent_within_m) for band in rules.bands]
    is_right = {
        f"within {limit_s}": limit_s <= allowed_s and (limit_s > limits_s[0] or opponent_m <= ROOM_M)
        for limit_s in limits_s
    }
    act = next((f"within {limit_s}" for limit_s in limits_s if reception.held_s <= limit_s), "late")
    # Anyone can expect more time in his own half, or from a ball played back to him.
    is_in_their_half = (contact.at.x > 0) == (contact.attack_deg == 0)
    return Decision(
        f"{is_in_their_half} {contact.origin == 'ahead'}",
        act if reception.ending == Ending.PLAYED else None,
        is_right,
    )


FORMULAS: dict[HabitId, Callable[[Reception], HabitCount | Decision | None]] = {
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
        self._decisions = BeyondChance(HABITS.min_receptions)

    def add(self, reception: Reception) -> None:
        if (tally := FORMULAS[self._habit](reception)) is None:
            return
        self._samples += 1
        if isinstance(tally, Decision):
            self._decisions.add(tally)
        else:
            self._credit += tally.credit
            self._out_of += tally.out_of

    def so_far(self) -> Habit:
        reference = HABITS.references[self._habit]
        value = score = None
        if (beyond_chance := self._decisions.measure().score) is not None:
            value = beyond_chance / 100
        elif self._out_of and self._samples >= HABITS.min_receptions:
            value = round(self._credit / self._out_of, 3)
        if value is not None:
            score = round(100 * min(1, value / reference.value))
        return Habit(
            id=self._habit,
            value=value,
            unit=reference.unit,
            reference=reference.value,
            basis=reference.basis,
            score=score,
            samples=self._samples,
            formula=reference.formula,
        )


def rate(habit: HabitId, receptions: Sequence[Reception]) -> Habit:
    rating = Rating(habit)
    for reception in receptions:
        rating.add(reception)
    return rating.so_far()
