import subprocess
import sys
from math import dist

import pytest

from sim.codes import TICKS_PER_S, Order
from sim.inputs import logged_inputs
from tests.rigs.quiz import GameTimeExecutor, QuizRig, situations_game, value_each_moment_once
from tests.rigs.replaying import replayed_hash
from trainer.errors import UserError
from trainer.modes.football.situations import look_ahead
from trainer.modes.football.situations.quiz import GRACE_S, SECONDS_AT_SPEED

SEED = 4


@pytest.fixture(autouse=True)
def valued_once(monkeypatch):
    value_each_moment_once(monkeypatch)


def word_graded(viewer, grade):
    return next(choice.option.word for choice in viewer.quiz.question.choices if choice.grade == grade)


@pytest.mark.parametrize("speed", SECONDS_AT_SPEED)
def test_the_choices_are_open_for_the_whole_time_and_close_as_the_ball_arrives(speed):
    viewer = QuizRig(situations_game(SEED), speed)
    asked, m = viewer.next_news(), viewer.game.state
    assert asked.seconds == SECONDS_AT_SPEED[speed]
    assert (asked.tick - m.tick + 1) / TICKS_PER_S == pytest.approx(asked.seconds + GRACE_S, abs=0.01)
    assert len({choice.word for choice in asked.choices}) == 3
    assert viewer.play_to(asked.tick) == []
    you = m.players[m.human.player]
    assert m.ball.owner == you.id
    assert all(dist(choice.start, (you.x, you.y)) < 0.1 for choice in asked.choices)
    word = word_graded(viewer, "best")
    viewer.quiz.answer(asked.number, word)
    answer = viewer.tick().answer
    assert (answer.word, answer.grade, answer.took_s) == (word, "best", asked.seconds)
    assert m.human.doing != Order.NONE


def test_an_early_answer_is_graded_at_once_played_on_arrival_and_replays():
    early, late = QuizRig(situations_game(SEED)), QuizRig(situations_game(SEED))
    asked, _ = early.next_news(), late.next_news()
    word = word_graded(early, "bad")
    early.quiz.answer(1, word)
    answer = early.tick().answer
    assert (answer.grade, answer.grades[word]) == ("bad", "bad")
    assert answer.reason.startswith(word)
    late.play_to(asked.tick)
    late.quiz.answer(1, word)
    for viewer in (early, late):
        viewer.play_to(asked.tick + 1)
    game = early.game
    assert game.input_log == late.game.input_log
    assert sum(inputs.order != Order.NONE for inputs in logged_inputs(game.input_log)) == 1
    assert replayed_hash(game.setup, game.input_log) == game.state_hash


def test_no_answer_is_missed_and_ends_the_streak():
    viewer = QuizRig(situations_game(SEED))
    viewer.next_news()
    viewer.quiz.answer(1, word_graded(viewer, "best"))
    viewer.tick()
    assert viewer.quiz.summary.streak == 1
    assert viewer.next_news().number == 2
    answer = viewer.next_news().answer
    assert (answer.word, answer.grade, answer.took_s) == (None, "missed", None)
    assert viewer.game.state.human.doing == Order.NONE
    summary = viewer.quiz.summary
    assert (summary.best, summary.missed, summary.streak, summary.longest_streak) == (1, 1, 0, 1)


def test_unknown_repeated_and_stale_answers_are_refused():
    viewer = QuizRig(situations_game(SEED))
    quiz = viewer.quiz
    with pytest.raises(UserError, match="no situation 1"):
        quiz.answer(1, "PASS")
    asked = viewer.next_news()
    word = asked.choices[0].word
    with pytest.raises(UserError, match=f"are {word}, "):
        quiz.answer(1, "DANCE")
    quiz.answer(1, word)
    with pytest.raises(UserError, match="answered already"):
        quiz.answer(1, word)
    viewer.play_to(asked.tick + 1)
    with pytest.raises(UserError, match="is over"):
        quiz.answer(1, word)


def test_a_late_valuation_is_not_asked_and_leaves_the_match_alone():
    arrives = QuizRig(situations_game(SEED)).next_news().tick
    game, alone = situations_game(SEED), situations_game(SEED)
    viewer = QuizRig(game, executor=GameTimeExecutor(game, takes_s=arrives / TICKS_PER_S - 1))
    assert viewer.play_to(arrives + 60) == []
    assert viewer.quiz.late == 1
    alone.step(look_ahead.NO_ORDER, arrives + 60)
    assert game.state_hash == alone.state_hash


def test_importing_the_quiz_does_not_load_numba():
    script = "import sys, trainer.modes.football.situations.quiz; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
