"""The drill that judges each habit, and the drills that a rider's history calls for."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from profiles.habits import HABITS
from trainer.bus.messages import DrillCard, HabitId, PastSession
from trainer.coach.focus import ENOUGH_RECEPTIONS, need

RECENT_SESSIONS = 5
# For a rider of whom nothing is known.
STAPLES = ("turn-or-set", "find-the-man", "get-open", "3v2", "track-and-press", "high-ball")


def _turn_or_set(why: str) -> DrillCard:
    return DrillCard(name="turn-or-set", title="Turn or Set", brief=why)


def _find_the_man(why: str) -> DrillCard:
    return DrillCard(name="find-the-man", title="Find the Man", brief=why)


# A card's brief here says how the drill judges the habit.
PRACTICE: dict[HabitId, DrillCard] = {
    "scan_rate": _find_the_man("The free man keeps changing, so a low scan rate loses the rep."),
    "scan_timing": _find_the_man("The markers move late, so scan timing decides it: look as the ball comes."),
    "release": _find_the_man("The free man is free only for a moment, so a slow release loses the rep."),
    "shoulder_check": _turn_or_set("Any ball taken without a shoulder check loses the rep."),
    "body_shape": _turn_or_set("A closed body shape makes the turn slow, and the marker gets to you."),
    "back_foot": _turn_or_set("When the marker is quick to close, only a turn on the back foot beats him."),
    "first_touch": _turn_or_set("Your first touch is the verdict: on if you have time, back if not."),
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
        seen = [each for each in seen if each.formula == HABITS.references[habit].formula]
        samples = sum(each.samples for each in seen)
        if samples >= ENOUGH_RECEPTIONS:
            value = sum(each.value * each.samples for each in seen) / samples
            needs[habit] = need(habit, 1 - value / HABITS.references[habit].value, samples)
    return sorted((habit for habit in needs if needs[habit] > 0), key=lambda habit: -needs[habit])
