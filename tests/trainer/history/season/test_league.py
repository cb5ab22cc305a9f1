from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from profiles.names import FormatName, LevelName
from trainer.history.season.league import League
from trainer.history.season.other_games import play_other_games
from trainer.history.season.table import rounds_of
from trainer.history.season.view import fixture_line, view_of

DRAWS = (((1, 1),) * 2,) * 10
goals = st.tuples(st.integers(0, 5), st.integers(0, 5))


def new(level=LevelName.AMATEUR):
    return League.new(level, FormatName.EIGHT)


def after(league, results):
    for result in results:
        league = league.with_result(league.next_fixture, result, is_played_out=True)
    return league


def test_everyone_plays_in_every_round_and_meets_each_other_twice():
    rounds = rounds_of(6)
    assert all(sorted(sum(pairs, ())) == list(range(6)) for pairs in rounds)
    assert Counter(Counter(frozenset(pair) for pairs in rounds for pair in pairs).values()) == {2: 15}


@settings(deadline=None, derandomize=True)
@given(st.lists(goals, max_size=9), st.lists(st.tuples(goals, goals), min_size=10, max_size=10))
def test_the_table_adds_up_and_shows_no_round_before_its_turn(results, others):
    season = view_of(after(new().with_others(tuple(others)), results)).season
    table = season.table
    assert {row.won + row.drawn + row.lost for row in table} == {len(results)}
    assert sum(row.won - row.lost for row in table) == sum(row.scored - row.conceded for row in table) == 0
    assert [row.points for row in table] == sorted((row.points for row in table), reverse=True)
    assert [game.goals for games in season.rounds[len(results) :] for game in games if game.goals] == []


@pytest.mark.parametrize(
    ("level", "result", "then", "news"),
    [
        ("amateur", (2, 0), "semi-pro", "You won the league, and go up"),
        ("amateur", (0, 2), "recreational", "You finished 6th, and go down"),
        ("pro", (2, 0), "pro", "and stay in the pro division"),
        ("recreational", (0, 2), "recreational", "and stay in the recreational division"),
    ],
)
def test_promotion_and_relegation(level, result, then, news):
    league = after(new(LevelName(level)).with_others(DRAWS), [result] * 10)
    assert (league.season.number, league.next_fixture.level, league.next_fixture.round) == (2, then, 1)
    assert news in fixture_line(league, league.next_fixture)
    assert League.model_validate_json(league.model_dump_json()) == league


def test_a_season_is_not_settled_before_its_other_games_are_played():
    league = after(new(), [(1, 0)] * 10)
    assert (league.next_fixture, view_of(league).season.awaits_others) == (None, True)
    assert league.with_others(DRAWS).finishes[0].place == 1


@pytest.mark.parametrize(("score", "counts"), [((1, 0), False), ((0, 0), False), ((0, 1), True)])
def test_a_match_stopped_early_counts_only_if_it_was_being_lost(score, counts):
    league = new()
    assert bool(league.with_result(league.next_fixture, score, is_played_out=False).season.results) == counts


def test_a_fixture_takes_one_result_and_none_from_another_league():
    league = new()
    played = league.with_result(fixture := league.next_fixture, (0, 3), is_played_out=True)
    assert played.with_result(fixture, (5, 0), is_played_out=True) == played
    assert new().with_result(fixture, (5, 0), is_played_out=True).season.results == ()


@pytest.mark.slow
def test_the_engine_plays_the_other_games_the_same_each_time():
    league = new()
    others = play_other_games(league)
    assert others == play_other_games(league)
    assert len({score for scores in others for score in scores}) > 3
