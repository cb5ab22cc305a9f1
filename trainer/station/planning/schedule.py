"""Turns a start into the session to play: the one asked for, or the next part of a programme."""

import logging
from concurrent.futures import Executor
from functools import partial

from profiles.settings import NO_PROGRAMME, Settings, as_choice
from trainer.background import Job
from trainer.bus.messages import ProgrammeProgress, SessionChoices
from trainer.history.records.client import RecordsClient
from trainer.modes.choices import check_formation, programme_in
from trainer.station.inputs.devices import RiderDevices
from trainer.station.planning.planner import Planner
from trainer.station.planning.programme import ProgrammeRun
from trainer.station.planning.programme_plan import check_programme
from trainer.station.planning.session_plan import SessionPlan, checked_choices

log = logging.getLogger(__name__)


class Schedule:
    def __init__(
        self,
        settings: Settings,
        has_bike: bool,
        rider: RiderDevices,
        records: RecordsClient,
        background: Executor,
    ) -> None:
        self.programme: ProgrammeRun | None = None  # a complete one stays until the next start
        self._settings = settings
        self._rider = rider
        self._planner = partial(Planner, settings, has_bike, records)
        self._planning = Job[tuple[SessionPlan, ProgrammeRun | None]](background)
        self._choices = SessionChoices()

    @property
    def is_planning(self) -> bool:
        return self._planning.is_pending

    @property
    def has_next_part(self) -> bool:
        return self.programme is not None and self.programme.next_part is not None

    @property
    def in_break(self) -> ProgrammeRun | None:
        return self.programme if self.programme and self.programme.is_in_break else None

    @property
    def choices(self) -> SessionChoices:
        """Behind the newest plan. They would play the same again."""
        return self.programme.programme_plan.asked if self.programme else self._choices

    def checked(self, choices: SessionChoices) -> SessionChoices:
        """Refuses what can be seen to be wrong without the disk."""
        choices = checked_choices(choices)
        self.check_formations(choices)
        if name := programme_in(choices, self._settings):
            check_programme(name)
        return choices

    def check_formations(self, command: SessionChoices) -> None:
        """Only a command's own are refused. Any that is remembered from another format gives way."""
        game_format, mode = command.format or self._settings.format, command.mode or self._settings.mode
        for formation in filter(None, (command.formation, command.opponent_formation)):
            check_formation(formation, game_format, str(as_choice(mode)))

    def ask_for(self, choices: SessionChoices) -> None:
        self._choices = choices.model_copy(update={"programme": NO_PROGRAMME})
        self._planning.start(self._plan, self._planner(choices))

    def ask_for_next_part(self) -> None:
        programme = self.programme
        assert programme is not None
        assert programme.next_part is not None
        step = programme.next_part
        self._choices = step.choices
        self._planning.start(lambda: (self._planner(step.choices).plan_of(step), programme))

    def take_plan(self) -> SessionPlan | None:
        """None until it is ready. Raises the `UserError` that says why there will be none."""
        if (planned := self._planning.take()) is None:
            return None
        plan, programme = planned
        if programme and programme.is_in_break:
            programme.move_on()  # it is no longer `self.programme` if its rider has had to leave meanwhile
        else:
            self.programme = programme
            for note in programme.programme_plan.notes if programme else ():
                log.warning("%s", note)
        return plan

    def progress(self) -> ProgrammeProgress | None:
        return self.programme.progress() if self.programme else None

    def _plan(self, planner: Planner) -> tuple[SessionPlan, ProgrammeRun | None]:
        if (name := planner.programme) is None:
            return planner.plan_alone(), None
        programme = ProgrammeRun(planner.programme_plan(name), self._rider)
        return planner.plan_of(programme.part), programme
