"""A programme as one rider will play it. Making one reads the disk, so it is never done on the tick."""

from functools import cache, partial
from typing import Any, NamedTuple

from profiles.names import LegsName
from profiles.programmes import PROGRAMMES, Programme, WarmUp
from profiles.settings import NO_PROGRAMME, Settings
from trainer.bus.messages import SessionChoices
from trainer.errors import UserError
from trainer.modes.programme_parts import MATCH, OUTRIDER, PartChoices
from trainer.station.planning.session_plan import LookUp, SessionPlan, checked_choices, make_plan
from trainer.text import quoted

NO_WARM_UP = "With no bike, the warm-up is left out."


class ProgrammeStep(NamedTuple):
    title: str
    choices: SessionChoices


class ProgrammePlan(NamedTuple):
    name: str
    asked: SessionChoices  # which would play it all again
    parts: list[ProgrammeStep]
    notes: list[str]  # where it differs from what was asked


def find_programme(name: str) -> Programme:
    if name not in PROGRAMMES:
        names = ", ".join(PROGRAMMES)
        raise UserError(
            f"There is no programme {quoted(name)}. Give one of {names}, or {NO_PROGRAMME}.",
            code="unknown_programme",
        )
    return PROGRAMMES[name]


def make_programme_plan(
    name: str, station: Settings, choices: SessionChoices, *, has_bike: bool, look_up: LookUp | None = None
) -> ProgrammePlan:
    """Every part is planned once now, so that nobody warms up for a match that would be refused."""
    programme, asked = find_programme(name), checked_choices(choices)
    look_up = cache(look_up) if look_up else None
    plan = partial(make_plan, station, has_bike=has_bike, look_up=look_up)
    whole = plan_as_a_whole(station, asked, has_bike=has_bike, look_up=look_up)
    given = _given(station, asked)
    mode, rider, legs = given.get("mode", MATCH), whole.settings.rider, whole.settings.legs
    shared = {"programme": name, "rider": rider, "load_cap": whole.given_cap_w, "legs": legs}
    choices_of = PartChoices(given | shared, whole.past)
    parts, notes = [], []
    if mode not in (MATCH, OUTRIDER) and asked.mode is None:
        notes.append(f"A programme has its own modes, so {mode} is not used.")
    for part in programme.parts:
        if isinstance(part, WarmUp) and not has_bike:
            notes.append(NO_WARM_UP)
            continue
        title, own = choices_of(part)
        parts.append(ProgrammeStep(title, asked.model_copy(update=shared | own)))
        plan(parts[-1].choices)
    return ProgrammePlan(name, asked.model_copy(update={"programme": name}), parts, notes)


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
