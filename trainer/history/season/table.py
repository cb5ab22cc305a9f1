"""Who meets whom, and the table that their games make. Teams are numbered from 0."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

YOU = 0
WIN_POINTS = 3

Goals = tuple[int, int]
Pair = tuple[int, int]


@dataclass
class Standing:
    team: int
    won: int = 0
    drawn: int = 0
    lost: int = 0
    scored: int = 0
    conceded: int = 0

    @property
    def points(self) -> int:
        return WIN_POINTS * self.won + self.drawn

    def add(self, scored: int, conceded: int) -> None:
        self.won += scored > conceded
        self.drawn += scored == conceded
        self.lost += scored < conceded
        self.scored += scored
        self.conceded += conceded


@cache
def rounds_of(teams: int) -> list[list[Pair]]:
    """Everyone meets twice, by the circle method. Team 0's game is the first of each round."""
    circle = list(range(1, teams))
    turns = [[YOU, *circle[turn:], *circle[:turn]] for turn in range(teams - 1)]
    first_legs = [[(order[place], order[-1 - place]) for place in range(teams // 2)] for order in turns]
    return first_legs + [[own, *((away, home) for home, away in rest)] for own, *rest in first_legs]


def standings(teams: int, games: Iterable[tuple[Pair, Goals]]) -> list[Standing]:
    """By points, goal difference and goals scored."""
    rows = [Standing(team) for team in range(teams)]
    for (home, away), (home_goals, away_goals) in games:
        rows[home].add(home_goals, away_goals)
        rows[away].add(away_goals, home_goals)
    return sorted(rows, key=lambda row: (-row.points, row.conceded - row.scored, -row.scored))
