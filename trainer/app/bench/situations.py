"""The CPU time that Situations takes to value a moment, beside playing a whole match."""

import time
from collections.abc import Callable
from concurrent.futures import Executor, Future
from statistics import median
from typing import Any, TypeVar

from profiles.match import HumanSetup, MatchSetup
from profiles.names import FormatName
from sim.game import Game
from trainer.app.bench.figures import Baseline, Figure
from trainer.modes.football.situations.quiz import Quiz

T = TypeVar("T")

MOMENTS = 12
SPEED = 3


class _Timing(Executor):
    """Does each job at once."""

    def __init__(self) -> None:
        self.took_s: list[float] = []

    def submit(self, job: Callable[..., T], /, *arguments: Any, **keywords: Any) -> Future[T]:
        future: Future[T] = Future()
        started_s = time.thread_time()
        future.set_result(job(*arguments, **keywords))
        self.took_s.append(time.thread_time() - started_s)
        return future


def measure() -> list[Figure]:
    setup, valuing = MatchSetup(seed=1, format=FormatName.EIGHT, human=HumanSetup()), _Timing()
    game = Game(setup)
    quiz = Quiz(game, SPEED, valuing)
    while len(valuing.took_s) < MOMENTS and not game.finished:
        game.step(quiz.tick()[0])
    started_s = time.thread_time()
    Game(setup.model_copy(update={"human": None})).play_out()
    match = Baseline(f"to play {setup.minutes:g} minutes", time.thread_time() - started_s)
    return [
        Figure("Valuing a moment, median", median(valuing.took_s), "s", match),
        Figure("Valuing a moment, worst", max(valuing.took_s), "s", match),
    ]
