"""A rider's league as it is stored, and how a result moves it on."""

import secrets
from random import Random
from typing import Annotated, Self

from pydantic import AfterValidator

from profiles.clubs import CLUBS
from profiles.match import MAX_SEED
from profiles.names import FormatName, LevelName
from profiles.training import TRAINING
from trainer.bus.messages import Payload
from trainer.history.season.table import YOU, Goals, Standing, rounds_of, standings

LEVELS = list(LevelName)
MAX_FINISHES = 20


def _known(club: str) -> str:
    if club not in CLUBS:
        raise ValueError("there is no such club")
    return club


ClubKey = Annotated[str, AfterValidator(_known)]


class Fixture(Payload):
    """One match of the rider's."""

    league: int  # its seed
    season: int
    round: int  # from 1
    club: ClubKey
    level: LevelName
    format: FormatName


class Season(Payload):
    number: int
    level: LevelName
    clubs: tuple[ClubKey, ...]  # the rider's is team 0, and these follow
    results: tuple[Goals, ...] = ()  # the rider's, with their own goals first
    others: tuple[tuple[Goals, ...], ...] = ()  # for every round at once. Each is shown when its turn comes

    @property
    def rounds(self) -> list[list[tuple[int, int]]]:
        return rounds_of(len(self.clubs) + 1)

    @property
    def is_over(self) -> bool:
        return len(self.results) == len(self.others) == len(self.rounds)

    def scores_of(self, index: int) -> list[Goals]:
        """Of a round that the rider has played, in the order of its games."""
        return [self.results[index], *(self.others[index] if self.others else ())]

    def table(self) -> list[Standing]:
        games = (
            game
            for index, pairs in enumerate(self.rounds[: len(self.results)])
            for game in zip(pairs, self.scores_of(index), strict=False)
        )
        return standings(len(self.clubs) + 1, games)

    @property
    def place(self) -> int:
        return [row.team for row in self.table()].index(YOU) + 1

    def level_after(self, place: int) -> LevelName:
        rules, now = TRAINING.season, LEVELS.index(self.level)
        step = (place <= rules.promoted) - (place > len(self.clubs) + 1 - rules.relegated)
        return LEVELS[min(max(now + step, 0), len(LEVELS) - 1)]


class Finish(Payload):
    season: int
    level: LevelName
    place: int


class League(Payload):
    seed: int
    format: FormatName
    season: Season
    last: Season | None = None
    finishes: tuple[Finish, ...] = ()  # oldest first

    @classmethod
    def new(cls, level: LevelName, game_format: FormatName) -> Self:
        seed = secrets.randbelow(MAX_SEED + 1)
        return cls(seed=seed, format=game_format, season=_drawn(seed, 1, level))

    @property
    def next_fixture(self) -> Fixture | None:
        """None only while the last table waits for the other games."""
        season, played = self.season, len(self.season.results)
        if played == len(season.rounds):
            return None
        return Fixture(
            league=self.seed,
            season=season.number,
            round=played + 1,
            club=season.clubs[season.rounds[played][0][1] - 1],
            level=season.level,
            format=self.format,
        )

    def with_result(self, fixture: Fixture, goals: Goals, *, is_played_out: bool) -> Self:
        """A stop loses a match that was being lost. Any other is replayed, so nobody rides on unwell."""
        if fixture != self.next_fixture or not (is_played_out or goals[0] < goals[1]):
            return self
        return self._with(self.season.model_copy(update={"results": (*self.season.results, goals)}))

    def with_others(self, others: tuple[tuple[Goals, ...], ...]) -> Self:
        return self._with(self.season.model_copy(update={"others": others}))

    def _with(self, season: Season) -> Self:
        if not season.is_over:
            return self.model_copy(update={"season": season})
        finish = Finish(season=season.number, level=season.level, place=season.place)
        following = _drawn(self.seed, season.number + 1, season.level_after(finish.place))
        finishes = (*self.finishes, finish)[-MAX_FINISHES:]
        return self.model_copy(update={"season": following, "last": season, "finishes": finishes})


def _drawn(seed: int, number: int, level: LevelName) -> Season:
    clubs = [key for key, club in CLUBS.items() if club.level is level]
    Random(f"draw {seed} {number}").shuffle(clubs)
    return Season(number=number, level=level, clubs=tuple(clubs))
