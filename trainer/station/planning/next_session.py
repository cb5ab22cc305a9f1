"""Publishes what the next session would be played with, so that no page has to guess."""

import math
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from typing import NamedTuple

from profiles.programmes import ONCE_A_DAY
from profiles.settings import NO_PROGRAMME, NO_WORKOUT, SessionSettings, Settings
from trainer.background import Job
from trainer.bus.messages import Next, SessionChoices, Today
from trainer.errors import UserError
from trainer.history.records.client import RecordsClient
from trainer.station.planning.planner import Planner
from trainer.station.planning.session_plan import LookUp, make_plan, with_gentle_cap, workout_file_name

REFRESH_EVERY_S = 10  # profiles and workout files change while the station runs
STORED_WITHIN_S = 5  # of a session's end. Until then its result is looked for every second


class Preview(NamedTuple):
    settings: SessionSettings
    is_gentle: bool
    is_private: bool = False
    problem: str | None = None
    today: Today | None = None


class _Inputs(NamedTuple):
    choices: SessionChoices
    chosen: SessionChoices
    turn: str
    changes: int
    is_in_session: bool


class NextSession:
    """It is planned as a start would plan it, on another thread."""

    def __init__(
        self,
        settings: Settings,
        has_bike: bool,
        on_pedals: bool,
        records: RecordsClient,
        background: Executor,
        publish: Callable[[Next], None],
    ) -> None:
        self.is_private = True  # until it is known whose it would be
        self._settings = settings
        self._has_bike = has_bike
        self._on_pedals = on_pedals
        self._records = records
        self._publish = publish
        self._asked: _Inputs | None = None
        self._asked_s = self._played_s = -math.inf
        self._preview = Job[Preview](background)
        self._published: Next | None = None
        self._turn = records.turn
        self._waiting: list[Callable[[], None]] = []

    @property
    def today(self) -> Today | None:
        return self._published.today if self._published and self.is_of_this_turn else None

    @property
    def is_on_pedals(self) -> bool:
        return self._published.on_pedals if self._published and self.is_of_this_turn else self._on_pedals

    @property
    def is_of_this_turn(self) -> bool:
        return self._turn == self._records.turn

    @property
    def is_of_this_rider(self) -> bool:
        """As they are now, which may be under a new name."""
        asked = self._asked
        return self.is_of_this_turn and asked is not None and asked.changes == self._records.changes

    @property
    def is_awaited(self) -> bool:
        return self._preview.is_pending or bool(self._waiting)

    def note_play(self, now_s: float) -> None:
        self._played_s = now_s

    def once_published(self, then: Callable[[], None]) -> None:
        self._waiting.append(then)

    def update(
        self, choices: SessionChoices, chosen: SessionChoices, is_in_session: bool, now_s: float
    ) -> None:
        records = self._records
        inputs = _Inputs(choices, chosen, records.turn, records.changes, is_in_session)
        every_s = 1 if self.today and now_s - self._played_s < STORED_WITHIN_S else REFRESH_EVERY_S
        is_due = not is_in_session and now_s - self._asked_s >= every_s
        if not self._preview.is_pending and (is_due or inputs != self._asked):
            self._asked, self._asked_s = inputs, now_s
            self._preview.start(_preview, self._settings, choices, self._has_bike, records)
        if (preview := self._preview.take()) and inputs == self._asked:
            self.is_private = preview.is_private
            self._send(preview, chosen)
        self.forget_the_last_turn()
        if not self._preview.is_pending and inputs == self._asked:
            self.stop_waiting()

    def forget_the_last_turn(self) -> None:
        """The last rider's is retained, and cannot wait for a slow disk."""
        if not self.is_of_this_turn:
            self._send(_without_a_plan(self._settings, SessionChoices()), SessionChoices())

    def stop_waiting(self) -> None:
        while self._waiting:
            self._waiting.pop(0)()

    def _send(self, preview: Preview, chosen: SessionChoices) -> None:
        message = Next(
            settings=SessionChoices(**preview.settings.model_dump()),
            chosen=chosen,
            gentle=preview.is_gentle,
            on_pedals=self._on_pedals or (preview.settings.programme in ONCE_A_DAY and not preview.problem),
            in_gym=self._records.in_gym,
            problem=preview.problem,
            today=preview.today,
        )
        if message != self._published or not self.is_of_this_turn:
            self._published, self._turn = message, self._records.turn
            self._publish(message)


def _preview(station: Settings, choices: SessionChoices, has_bike: bool, records: RecordsClient) -> Preview:
    planner = Planner(station, has_bike, records, choices)
    try:
        plan = planner.preview()
    except UserError as problem:
        choices = choices.model_copy(update={"programme": planner.programme or NO_PROGRAMME})
        return _best_guess(station, choices, planner.look_up)._replace(
            problem=str(problem), today=planner.today
        )
    return Preview(plan.settings, plan.is_gentle, plan.private, today=planner.today)


def _best_guess(station: Settings, choices: SessionChoices, look_up: LookUp) -> Preview:
    """So that a form can still be corrected."""
    shown = _without_a_plan(station, choices)
    with suppress(UserError):
        simplest = choices.model_copy(update={"mode": "match", "workout": NO_WORKOUT})
        plan = make_plan(station, simplest, has_bike=True, look_up=look_up)
        settings = plan.settings.model_copy(update=shown.settings.model_dump(include={"mode", "workout"}))
        return Preview(settings, plan.is_gentle, plan.private)
    return shown._replace(is_private=True)


def _without_a_plan(station: Settings, choices: SessionChoices) -> Preview:
    given = station.model_dump(include=set(SessionSettings.model_fields) & station.model_fields_set)
    if "workout" in given:
        given["workout"] = workout_file_name(given["workout"])
    settings = SessionSettings(**given | choices.model_dump(exclude_none=True))
    return Preview(with_gentle_cap(settings).settled(), "ftp" not in settings.model_fields_set)
