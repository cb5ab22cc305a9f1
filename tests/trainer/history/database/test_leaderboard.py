"""The leaderboard cannot be won by luck, by an easy level, by the habits or by changing what looks."""

import random
from datetime import timedelta

import pytest

from tests.rigs.history import MORNING, SCANNING, measure, ratings_of, store
from trainer.bus.messages import Measure, Reading
from trainer.history.database import leaderboard
from trainer.history.database.database import open_database
from trainer.history.database.leaderboard import read_leaderboard
from trainer.history.database.pooling import pool
from trainer.history.database.privacy import set_private


@pytest.fixture
def play(tmp_path):
    def play(rider, counts, look_source="head", seconds=60, at=MORNING, **settings):
        ratings = ratings_of(counts, counts, look_source)
        store(tmp_path, seconds, ratings, settings={"level": "pro"} | settings, rider=rider, at=at)

    return play


def board(folder):
    with open_database(folder) as database:
        return {row.rider: row for row in read_leaderboard(database, MORNING.date())}


def test_pooled_answers_give_agresti_and_coulls_interval():
    """For 40 of 50 it is 0.668 to 0.889."""
    assert pool([measure(19, 20), measure(1, 2), measure(20, 28)]) == Measure(
        score=60, low=34, high=78, samples=50
    )
    assert pool([measure(2, 2), measure(2, 2), Measure()]) == Measure(samples=4)
    assert pool([Measure(score=60, samples=25)] * 2) == pool([measure(40, 50)])


def test_a_narrow_spread_gives_a_narrow_interval():
    steady = pool([Measure(score=60, samples=50, mean=60, sd=20)])
    assert pool([measure(40, 50)]).low + 10 < steady.low < 60 < steady.high


def test_guessing_in_short_sessions_seldom_gets_above_nothing():
    dice = random.Random(1)
    days = [[measure(sum(dice.random() < 0.5 for _ in range(3)), 3) for _ in range(20)] for _ in range(400)]
    assert sum(each.score for day in days for each in day) / (400 * 20) > 20, (
        "as their own scores would have it"
    )
    assert sum(pool(day).low > 0 for day in days) <= 400 * 0.05


def test_it_is_of_that_day_and_leaves_out_private_riders(tmp_path, play):
    play("Shy", (50, 50))
    play("Sam", (20, 25))
    play("Sam", (20, 25), at=MORNING.replace(hour=0, minute=0))
    play("Sam", (50, 50), at=MORNING.replace(hour=0) - timedelta(hours=1))
    store(tmp_path, 120, ratings=None, rider="Al")
    with open_database(tmp_path) as database:
        set_private(database, "Shy", True)
    assert [tuple(dict(row).values()) for row in board(tmp_path).values()] == [
        ("Sam", "head", 34, 60, 60, 22, 2),
        ("Al", "glance_buttons", None, None, None, 22, 1),
    ]


def test_a_short_perfect_run_loses_to_a_longer_good_one(tmp_path, play):
    play("Lucky", (6, 6))
    play("Steady", (34, 40))
    assert list(board(tmp_path)) == ["Steady", "Lucky"]


def test_sessions_given_up_after_a_wrong_guess_still_count(tmp_path, play):
    play("Quitter", (6, 6))
    for _ in range(6):
        store(tmp_path, 5, ratings_of((0, 1), (0, 1), habits=()), rider="Quitter")
    assert (board(tmp_path)["Quitter"].picture, board(tmp_path)["Quitter"].rating) == (0, 0)


def test_an_unmeasured_session_costs_a_wrong_answer_only_if_it_was_stopped(tmp_path, play):
    unmeasured = ratings_of().model_copy(update={"reading": Reading(picture=Measure(samples=1))})
    for rider, minutes in (("Stopped", 10), ("Played on", 1)):
        play(rider, (8, 8))
        for _ in range(2):
            store(tmp_path, 60, unmeasured, settings={"minutes": minutes}, rider=rider)
    assert [(row.rider, row.picture) for row in board(tmp_path).values()] == [
        ("Played on", 100),
        ("Stopped", 60),
    ]


def test_a_wrong_guess_cannot_be_shed_with_a_glance_button(tmp_path, play):
    play("Switcher", (6, 6))
    play("Switcher", (0, 6), "glance_buttons")
    row = board(tmp_path)["Switcher"]
    assert (row.look_source, row.rating) == ("glance_buttons", 0)


def test_heads_and_glance_buttons_are_ranked_apart(tmp_path, play, monkeypatch):
    monkeypatch.setattr(leaderboard, "MAX_STANDINGS", 2)
    for right in (40, 45, 50):
        play(f"Thumb {right}", (right, 50), "glance_buttons")
        play(f"Head {right}", (right - 5, 50))
    assert list(board(tmp_path)) == ["Head 50", "Head 45", "Thumb 50", "Thumb 45"]


def test_the_same_scores_are_worth_less_at_an_easier_level(tmp_path, play):
    levels = ["recreational", "amateur", "semi-pro", "pro"]
    for level in levels:
        play(level, (45, 50), level=level)
    play("mostly easy", (44, 49), level="recreational")
    play("mostly easy", (1, 1), level="pro")
    ratings = {name: row.rating for name, row in board(tmp_path).items()}
    assert ratings["recreational"] < ratings["amateur"] < ratings["semi-pro"] < ratings["pro"]
    assert ratings["mostly easy"] < ratings["amateur"]


def test_habits_drills_and_the_test_earn_nothing(tmp_path, play):
    perfect = SCANNING.model_copy(update={"score": 100})
    store(tmp_path, ratings=ratings_of(habits=[perfect]), rider="Swinger")
    play("Driller", (50, 50), mode="turn-or-set")
    play("Driller", (50, 50), mode="test")
    assert [row.rating for row in board(tmp_path).values()] == [None, None]


def test_turning_the_questions_off_gains_nothing(tmp_path, play):
    store(tmp_path, ratings=ratings_of(None, (45, 50)), settings={"level": "pro"}, rider="Off")
    store(tmp_path, ratings=ratings_of((36, 50), (45, 50)), settings={"level": "pro"}, rider="On")
    assert list(board(tmp_path)) == ["On", "Off"]
