"""In a drill the bot's hands are those of its pupil."""

import math

from sim.view import Snapshot
from trainer.bot import pupils
from trainer.bot.hands import BotControls
from trainer.bot.pupils.pupil import Pupil
from trainer.drilling.discovery import defined_in
from trainer.drilling.drill import Drill
from trainer.modes.football.drill_mode import DrillMode


def pupil_of(drill: type[Drill]) -> type[Pupil] | None:
    """He is in the file of the same name as the drill's. Not found sooner, since he may load the engine."""
    return defined_in(pupils, Pupil).get(drill.__module__.rpartition(".")[2])


class Practiser:
    def __init__(self, practice: DrillMode) -> None:
        self._practice = practice
        self._pupil_type = pupil_of(practice.drill)
        self._pupil: Pupil | None = None
        self.look_deg: float | None = None  # of a pupil who turns his own head

    def hands(self, snapshot: Snapshot) -> BotControls | None:
        """Call once a tick. None leaves a drill that has no pupil to the way he plays a match."""
        if not self._practice.is_live:
            self._pupil = self.look_deg = None
            return BotControls()
        if self._pupil_type is None:
            return None
        self._pupil = self._pupil or self._pupil_type(self._practice.run.ids)
        x, y, sprint, request, open_body, self.look_deg = self._pupil.act(snapshot)
        return BotControls(
            math.degrees(math.atan2(y, x)), min(math.hypot(x, y), 1.0), sprint, open_body, request
        )
