"""Asks the rider the situations of one live game, without ever making its tick wait."""

from concurrent.futures import Executor, Future
from statistics import median
from typing import TYPE_CHECKING

from sim.codes import TICKS_PER_S
from sim.inputs import EngineInput
from trainer.bus.messages import Answer, Situation, SituationsSummary
from trainer.errors import UserError
from trainer.modes.football.playouts.option import NO_ORDER
from trainer.modes.football.situations.question import Question, Valued

if TYPE_CHECKING:
    from sim.game import Game

SECONDS_AT_SPEED = {1: 2.6, 2: 1.85, 3: 1.3, 4: 0.9, 5: 0.65}
GRACE_S = 0.25  # beyond the stated time, for the choices to reach a phone and the tap to come back
REST_S = 3.0  # to watch one choice play out before the next appears
VALUING_S = 1.5  # a situation that would appear sooner than this is not worth starting on


class Quiz:
    """Call `tick` before every step of the game, and step it once with the inputs that it returns.

    Use it from one thread. The executor's only work is on copies of the game, one job at a time.
    """

    def __init__(self, game: "Game", speed: int, executor: Executor) -> None:
        self.seconds = SECONDS_AT_SPEED[speed]
        self.late = 0  # valued after they should have appeared, and so never asked
        self.question: Question | None = None  # the next or the present one
        self._game, self._executor = game, executor
        self._open_ticks = round((self.seconds + GRACE_S) * TICKS_PER_S)
        self._ahead: Game | None = None
        self._valuing: Future[Question | None] | None = None
        self._rests_until = 0
        self._asked: Situation | None = None
        self._picked: Valued | None = None
        self._is_open = False
        self._news: Situation | None = None
        self._number = 0
        self._times_s: list[float] = []
        self.summary = SituationsSummary()

    def tick(self) -> tuple[EngineInput, Situation | None]:
        """The inputs for the next step, and a situation if one has just appeared or been settled."""
        now, inputs = self._game.state.tick, NO_ORDER
        if self.question is None:
            self._look_ahead(now)
        if self.question is not None:
            if now == self.question.tick - self._open_ticks and self._asked is None:
                self._ask(self.question)
            elif now == self.question.tick:
                inputs = self._close(self.question)
        return inputs, self._take_news()

    def forfeit(self) -> Situation | None:
        """The game has stopped, which must buy no time to think: an open situation is missed."""
        if self._is_open and self.question and self._asked:
            self._settle(self.question, self._asked)
        return self._take_news()

    def answer(self, number: int, word: str) -> None:
        """Takes the rider's choice. The next tick tells its grade; it is played when the ball arrives."""
        if not 1 <= number <= self._number:
            raise UserError(f"There has been no situation {number}.", code="invalid")
        if number == self._number and self._picked is not None:
            raise UserError(f"Situation {number} has been answered already.", code="too_late")
        if number < self._number or not (self._is_open and self.question and self._asked):
            raise UserError(f"Situation {number} is over.", code="too_late")
        by_word = {valued.option.word: valued for valued in self.question.choices}
        if word not in by_word:
            raise UserError(f"The choices in situation {number} are {', '.join(by_word)}.", code="invalid")
        self._picked = by_word[word]
        open_s = (self._game.state.tick - self.question.tick + self._open_ticks) / TICKS_PER_S
        self._times_s.append(round(min(open_s, self.seconds), 2))
        self._settle(self.question, self._asked)

    def _take_news(self) -> Situation | None:
        news, self._news = self._news, None
        return news

    def _look_ahead(self, now: int) -> None:
        """With no order pending the AI plays everyone, so a copy run ahead is what will happen."""
        from trainer.modes.football.situations.look_ahead import (
            next_question,  # numba: too slow to load with the modes
        )

        if self._valuing is None:
            self._ahead = self._ahead or self._game.copy()
            if self._ahead.finished:
                return
            appears_from = max(self._rests_until, now + round(VALUING_S * TICKS_PER_S))
            self._valuing = self._executor.submit(next_question, self._ahead, appears_from, self._open_ticks)
        elif self._valuing.done():
            question, self._valuing = self._valuing.result(), None
            if question is not None and question.tick - self._open_ticks < now:
                self.late += 1
            else:
                self.question = question

    def _ask(self, question: Question) -> None:
        self._number += 1
        self._is_open = True
        self._asked = self._news = Situation(
            session="",  # the mode knows it
            number=self._number,
            tick=question.tick,
            seconds=self.seconds,
            choices=[valued.choice for valued in question.choices],
        )

    def _close(self, question: Question) -> EngineInput:
        picked = self._picked
        if self._is_open and self._asked:
            self._settle(question, self._asked)
        self.question = self._asked = self._picked = self._ahead = None
        self._rests_until = question.tick + round(REST_S * TICKS_PER_S)
        return NO_ORDER if picked is None else picked.option.inputs

    def _settle(self, question: Question, asked: Situation) -> None:
        picked, self._is_open = self._picked, False
        answer = Answer(
            word=picked.option.word if picked else None,
            grade=picked.grade if picked else "missed",
            took_s=self._times_s[-1] if picked else None,
            grades={valued.option.word: valued.grade for valued in question.choices},
            reason=(picked or question.best).reason,
        )
        self._news = asked.model_copy(update={"answer": answer})
        so_far = self.summary
        streak = so_far.streak + 1 if answer.grade in ("best", "good") else 0
        self.summary = so_far.model_copy(
            update={
                answer.grade: getattr(so_far, answer.grade) + 1,
                "streak": streak,
                "longest_streak": max(streak, so_far.longest_streak),
                "answer_s": round(median(self._times_s), 2) if self._times_s else None,
            }
        )
