import pytest

from trainer.bus.messages import ControlsMessage, Stick
from trainer.coach.picture import Fact
from trainer.errors import UserError
from trainer.modes.football.reading.questions import ANSWER_TICKS, SHOWN_TICKS, Questions

MAN_ON = Fact("pressure", "MAN ON", 9, "Their 4 was 2 m from you.", True)
ON_THE_RIGHT = Fact("shoulder", "RIGHT", 9, "Their 4 was on your right.", True)


class Asked:
    def __init__(self, *facts, shows_answers=True):
        self.words = []
        self.questions = Questions("s", lambda fact, word, tick: self.words.append(word))
        self.questions.ask(facts, 100, shows_answers=shows_answers)

    def hold(self, ticks, left=0.0, **controls):
        for _ in range(ticks):
            self.questions.wait(ControlsMessage(move=Stick(left=left), **controls))


@pytest.mark.parametrize(("left", "word"), [(0.7, "MAN ON"), (-0.7, "TIME")])
def test_a_flick_answers_and_then_he_is_shown(left, word):
    asked = Asked(MAN_ON)
    asked.hold(59)
    asked.hold(1, left)
    opened, settled = asked.questions.take_news()
    assert (opened.answer, opened.options) == (None, ["MAN ON", "TIME"])
    assert (settled.answer.word, settled.answer.is_right, settled.answer.took_s) == (word, left > 0, 1.0)
    assert (asked.questions.hud().correct, asked.questions.hud().player) == ("MAN ON", 9)
    asked.hold(SHOWN_TICKS)
    assert not asked.questions.is_asking


def test_an_open_question_gives_nothing_away():
    hud = Asked(MAN_ON).questions.hud()
    assert (hud.correct, hud.verdict, hud.player, hud.left) == (None, None, None, 1)


def test_what_was_meant_for_the_ball_answers_nothing():
    asked = Asked(MAN_ON)
    asked.hold(5)
    asked.hold(ANSWER_TICKS - 6, 1.0, pass_=True, open_body=True)
    assert asked.words == []
    asked.hold(1, 1.0)
    assert (asked.words, asked.questions.unanswered) == ([None], 1)


@pytest.mark.parametrize(
    ("number", "word", "code"), [(None, "TIME", "invalid"), (2, "TIME", "invalid"), (1, "LEFT", "invalid")]
)
def test_a_bad_answer_is_refused_and_leaves_the_question_open(number, word, code):
    asked = Asked(MAN_ON)
    with pytest.raises(UserError) as refusal:
        asked.questions.answer(number, word)
    assert (refusal.value.code, asked.questions.is_open) == (code, True)


def test_a_word_is_taken_in_any_case_and_only_once():
    asked = Asked(MAN_ON)
    asked.questions.answer(1, " man_on")
    with pytest.raises(UserError) as refusal:
        asked.questions.answer(1, "TIME")
    assert (asked.words, refusal.value.code) == (["MAN ON"], "too_late")


def test_in_a_row_each_needs_its_own_flick_and_a_pause_misses_those_left():
    asked = Asked(MAN_ON, ON_THE_RIGHT, MAN_ON, shows_answers=False)
    asked.hold(30)
    asked.hold(60, 1.0)
    assert (asked.words, asked.questions.hud().number) == (["MAN ON"], 2)
    asked.questions.forfeit()
    assert (asked.words, asked.questions.is_asking) == (["MAN ON", None, None], False)


def test_a_touch_chosen_while_he_is_shown_is_played_when_the_game_goes_on():
    asked, at_rest = Asked(MAN_ON), ControlsMessage()
    asked.questions.answer(1, "TIME")
    asked.hold(7, 1.0, pass_=True)
    asked.hold(SHOWN_TICKS)
    assert asked.questions.with_last_press(at_rest) == ControlsMessage(move=Stick(left=1), pass_=True)
    assert asked.questions.with_last_press(at_rest) is at_rest
