"""Situations: the AI plays your body in a live match, and you choose what he does with each ball."""

from concurrent.futures import Executor, ThreadPoolExecutor
from typing import TYPE_CHECKING

from profiles.settings import SessionSettings
from sim.inputs import EngineInput
from sim.view import Event, Snapshot
from trainer.bus.messages import Command, ControlsMessage, ModeResults, Situation
from trainer.bus.messages.hud import ActivityHud, Notice
from trainer.bus.topics import SITUATION
from trainer.errors import UserError
from trainer.modes.football.activity import FootballActivity
from trainer.modes.football.match import MatchMode
from trainer.modes.football.situations.quiz import Quiz
from trainer.modes.interface import Publication, ResistanceTarget, Setup

if TYPE_CHECKING:
    from sim.game import Game

EASY = ResistanceTarget(0.45)  # spinning the legs, with a head free to think
COMPILING = Notice(text="First start: situations begin in about a minute")


class SituationsMode(MatchMode):
    is_coached = False
    rates_choices = False

    _quiz: Quiz

    def __init__(self, settings: SessionSettings) -> None:
        super().__init__(settings)
        self._thread = ThreadPoolExecutor(1, "situations")  # no thread until it has work, so none in a replay
        self._valuer: Executor = self._thread
        self._news: Situation | None = None

    def begin(self, setup: Setup) -> FootballActivity:
        self._valuer = setup.executor or self._thread
        return super().begin(setup)

    def set_up(self, seed: int) -> "Game":
        game = super().set_up(seed)
        self._quiz = Quiz(game, self.settings.speed, self._valuer)
        return game

    def inputs(
        self, controls: ControlsMessage, snapshot: Snapshot, effort_pct: int, turned_deg: float = 0
    ) -> EngineInput:
        inputs, self._news = self._quiz.tick()
        return inputs

    def observe(self, snapshot: Snapshot, events: list[Event], session: str) -> list[Publication]:
        return _posted(self._news, session)

    def pause(self, session: str) -> list[Publication]:
        return _posted(self._quiz.forfeit(), session)

    def resistance_target(self, snapshot: Snapshot) -> ResistanceTarget:
        return EASY

    def handle_command(self, command: Command) -> None:
        if command.situation is None or command.choice is None:
            raise UserError(
                "An answer needs `situation`, its number, and `choice`, one of its words.", code="invalid"
            )
        self._quiz.answer(command.situation, command.choice.strip().upper())

    def hud(self, of_a_match: ActivityHud) -> ActivityHud:
        from sim.interpreting import is_compiling  # numba: too slow to load with the modes

        return of_a_match.model_copy(update={"notice": COMPILING}) if is_compiling() else of_a_match

    def tally(self) -> ModeResults:
        return ModeResults(situations=self._quiz.summary)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)


def _posted(news: Situation | None, session: str) -> list[Publication]:
    return [Publication(SITUATION, news.model_copy(update={"session": session}))] if news else []
