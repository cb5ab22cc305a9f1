"""Plays any drill, as an interval session."""

from typing import TYPE_CHECKING, ClassVar

from profiles.match import HumanSetup
from profiles.outrider import OUTRIDER
from sim.inputs import EngineInput
from sim.view import Snapshot
from trainer.bus.messages import (
    ControlsMessage,
    DrillCard,
)
from trainer.drilling import intervals
from trainer.drilling.difficulty import hardness_of
from trainer.drilling.drill import Drill
from trainer.modes.football.controls import to_engine_input
from trainer.modes.football.mode import FIXED_SET_UP
from trainer.modes.football.outrider import in_steps
from trainer.modes.football.practice import RESTING, PracticeMode
from trainer.modes.interface import ResistanceTarget

if TYPE_CHECKING:
    from trainer.drilling.run import Run


class DrillMode(PracticeMode):
    forced_settings: ClassVar = FIXED_SET_UP

    drill: ClassVar[type[Drill]]
    run: "Run"

    @classmethod
    def of(cls, drill: type[Drill]) -> type["DrillMode"]:
        return type(f"{drill.__name__}Practice", (cls,), {"drill": drill})

    @classmethod
    def card(cls) -> DrillCard:
        return DrillCard(name=cls.drill.name, title=cls.drill.title, brief=cls.drill.brief)

    @property
    def about(self) -> DrillCard:
        return self.card()

    def set_up(self, seed: int) -> "Run":
        from trainer.drilling.run import Run  # numba: too slow to load just to check a mode's name

        settings = self.settings
        human = HumanSetup(foot=settings.foot, outrider=self.pedals_are_legs)
        hardness = hardness_of(settings.level)
        self.run = Run(
            self.drill, seed, hardness, human, adapts=settings.adapt, wait_ticks=intervals.rest_ticks
        )
        return self.run

    def set_personal_best(self, best: int | None) -> None:
        if not self.settings.adapt:  # it would measure the adapting, not the rider
            self._best, self._may_set_a_best = best, True

    @property
    def opening_view_deg(self) -> float:
        return self.drill.view_deg

    def inputs(
        self, controls: ControlsMessage, snapshot: Snapshot, effort_pct: int, turned_deg: float = 0
    ) -> EngineInput:
        effort_pct = in_steps(effort_pct) if self.pedals_are_legs else effort_pct
        return self.run.paced(to_engine_input(controls, snapshot, effort_pct, turned_deg))

    def resistance_target(self, snapshot: Snapshot) -> ResistanceTarget:
        cue, until_whistle_s = self.run.drill.effort_now, 0 if self.is_live else self.until_whistle_s
        if until_whistle_s is None or until_whistle_s > intervals.WARNS_S:
            return RESTING
        is_working = until_whistle_s <= intervals.LOADS_S
        return ResistanceTarget(OUTRIDER.resistance.efforts[cue] if is_working else intervals.EASY, cue)
