"""A session that was given up at once is kept, but says nothing about its rider."""

from collections.abc import Mapping
from typing import Any

from trainer.bus.messages import ModeResults, Ratings

SHORTEST_RIDE_S = 60
ENOUGH_PLAY = 5  # receptions, answers or reps


def ran_its_time(ride_s: int, settings: Mapping[str, Any]) -> bool:
    minutes = settings.get("minutes")
    return isinstance(minutes, int | float) and ride_s + 1 >= minutes * 60


def is_false_start(
    ride_s: int, settings: Mapping[str, Any], ratings: Ratings | None, tally: ModeResults
) -> bool:
    """Not one that was meant to be that short, or had enough play in it all the same."""
    if ride_s >= SHORTEST_RIDE_S or ran_its_time(ride_s, settings):
        return False
    if ratings and ratings.reading.picture.samples >= ENOUGH_PLAY:
        return False
    if drill := tally.drill:
        return len(drill.results) < (ENOUGH_PLAY if drill.open_ended else min(drill.reps, ENOUGH_PLAY))
    if answers := tally.situations:
        return answers.best + answers.good + answers.bad < ENOUGH_PLAY
    return not (ratings and any(habit.samples >= ENOUGH_PLAY for habit in ratings.habits))
