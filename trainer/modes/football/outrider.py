"""Outrider: the pedals are your legs, and the trainer pushes back with the play."""

from profiles.names import LegsName
from profiles.settings import NO_WORKOUT, SessionSettings
from sim.inputs import EngineInput
from sim.view import Snapshot
from trainer.bus.messages import ControlsMessage
from trainer.modes.football.match import MatchMode
from trainer.modes.football.resistance import Intervals, load_scale
from trainer.modes.interface import ResistanceTarget

# A watt is a bigger share of a small FTP. In steps this wide, that rounding never reaches the game.
EFFORT_STEP_PCT = 5


def in_steps(effort_pct: int) -> int:
    return EFFORT_STEP_PCT * round(max(effort_pct, 0) / EFFORT_STEP_PCT)


class OutriderMode(MatchMode):
    def __init__(self, settings: SessionSettings) -> None:
        super().__init__(settings)
        self._intervals = Intervals(settings.intensity)
        # An easier ride gives the same legs for its lighter loads, so the game never tempts anyone out of it.
        # A workout has done that already.
        is_own_load = settings.workout.lower() == NO_WORKOUT
        self._legs_scale = min(load_scale(settings.intensity), 1.0) if is_own_load else 1.0

    @classmethod
    def runs_on_pedals(cls, legs: LegsName) -> bool:
        return True

    def inputs(
        self, controls: ControlsMessage, snapshot: Snapshot, effort_pct: int, turned_deg: float = 0
    ) -> EngineInput:
        legs_pct = in_steps(round(effort_pct / self._legs_scale))
        return super().inputs(controls, snapshot, legs_pct, turned_deg)

    def resistance_target(self, snapshot: Snapshot) -> ResistanceTarget:
        return self._intervals.update(snapshot)
