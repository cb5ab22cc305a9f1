"""Works out what some choices would play for their rider. It reads the disk, so it is never for the tick."""

from dataclasses import replace
from functools import cache, partial

from profiles.programmes import OWN_PROGRAMMES
from profiles.settings import NO_PROGRAMME, DeviceChoice, Settings
from trainer.bus.messages import SessionChoices, Today
from trainer.errors import UserError
from trainer.history.records.client import RecordsClient
from trainer.history.records.training_requests import Agenda
from trainer.modes.choices import leaves_the_ride_open, programme_in
from trainer.station.planning.own_programmes import as_today, due_in
from trainer.station.planning.programme_plan import (
    ProgrammePlan,
    ProgrammeStep,
    make_programme_plan,
    plan_as_a_whole,
)
from trainer.station.planning.session_plan import SessionPlan, find_rider, make_plan


class Planner:
    """For one start or preview: it asks about the rider only once."""

    def __init__(
        self, station: Settings, has_bike: bool, records: RecordsClient, choices: SessionChoices
    ) -> None:
        self._station, self._has_bike, self._records, self._choices = station, has_bike, records, choices
        self.look_up = cache(records.find)
        # Not `cached_property`: in Python 3.11 its one lock would make a start wait for a slow preview.
        self._agenda = cache(self._read_agenda)
        self._make_plan = partial(make_plan, station, has_bike=has_bike, look_up=self.look_up)

    @property
    def programme(self) -> str | None:
        """With nothing else asked for, it is the rider's ride of the day, unless the bot would play it."""
        is_a_persons = not self._station.simulate and self._station.headset is not DeviceChoice.SIM
        if self._has_bike and is_a_persons and leaves_the_ride_open(self._choices, self._station):
            return None if isinstance(agenda := self._agenda(), UserError) else due_in(agenda)
        return programme_in(self._choices, self._station)

    @property
    def today(self) -> Today | None:
        return None if isinstance(agenda := self._agenda(), UserError) else as_today(agenda)

    def programme_plan(self, name: str) -> ProgrammePlan:
        agenda = self._agenda() if name in OWN_PROGRAMMES else None
        if isinstance(agenda, UserError):
            raise agenda
        return make_programme_plan(
            name, self._station, self._choices, has_bike=self._has_bike, look_up=self.look_up, agenda=agenda
        )

    def plan_of(self, step: ProgrammeStep) -> SessionPlan:
        return replace(self._make_plan(step.choices, workout=step.workout), part=step.part)

    def plan_alone(self) -> SessionPlan:
        return self._make_plan(self._choices.model_copy(update={"programme": NO_PROGRAMME}))

    def preview(self) -> SessionPlan:
        """What all of a programme shares, or the main part of the rider's own."""
        if (name := self.programme) is None:
            return self.plan_alone()
        if name in OWN_PROGRAMMES:
            return self.plan_of(self.programme_plan(name).parts[-1])
        choices = self._choices.model_copy(update={"programme": name})
        return plan_as_a_whole(self._station, choices, has_bike=self._has_bike, look_up=self.look_up)

    def _read_agenda(self) -> Agenda | UserError:
        """An agenda that cannot be read keeps nobody from riding something else."""
        try:
            return self._records.agenda(find_rider(self._station, self._choices, self.look_up))
        except UserError as error:
            return error
