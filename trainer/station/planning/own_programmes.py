"""The programmes that come from a rider's agenda: today's ride, a league match, and a planned workout."""

import math
from dataclasses import replace
from typing import Any, NamedTuple

from profiles.clubs import CLUBS
from profiles.names import IntensityName, LegsName, TeamName
from profiles.programmes import LEAGUE_MATCH, PLANNED_WORKOUT, TODAY, WEAKEST, Play, Practice, WarmUp
from profiles.settings import NO_WORKOUT
from profiles.training import TRAINING
from profiles.workouts.model import Workout
from profiles.workouts.zwo import read_zwo
from trainer.bus.messages import Today
from trainer.errors import UserError
from trainer.history.database.conditions import TEST
from trainer.history.plans.rides import PlannedPart
from trainer.history.records.training_requests import Agenda
from trainer.history.season.league import Fixture
from trainer.modes.programme_parts import OUTRIDER, PartChoices

WARM_UP = WarmUp(workout="quick-warm-up")
DRILL = Practice(drill=WEAKEST, reps=6)
LEAGUE_TITLE = "League match"
NOTHING_TO_RIDE = "nothing_to_ride"
_MISSING = {
    TODAY: "You have no training plan. Sign in, and make one under Training.",
    LEAGUE_MATCH: "You have no league match to play. Sign in, and start a season under Training.",
    PLANNED_WORKOUT: "No workout from intervals.icu is left to ride today.",
}


class OwnPart(NamedTuple):
    title: str
    settings: dict[str, Any]
    planned: PlannedPart | None = None
    fixture: Fixture | None = None
    workout: Workout | None = None
    event: int | None = None


class OwnProgramme(NamedTuple):
    title: str
    parts: list[OwnPart]


def due_in(agenda: Agenda) -> str | None:
    """While a plan lasts it has the say, so a rest day stays one."""
    if agenda.plan and not agenda.plan.is_over:
        return TODAY if agenda.plan.ride else None
    return PLANNED_WORKOUT if agenda.workout else None


def as_today(agenda: Agenda) -> Today | None:
    plan, workout, due = agenda.plan, agenda.workout, due_in(agenda)
    others = {"fixture": agenda.fixture_line, "workout": workout.name if workout else None}
    if workout and due == PLANNED_WORKOUT:
        minutes = math.ceil(read_zwo(workout.zwo, workout.name).seconds / 60)
        why = "It is planned for today in intervals.icu."
        return Today(title=workout.name, why=why, programme=due, minutes=minutes, **others)
    if plan:
        minutes_or_none = plan.ride.minutes if plan.ride else None
        return Today(title=plan.title, why=plan.why, programme=due, minutes=minutes_or_none, **others)
    return Today(title="Your season", why="", **others) if agenda.fixture else None


def own_programme(name: str, agenda: Agenda, choices_of: PartChoices, *, has_bike: bool) -> OwnProgramme:
    plan, fixture, planned = agenda.plan, agenda.fixture, agenda.workout
    if name == TODAY and plan:
        if plan.ride is None:
            raise UserError(f"{plan.title}. {plan.why}", code=NOTHING_TO_RIDE)
        choices_of.skip_drills(plan.rides_before % 2)  # the two weakest habits take turns
        parts = [_of_the_plan(part, plan.ride.intensity, fixture, choices_of) for part in plan.ride.parts]
        return OwnProgramme(_against(plan.title, parts[-1].fixture), parts)
    if name == LEAGUE_MATCH and fixture:
        _, own = choices_of(Play(minutes=TRAINING.season.other_game_minutes))
        own |= {"minutes": max(own["minutes"], TRAINING.season.shortest_match_minutes), "workout": NO_WORKOUT}
        warm_up = [OwnPart(*choices_of(WARM_UP))] if has_bike else []
        return OwnProgramme(_against(LEAGUE_TITLE, fixture), [*warm_up, _match(own, fixture)])
    if name == PLANNED_WORKOUT and planned:
        workout = replace(read_zwo(planned.zwo, planned.name), name=planned.name)
        is_a_match = workout.seconds >= 60 * TRAINING.season.shortest_match_minutes
        own = {"mode": OUTRIDER, "legs": LegsName.PEDALS, "workout": PLANNED_WORKOUT}
        part = _match(own, fixture if is_a_match else None)
        return OwnProgramme(planned.name, [part._replace(workout=workout, event=planned.event)])
    raise UserError(_MISSING[name], code=NOTHING_TO_RIDE)


def _of_the_plan(
    part: PlannedPart, intensity: IntensityName | None, fixture: Fixture | None, choices_of: PartChoices
) -> OwnPart:
    """The plan sets the load and the lengths, whatever else was chosen."""
    fixed: dict[str, Any] = {"legs": LegsName.PEDALS, "workout": NO_WORKOUT}
    if part.name == "warm-up":
        title, own = choices_of(WARM_UP)
    elif part.name == "drill":
        title, own = choices_of(DRILL)
        own |= {"reps": DRILL.reps} | ({"level": fixture.level} if fixture else {})
    elif part.name == "reading-test":
        title, own = "Reading test", {"mode": TEST}
    elif part.name == "ramp-test":
        title, own = "Ramp test", {"mode": OUTRIDER, "workout": "ramp-test"}
    else:
        minutes = math.floor(2 * part.most_s / 60 / (1 + TRAINING.minutes.question_allowance)) / 2
        own = fixed | {"mode": OUTRIDER, "intensity": intensity, "minutes": minutes}
        # With points at stake, nobody would ride it lightly.
        return _match(own, None if intensity is IntensityName.RECOVERY else fixture)._replace(planned=part)
    return OwnPart(title, fixed | own, part)


def _match(own: dict[str, Any], fixture: Fixture | None) -> OwnPart:
    if fixture is None:
        return OwnPart("Match", own)
    league = {"level": fixture.level, "format": fixture.format, "opponent": CLUBS[fixture.club].style}
    laws = {"team": TeamName.HOME, "opponent_formation": None, "offside": None}
    return OwnPart(LEAGUE_TITLE, own | league | laws, fixture=fixture)


def _against(title: str, fixture: Fixture | None) -> str:
    return f"{title} v {CLUBS[fixture.club].name}" if fixture else title
