"""Requests about a rider's plan and season."""

from datetime import date, timedelta

from profiles.training import TRAINING
from trainer.errors import UserError
from trainer.history.database.database import Database
from trainer.history.database.riders import need_rider
from trainer.history.database.training import read_league, read_log, read_plan, save_league, save_plan
from trainer.history.plans.calendar import calendar_of, days_ahead
from trainer.history.plans.day import plan_day
from trainer.history.plans.plan import Availability, Plan
from trainer.history.plans.reasons import title_of, why
from trainer.history.plans.rides import Rider
from trainer.history.plans.training_log import TrainingLog
from trainer.history.records.training_requests import Agenda, Division, PlanToday, Training
from trainer.history.season.league import League
from trainer.history.season.view import fixture_line, view_of

NEEDS_AN_FTP = "A plan sets every load from your FTP, so give one first. A low guess will do."
SHOWN_WHEN_OVER = timedelta(weeks=2)


def read_agenda(database: Database, name: str, day: date, cap_w: float | None = None) -> Agenda:
    plan, league = read_plan(database, name), read_league(database, name)
    fixture = league.next_fixture if league else None
    is_shown = plan and day <= plan.last_day + SHOWN_WHEN_OVER
    return Agenda(
        day=day,
        plan=_today(plan, *_rider_and_log(database, name, plan, cap_w), day) if plan and is_shown else None,
        fixture=fixture,
        fixture_line=fixture_line(league, fixture) if league and fixture else None,
    )


def read_training(database: Database, name: str, day: date, cap_w: float | None = None) -> Training:
    plan, league = read_plan(database, name), read_league(database, name)
    view = view_of(league) if league else None
    if plan is None:
        return Training(day=day, today=None, calendar=None, league=view)
    rider, log = _rider_and_log(database, name, plan, cap_w)
    return Training(
        day=day, today=_today(plan, rider, log, day), calendar=calendar_of(plan, rider, log, day), league=view
    )


def change_plan(
    database: Database, name: str, given: Availability | None, day: date, *, is_new: bool
) -> None:
    if given and given.objection:
        raise UserError(given.objection)
    if given and not need_rider(database, name).ftp_given:
        raise UserError(NEEDS_AN_FTP)
    with database.writing():
        before = None if is_new else read_plan(database, name)
        if given and before and before.week_of(day) >= given.weeks:
            raise UserError(f"You are past week {given.weeks} already. Give more weeks, or make a new plan.")
        plan = Plan.of(given, day, before) if given else None
        save_plan(database, name, plan)


def change_league(database: Database, name: str, division: Division | None) -> None:
    with database.writing():
        if division and read_league(database, name):
            raise UserError("You are in a league already. Leave it first, which forgets its results.")
        save_league(database, name, League.new(division.level, division.format) if division else None)


def _rider_and_log(
    database: Database, name: str, plan: Plan, cap_w: float | None
) -> tuple[Rider, TrainingLog]:
    profile, first = need_rider(database, name), plan.starts_on - timedelta(weeks=TRAINING.load.recent_weeks)
    log = read_log(database, name, first, plan.last_day + SHOWN_WHEN_OVER)
    return Rider(profile.ftp_w, min(filter(None, (profile.load_cap_w, cap_w)), default=None)), log


def _today(plan: Plan, rider: Rider, log: TrainingLog, day: date) -> PlanToday:
    today = plan_day(plan, rider, log, day)
    ahead = () if today.ride else days_ahead(plan, rider, log, max(day, plan.starts_on))
    following = next((each for each in ahead if each.ride), None)
    return PlanToday(
        title=title_of(today),
        why=why(plan, rider, log, today, following),
        ride=today.ride,
        is_over=not (today.ride or following),
        rides_before=sum(each.is_main_part for each in log.sessions),
    )
