"""Turns a start into the session to play: the one asked for, or the next part of a programme."""

import logging
from concurrent.futures import Executor, Future

from profiles.settings import NO_PROGRAMME, Settings
from trainer.bus import messages
from trainer.bus.messages import SessionChoices
from trainer.errors import UserError
from trainer.modes.choices import programme_in
from trainer.station.inputs.devices import RiderDevices
from trainer.station.planning.loader import PlanLoader
from trainer.station.planning.programme import ProgrammeRun
from trainer.station.planning.programme_plan import ProgrammePlan, make_programme_plan
from trainer.station.planning.session_plan import SessionPlan

log = logging.getLogger(__name__)


class Schedule:
    def __init__(
        self, settings: Settings, has_bike: bool, rider: RiderDevices, loader: PlanLoader, disk: Executor
    ) -> None:
        self.programme: ProgrammeRun | None = None  # a complete one stays until the next start
        self._settings = settings
        self._has_bike = has_bike
        self._rider = rider
        self._loader = loader
        self._disk = disk
        self._programme_plan: Future[ProgrammePlan] | None = None
        self._coming: ProgrammeRun | None = None  # once its first part has been planned
        self._is_moving_on = False

    @property
    def is_planning(self) -> bool:
        return self._programme_plan is not None or self._loader.is_planning

    @property
    def has_next_part(self) -> bool:
        return self.programme is not None and self.programme.next_part is not None

    @property
    def in_break(self) -> ProgrammeRun | None:
        return self.programme if self.programme and self.programme.is_in_break else None

    @property
    def choices(self) -> SessionChoices:
        """Behind the newest plan. They would play the same again."""
        return self.programme.programme_plan.asked if self.programme else self._loader.choices

    def ask_for(self, choices: SessionChoices) -> None:
        if name := programme_in(choices, self._settings):
            self._programme_plan = self._disk.submit(
                make_programme_plan,
                name,
                self._settings,
                choices,
                has_bike=self._has_bike,
                look_up=self._loader.look_up,
            )
        else:
            self._loader.ask_for_plan(choices.model_copy(update={"programme": NO_PROGRAMME}))

    def ask_for_next_part(self) -> None:
        assert self.programme is not None
        assert self.programme.next_part is not None
        self._is_moving_on = True
        self._loader.ask_for_plan(self.programme.next_part.choices)

    def take_plan(self) -> SessionPlan | None:
        """None until it is ready. Raises the `UserError` that says why there will be none."""
        if self._programme_plan and self._programme_plan.done():
            programme_plan, self._programme_plan = self._programme_plan, None
            self._coming = ProgrammeRun(programme_plan.result(), self._rider)
            self._loader.ask_for_plan(self._coming.part.choices)
        try:
            plan = self._loader.take_plan()
        except UserError:
            self._coming, self._is_moving_on = None, False
            raise
        if plan and self._is_moving_on and self.programme:
            self.programme.move_on()
        elif plan:
            self.programme = self._coming
            for note in self.programme.programme_plan.notes if self.programme else ():
                log.warning("%s", note)
        if plan:
            self._coming, self._is_moving_on = None, False
        return plan

    def progress(self) -> messages.ProgrammeProgress | None:
        return self.programme.progress() if self.programme else None
