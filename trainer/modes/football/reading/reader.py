"""One session's Picture and Choice."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from profiles.reading import READING
from sim.codes import TICKS_PER_S
from sim.inputs import EngineInput
from sim.view import Event, Snapshot
from trainer.bus.messages import Frame, Reading
from trainer.coach.beyond_chance import BeyondChance
from trainer.coach.moments import Mistake, WorstMoments
from trainer.coach.picture import TEXTS, Fact
from trainer.modes.football.reading.examiner import Examiner
from trainer.modes.football.reading.questions import Questions
from trainer.modes.interface import Setup

if TYPE_CHECKING:
    from sim.game import Game

MOST_UNANSWERED = 3  # in a row. Then nobody is there, until a ball button or the stick says otherwise
AFTER_CALL_TICKS = round(READING.calls.no_question_s * TICKS_PER_S)
WRONG_BADNESS = 1.0
LOOKED = "You had just looked that way, and did not take it in."
DID_NOT_LOOK = "You had not looked that way for two seconds."


class GameReader:
    def __init__(
        self,
        game: "Game",
        setup: Setup,
        examiner: Examiner | None,
        has_seen: Callable[[int], bool],
        *,
        rates_choices: bool,
    ) -> None:
        from trainer.modes.football.reading.choices import Choices  # numba: too slow to load with the modes

        self.reading = Reading()
        self.questions = Questions(setup.session, self._on_answer)
        self.worst = WorstMoments()
        self._examiner, self._has_seen = examiner, has_seen
        self._asks_from_tick = 0
        self._picture = BeyondChance(examiner.fewest, examiner.design_effect) if examiner else BeyondChance(1)
        self._choice = BeyondChance(READING.choice.fewest)
        self._thread = ThreadPoolExecutor(1, "choice")  # no thread until it has work
        self._choices = Choices(game, setup.executor or self._thread) if rates_choices else None

    @property
    def may_ask_a_side(self) -> bool:
        return self._examiner is not None and self._examiner.may_ask_a_side

    def allows_a_call(self, tick: int) -> bool:
        """Only where it would cost no question."""
        return not (self._examiner and self._examiner.is_due(tick + AFTER_CALL_TICKS))

    def on_call(self, tick: int) -> None:
        """A team-mate has told him, so this ball is no choice of his, and a question would be no test."""
        self._asks_from_tick = tick + AFTER_CALL_TICKS
        if self._choices:
            self._choices.leave_this_ball_out()

    def observe(
        self,
        snapshot: Snapshot,
        events: Sequence[Event],
        inputs: EngineInput,
        frame: Callable[[], Frame],
        view_deg: float | None,
    ) -> None:
        """Call after each step."""
        questions, examiner = self.questions, self._examiner
        if inputs.request or inputs.move_x or inputs.move_y:
            questions.unanswered = 0
        if self._choices:
            self.worst.observe(snapshot.tick, inputs.gaze_deg, frame)
            self._choices.observe(snapshot, events, inputs)
            self._collect()
        if examiner and (facts := examiner.facts(snapshot, view_deg)):
            is_unattended = examiner.shows_answers and questions.unanswered >= MOST_UNANSWERED
            if is_unattended or snapshot.tick < self._asks_from_tick:
                return
            questions.ask(facts, snapshot.tick, shows_answers=examiner.shows_answers)
            if self._choices:
                self._choices.leave_this_ball_out()

    def finish(self) -> None:
        self.questions.close()
        self._collect()
        self._thread.shutdown(wait=False, cancel_futures=True)
        self._choices = None

    def _collect(self) -> None:
        for decision, mistake in self._choices.take_judged() if self._choices else ():
            if min(decision.credits.values()) < 1:  # where every option was good there was nothing to choose
                self._choice.add(decision)
                self.reading = self.reading.model_copy(update={"choice": self._choice.measure()})
            if mistake:
                self.worst.add(mistake)

    def _on_answer(self, fact: Fact, word: str | None, tick: int) -> None:
        self._picture.add(fact.answered(word))
        self.reading = self.reading.model_copy(update={"picture": self._picture.measure()})
        if self._choices and word not in (None, fact.correct):
            title = f"{TEXTS[fact.kind]} You said {word}"
            lesson = f"{fact.reason} {LOOKED if self._has_seen(fact.player) else DID_NOT_LOOK}"
            self.worst.add(Mistake(WRONG_BADNESS, tick, "picture", title, lesson, fact.player))
