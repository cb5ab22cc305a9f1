"""A programme as one rider will play it. Making one reads the disk, so it is never done on the tick."""

import uuid
from typing import Any, NamedTuple

from profiles.names import LegsName
from profiles.programmes import ONCE_A_DAY, OWN_PROGRAMMES, PROGRAMMES, WarmUp
from profiles.settings import NO_PROGRAMME, Settings
from profiles.workouts.model import Workout
from trainer.bus.messages import SessionChoices
from trainer.errors import UserError
from trainer.history.database.ride import Part
from trainer.history.records.training_requests import Agenda
from trainer.modes.programme_parts import MATCH, OUTRIDER, PartChoices
from trainer.station.planning.own_programmes import OwnPart, own_programme
from trainer.station.planning.session_plan import LookUp, SessionPlan, checked_choices, make_plan
from trainer.text import quoted

NO_WARM_UP = "With no bike, the warm-up is left out."


class ProgrammeStep(NamedTuple):
    title: str
    choices: SessionChoices
    part: Part
    workout: Workout | None  # one that is in no file


class ProgrammePlan(NamedTuple):
    name: str
    asked: SessionChoices  # which would play it all again
    parts: list[ProgrammeStep]
    notes: list[str]  # where it differs from what was asked


def check_programme(name: str) -> None:
    if name not in (*PROGRAMMES, *OWN_PROGRAMMES):
        names = ", ".join((*PROGRAMMES, *OWN_PROGRAMMES))
        raise UserError(
            f"There is no programme {quoted(name)}. Give one of {names}, or {NO_PROGRAMME}.",
            code="unknown_programme",
        )


def make_programme_plan(
    name: str,
    station: Settings,
    choices: SessionChoices,
    *,
    has_bike: bool,
    look_up: LookUp | None = None,
    agenda: Agenda | None = None,
) -> ProgrammePlan:
    """Every part is planned once now, so that nobody warms up for a match that would be refused.

    A rider's own programme needs their `agenda`.
    """
    check_programme(name)
    asked = checked_choices(choices)
    whole = plan_as_a_whole(station, asked, has_bike=has_bike, look_up=look_up)
    given = _given(station, asked)
    mode, rider, legs = given.get("mode", MATCH), whole.settings.rider, whole.settings.legs
    shared = {"programme": name, "rider": rider, "load_cap": whole.given_cap_w, "legs": legs}
    choices_of, notes = PartChoices(given | shared, whole.past), []
    if mode not in (MATCH, OUTRIDER) and asked.mode is None:
        notes.append(f"A programme has its own modes, so {mode} is not used.")
    if agenda:
        title, parts = own_programme(name, agenda, choices_of, has_bike=has_bike)
    else:
        title, listed = PROGRAMMES[name].title, PROGRAMMES[name].parts
        parts = [OwnPart(*choices_of(part)) for part in listed if has_bike or not isinstance(part, WarmUp)]
        title, notes = f"{title} programme", notes + [NO_WARM_UP] * (len(parts) < len(listed))
    ride, steps = uuid.uuid4().hex, []
    for own in parts:
        day = agenda.day if agenda and own.planned else None
        part = Part(
            ride=ride, ride_title=title, day=day, planned=own.planned, fixture=own.fixture, event=own.event
        )
        steps.append(
            ProgrammeStep(own.title, asked.model_copy(update=shared | own.settings), part, own.workout)
        )
        make_plan(station, steps[-1].choices, has_bike=has_bike, look_up=look_up, workout=own.workout)
    again = None if name in ONCE_A_DAY else name
    return ProgrammePlan(name, asked.model_copy(update={"programme": again}), steps, notes)


def plan_as_a_whole(
    station: Settings, asked: SessionChoices, *, has_bike: bool, look_up: LookUp | None
) -> SessionPlan:
    """With the settings that all parts of a programme share."""
    given = _given(station, asked)
    legs = given.get("legs", LegsName.PEDALS if given.get("mode") == OUTRIDER else LegsName.STICK)
    return make_plan(
        station, asked.model_copy(update={"mode": MATCH, "legs": legs}), has_bike=has_bike, look_up=look_up
    )


def _given(station: Settings, asked: SessionChoices) -> dict[str, Any]:
    return station.model_dump(include=station.model_fields_set) | asked.model_dump(exclude_none=True)
