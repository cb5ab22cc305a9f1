"""The engine plays the games that the rider is not in."""

from random import Random

from profiles.clubs import CLUBS
from profiles.match import MAX_SEED, MatchSetup, TeamSetup
from profiles.training import TRAINING
from trainer.history.season.league import League
from trainer.history.season.table import Goals


def play_other_games(league: League) -> tuple[tuple[Goals, ...], ...]:
    """Of the whole season, by round. It takes seconds, so it is for a worker."""
    from sim.game import Game  # numba: a kiosk loads it for nothing else

    season = league.season
    teams = [TeamSetup(level=season.level, style=CLUBS[club].style) for club in season.clubs]
    luck = Random(f"games {league.seed} {season.number}")

    def play(home: int, away: int) -> Goals:
        setup = MatchSetup(
            seed=luck.randint(0, MAX_SEED),
            format=league.format,
            minutes=TRAINING.season.other_game_minutes,
            home=teams[home - 1],
            away=teams[away - 1],
        )
        game = Game(setup)
        game.play_out()
        return game.snapshot().score

    return tuple(tuple(play(*pair) for pair in pairs[1:]) for pairs in season.rounds)
