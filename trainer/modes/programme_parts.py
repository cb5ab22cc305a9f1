"""Which mode plays each part of a programme."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from profiles.names import LegsName
from profiles.programmes import WEAKEST, Play, Practice, WarmUp
from profiles.settings import NO_WORKOUT
from trainer.bus.messages import PastSession
from trainer.coach.recommended_drill import drills_for
from trainer.modes.registry import DRILLS

MATCH, OUTRIDER = "match", "outrider"


class PartChoices:
    """The reps and minutes that a person gave beat the programme's, and their workout goes with the match."""

    def __init__(self, given: dict[str, Any], past: Sequence[PastSession]) -> None:
        self._given = given
        self._drills = drills_for(past)

    def skip_drills(self, count: int) -> None:
        self._drills = islice(self._drills, count, None)

    def __call__(self, part: WarmUp | Practice | Play) -> tuple[str, dict[str, Any]]:
        """Its title, and its own settings."""
        if isinstance(part, WarmUp):
            return "Warm-up", {"mode": OUTRIDER, "workout": part.workout}
        if isinstance(part, Practice):
            drill = DRILLS[next(self._drills) if part.drill == WEAKEST else part.drill].card()
            own = {"mode": drill.name, "reps": self._given.get("reps", part.reps), "workout": NO_WORKOUT}
            return drill.title, own
        mode = OUTRIDER if self._given["legs"] == LegsName.PEDALS else MATCH
        return "Match", {"mode": mode, "minutes": self._given.get("minutes", part.minutes)}
