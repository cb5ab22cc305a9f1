"""The drill for each habit. The habits are about receiving and most drills are not, so some fit loosely."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from profiles.habits import HABITS
from trainer.bus.messages import DrillCard, HabitId, PastSession
from trainer.coach.focus import ENOUGH_RECEPTIONS, need

RECENT_SESSIONS = 5
STAPLES = ("get-open", "3v2", "track-and-press", "high-ball")  # for a rider of whom nothing is known


def _get_open(why: str) -> DrillCard:
    return DrillCard(name="get-open", title="Get Open", brief=why)


def _three_v_two(why: str) -> DrillCard:
    return DrillCard(name="3v2", title="3v2 / 2v3", brief=why)


# A card's brief here says why the drill helps.
PRACTICE: dict[HabitId, DrillCard] = {
    "scan_rate": _three_v_two("You only find the free man by looking away from the ball."),
    "shoulder_check": _get_open(
        "A loose fit: you must find two opponents before the pass, but no look is judged."
    ),
    "body_shape": _get_open("Each pass won can be taken side-on, though only getting free is judged."),
    "back_foot": _get_open("A loose fit: it gives you pass after pass, but does not judge the foot."),
    "release": _three_v_two("The free man is free only for a moment, so the pass must be ready."),
    "first_touch": DrillCard(
        name="high-ball",
        title="High Ball",
        brief="A loose fit: arriving early buys time for a touch, but the touch is not judged.",
    ),
    "scan_timing": DrillCard(
        name="track-and-press",
        title="Track & Press",
        brief="A loose fit: it is defending, but you must be back on the ball as it is struck.",
    ),
}


def drills_for(past: Sequence[PastSession]) -> Iterator[str]:
    """Without end: those for the weakest habits first, and none again until the others have had a turn."""
    return cycle(dict.fromkeys([*(PRACTICE[habit].name for habit in weakest_habits(past)), *STAPLES]))


def weakest_habits(past: Sequence[PastSession]) -> list[HabitId]:
    """Those short of their reference lately. Looks by head and by button are not pooled."""
    recent = [session for session in past if session.look_source == past[-1].look_source][-RECENT_SESSIONS:]
    needs: dict[HabitId, float] = {}
    for habit in PRACTICE:
        seen = [session.habits[habit] for session in recent if habit in session.habits]
        samples = sum(each.samples for each in seen)
        if samples >= ENOUGH_RECEPTIONS:
            value = sum(each.value * each.samples for each in seen) / samples
            needs[habit] = need(habit, 1 - value / HABITS.references[habit].value, samples)
    return sorted((habit for habit in needs if needs[habit] > 0), key=lambda habit: -needs[habit])
