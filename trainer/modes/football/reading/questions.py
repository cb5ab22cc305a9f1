"""Stops the game for a question, takes the answer from the stick or a command, and shows what was there."""

from collections import deque
from collections.abc import Callable, Sequence

from profiles.reading import READING
from sim.codes import TICKS_PER_S
from trainer.bus.messages import ControlsMessage, Question, QuestionAnswer
from trainer.bus.messages.hud import QuestionHud
from trainer.coach.picture import OPTIONS, TEXTS, Fact
from trainer.errors import UserError
from trainer.modes.controls import LET_GO, PULLED

RULES = READING.questions
ANSWER_TICKS = round(RULES.answer_s * TICKS_PER_S)
SHOWN_TICKS = round(RULES.shown_s * TICKS_PER_S)
UNREAD_TICKS = TICKS_PER_S // 3  # a flick sooner than this was meant for the ball
TIMER_STEPS = 20  # the HUD is sent at each


class Questions:
    """While `is_asking`, call `wait` in place of playing a tick."""

    def __init__(self, session: str, on_answer: Callable[[Fact, str | None, int], None]) -> None:
        self.unanswered = 0  # in a row
        self._session, self._on_answer = session, on_answer
        self._facts: deque[Fact] = deque()
        self._question: Question | None = None
        self._news: list[Question] = []
        self._number = self._ticks = 0
        self._shows_answers = self._is_centred = False
        self._pressed: ControlsMessage | None = None

    @property
    def is_asking(self) -> bool:
        return self._question is not None

    @property
    def is_open(self) -> bool:
        return self._question is not None and self._question.answer is None

    def ask(self, facts: Sequence[Fact], tick: int, *, shows_answers: bool) -> None:
        self._facts, self._shows_answers = deque(facts), shows_answers
        self._open(tick)

    def wait(self, controls: ControlsMessage) -> None:
        self._ticks += 1
        if self._question is None:
            return
        if not self.is_open:
            if controls.pass_ or controls.loft or controls.shoot or controls.open_body:
                self._pressed = controls
            if self._ticks >= SHOWN_TICKS:
                self._go_on(self._question.tick)
            return
        aside = controls.move.left
        if abs(aside) < LET_GO:
            self._is_centred = True
        elif self._ticks < UNREAD_TICKS:
            self._is_centred = False
        elif self._is_centred and abs(aside) >= PULLED:
            self._settle(self._question, self._question.options[aside < 0])
        if self.is_open and self._ticks >= ANSWER_TICKS:
            self._settle(self._question, None)

    def with_last_press(self, controls: ControlsMessage) -> ControlsMessage:
        """Play goes on with the ball almost there, so a touch chosen during the verdict still counts."""
        pressed, self._pressed = self._pressed, None
        return pressed or controls

    def answer(self, number: int | None, word: str | None) -> None:
        if number is None or word is None:
            raise UserError(
                "An answer needs `question`, its number, and `choice`, one of its options.", code="invalid"
            )
        if not 1 <= number <= self._number:
            raise UserError(f"There has been no question {number}.", code="invalid")
        if self._question is None or number < self._number or not self.is_open:
            raise UserError(f"Question {number} is over.", code="too_late")
        options, word = self._question.options, " ".join(word.upper().replace("_", " ").split())
        if word not in options:
            raise UserError(f"The options in question {number} are {' and '.join(options)}.", code="invalid")
        self._settle(self._question, word)

    def forfeit(self) -> None:
        """A pause or a stop must not be a way out of a question that is too hard: it is missed."""
        while self._question is not None and self.is_open:
            self._settle(self._question, None)

    def close(self) -> None:
        self.forfeit()
        self._question = None

    def take_news(self) -> list[Question]:
        news, self._news = self._news, []
        return news

    def hud(self) -> QuestionHud | None:
        if (question := self._question) is None:
            return None
        asked = question.model_dump(include={"number", "text", "options", "seconds"})
        if (answer := question.answer) is None:
            return QuestionHud(**asked, left=1 - self._ticks * TIMER_STEPS // ANSWER_TICKS / TIMER_STEPS)
        verdict = "Correct." if answer.is_right else "Wrong." if answer.word else "Too late."
        return QuestionHud(
            **asked,
            left=0,
            picked=answer.word,
            correct=answer.correct,
            verdict=f"{verdict} {answer.reason}",
            player=answer.player,
        )

    def _open(self, tick: int) -> None:
        kind = self._facts[0].kind
        self._number, self._ticks, self._is_centred = self._number + 1, 0, False
        self._question = Question(
            session=self._session,
            number=self._number,
            tick=tick,
            kind=kind,
            text=TEXTS[kind],
            options=list(OPTIONS[kind]),
            seconds=RULES.answer_s,
        )
        self._news.append(self._question)

    def _settle(self, question: Question, word: str | None) -> None:
        fact = self._facts.popleft()
        answer = QuestionAnswer(
            word=word,
            correct=fact.correct,
            is_right=word == fact.correct,
            took_s=round(self._ticks / TICKS_PER_S, 2) if word else None,
            player=fact.player,
            reason=fact.reason,
        )
        self._question, self._ticks = question.model_copy(update={"answer": answer}), 0
        self._news.append(self._question)
        self.unanswered = 0 if word else self.unanswered + 1
        self._on_answer(fact, word, question.tick)
        if not self._shows_answers:
            self._go_on(question.tick)

    def _go_on(self, tick: int) -> None:
        self._question = None
        if self._facts:
            self._open(tick)
