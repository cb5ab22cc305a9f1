"""The one habit to work on next, and what a coach would say about it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from trainer.bus.messages import Habit, HabitId
from trainer.coach.geometry import bearing_deg
from trainer.coach.head import side_of
from trainer.coach.reception import Reception

ENOUGH_RECEPTIONS = 5
BLIND_SIDE_SHARE = 0.75


class Lesson(NamedTuple):
    weight: float  # more for a habit that others rest on: nobody turns into space they have not seen
    tip: str


LESSONS: dict[HabitId, Lesson] = {
    "scan_rate": Lesson(
        1.0,
        "Look away from the ball every two seconds while your team has it. "
        "A flick over the shoulder and straight back is enough.",
    ),
    "shoulder_check": Lesson(
        1.0, "As the pass is played, find the nearest opponent over your shoulder, then watch the ball in."
    ),
    "body_shape": Lesson(
        0.85,
        "When you have time, open your body as the ball rolls. With a man on, stay square and protect it.",
    ),
    "back_foot": Lesson(
        0.7, "With time, let the ball run across you to the far foot. With a man on, use the near one."
    ),
    "first_touch": Lesson(
        0.7, "Take your first touch up the pitch when the way is open, and only then. Look to find out."
    ),
    "scan_timing": Lesson(
        0.6, "Look away while the ball is rolling, and be back on it each time a team-mate touches it."
    ),
    "release": Lesson(
        0.6, "With an opponent tight, play it first time. With time, take a touch and then pass."
    ),
}
TOO_FEW = (
    f"The coach needs {ENOUGH_RECEPTIONS} receptions to pick a habit. "
    "Move into space where the player on the ball can see you, and the passes will come."
)
ALL_MET = "You reached every reference the coach could judge, and this one by the least."


def choose_focus(habits: Sequence[Habit], receptions: Sequence[Reception]) -> tuple[HabitId | None, str]:
    known = [habit for habit in habits if habit.value is not None]
    if not any(habit.samples >= ENOUGH_RECEPTIONS for habit in known):
        return None, TOO_FEW
    if short := [habit for habit in known if _shortfall(habit) > 0]:
        sure = [habit for habit in short if habit.samples >= ENOUGH_RECEPTIONS]
        focus = max(sure or short, key=lambda habit: need(habit.id, _shortfall(habit), habit.samples)).id
        blind_side = _blind_side(receptions) if focus == "shoulder_check" else ""
        return focus, LESSONS[focus].tip + blind_side
    focus = max(known, key=_shortfall).id
    return focus, f"{ALL_MET} {LESSONS[focus].tip}"


def _shortfall(habit: Habit) -> float:
    return 1 - (habit.value or 0) / habit.reference


def need(habit: HabitId, shortfall: float, samples: int) -> float:
    """A bad figure from a few receptions may be luck, so it counts for less."""
    certainty = samples / (samples + ENOUGH_RECEPTIONS)
    return shortfall * certainty * LESSONS[habit].weight


def _blind_side(receptions: Sequence[Reception]) -> str:
    missed = Counter(
        side_of(bearing_deg(contact.at, contact.behind, contact.attack_deg))
        for contact in (reception.contact for reception in receptions)
        if contact.behind and not contact.behind_seen
    )
    for side, count in missed.items():
        if count >= max(3, BLIND_SIDE_SHARE * missed.total()):
            return f" Of the {missed.total()} you missed, {count} were on your {side} as you face their goal."
    return ""
