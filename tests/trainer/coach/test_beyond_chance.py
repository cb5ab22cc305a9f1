from random import Random
from statistics import fmean

from hypothesis import given, settings
from hypothesis import strategies as st

from trainer.coach.beyond_chance import BeyondChance, Decision

SIDES = ("left", "right")


def measure(truths, acts):
    tally = BeyondChance(fewest=4)
    for truth, act in zip(truths, acts, strict=True):
        tally.add(Decision("side", act, {side: side == truth for side in SIDES}, 0.5))
    return tally.measure()


def sessions(knows, count, questions):
    luck = Random(1)
    for _ in range(count):
        truths = luck.choices(SIDES, k=questions)
        yield measure(truths, [each if luck.random() < knows else luck.choice(SIDES) for each in truths])


@settings(derandomize=True)
@given(st.lists(st.sampled_from(SIDES), max_size=40), st.sampled_from(SIDES))
def test_a_fixed_answer_scores_nothing_however_the_truths_fall(truths, fixed):
    assert measure(truths, [fixed] * len(truths)).score in (None, 0)


@settings(derandomize=True)
@given(st.lists(st.tuples(st.sampled_from(SIDES), st.sampled_from([*SIDES, None])), min_size=1, max_size=40))
def test_a_score_lies_in_its_interval(pairs):
    result = measure(*zip(*pairs, strict=True))
    assert result.samples == len(pairs)
    assert result.score is None or 0 <= result.low <= result.score <= result.high <= 100


def test_knowing_all_scores_100_and_more_answers_narrow_the_interval():
    few, many = (measure(SIDES * pairs, SIDES * pairs) for pairs in (3, 30))
    assert few.score == many.score == 100
    assert few.low < 40 < 85 < many.low


def test_guessing_a_match_of_questions_seldom_scores():
    scores = [each.score or 0 for each in sessions(0, 500, 10)]
    assert fmean(scores) < 8
    assert sum(score > 20 for score in scores) < 50


def test_the_interval_holds_the_truth_19_times_in_20():
    assert sum(each.low <= 60 <= each.high for each in sessions(0.6, 400, 60)) >= 370


def test_too_few_or_none_answered_is_not_measured_and_a_miss_is_wrong():
    truths = SIDES * 5
    assert measure(truths[:3], truths[:3]).score is measure(truths, [None] * 10).score is None
    assert measure(truths, [*truths[:5], *[None] * 5]).score == 0
