"""A game of Situations with no station: the quiz, its game, and valuing that takes a stated time."""

import time
from concurrent.futures import Executor, Future

from profiles.match import HumanSetup, MatchSetup, TeamSetup
from sim.codes import TICKS_PER_S
from sim.game import Game
from trainer.modes.football.situations import look_ahead, valuing
from trainer.modes.football.situations.quiz import Quiz

_questions = {}


def value_each_moment_once(monkeypatch):
    """The same moment always gives the same question, and valuing it is most of a test's time."""

    def remembered(game):
        if game.state_hash not in _questions:
            _questions[game.state_hash] = valuing.value_moment(game)
        return _questions[game.state_hash]

    monkeypatch.setattr(look_ahead, "value_moment", remembered)


def situations_game(
    seed, minutes=10, position="centre-mid", level="pro", team="home", game_format="8v8", offside=None
):
    side, human = TeamSetup(level=level), HumanSetup(position=position, team=team)
    return Game(
        MatchSetup(
            seed=seed, format=game_format, offside=offside, minutes=minutes, home=side, away=side, human=human
        )
    )


class GameTimeExecutor(Executor):
    """Does each job at once, and hands it over when the game has played `takes_s`, or its time on a core."""

    def __init__(self, game, takes_s=None):
        self.game, self.takes_s, self.took_s = game, takes_s, []

    def submit(self, job, *args):
        started, future = time.thread_time(), Future()
        future.set_result(job(*args))
        self.took_s.append(time.thread_time() - started)
        takes_s = self.took_s[-1] if self.takes_s is None else self.takes_s
        ready_tick = self.game.state.tick + takes_s * TICKS_PER_S
        future.done = lambda: self.game.state.tick >= ready_tick
        return future


class QuizRig:
    def __init__(self, game, speed=3, executor=None):
        self.game, self.events = game, []
        self.quiz = Quiz(game, speed, executor or GameTimeExecutor(game, takes_s=0))

    def tick(self):
        inputs, news = self.quiz.tick()
        self.events += self.game.step(inputs)
        return news

    def next_news(self):
        """None at full time."""
        while not self.game.finished:
            if news := self.tick():
                return news
        return None

    def play_to(self, tick):
        return [news for _ in range(tick - self.game.state.tick) if (news := self.tick())]
