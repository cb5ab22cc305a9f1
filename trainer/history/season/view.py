"""A league as it is shown."""

from typing import Literal

from profiles.clubs import CLUBS, OWN_CLUB, Kit
from profiles.names import FormatName, LevelName, StyleName
from trainer.bus.messages import Payload
from trainer.history.season.league import LEVELS, Finish, Fixture, League, Season
from trainer.history.season.table import YOU, Goals

ORDINALS = ("1st", "2nd", "3rd")


class TableRow(Payload):
    club: str
    kit: Kit | None  # with the style, None for the rider's own
    style: StyleName | None
    won: int
    drawn: int
    lost: int
    scored: int
    conceded: int
    points: int
    goes: Literal["up", "down"] | None  # from this place


class LeagueGame(Payload):
    clubs: tuple[str, str]
    goals: Goals | None


class SeasonView(Payload):
    number: int
    level: LevelName
    played: int
    table: list[TableRow]
    rounds: list[list[LeagueGame]]  # the rider's game is the first of each
    awaits_others: bool  # the engine has not played the other games yet


class LeagueView(Payload):
    format: FormatName
    season: SeasonView
    last: SeasonView | None
    news: str | None  # how the last season ended, until the next is under way
    finishes: tuple[Finish, ...]


def view_of(league: League) -> LeagueView:
    return LeagueView(
        format=league.format,
        season=_season(league.season),
        last=_season(league.last) if league.last else None,
        news=_news(league),
        finishes=league.finishes,
    )


def fixture_line(league: League, fixture: Fixture) -> str:
    season, club = league.season, CLUBS[fixture.club]
    match = f"Match {fixture.round} of {len(season.rounds)} is against {club.name} ({club.style})."
    standing = f"You are {_ordinal(season.place)}." if season.results and season.others else _news(league)
    return f"{standing} {match}" if standing else match


def _news(league: League) -> str | None:
    if league.last is None or league.season.results:
        return None
    place, was, now = league.last.place, league.last.level, league.season.level
    ending = "won the league" if place == 1 else f"finished {_ordinal(place)}"
    moves = {"up": "go up to", "down": "go down to", None: "stay in"}
    return f"You {ending}, and {moves[_way(was, now)]} the {now} division."


def _ordinal(place: int) -> str:
    return ORDINALS[place - 1] if place <= len(ORDINALS) else f"{place}th"


def _way(was: LevelName, now: LevelName) -> Literal["up", "down"] | None:
    return None if was is now else "up" if LEVELS.index(now) > LEVELS.index(was) else "down"


def _season(season: Season) -> SeasonView:
    names, played = [OWN_CLUB, *(CLUBS[club].name for club in season.clubs)], len(season.results)
    table = []
    for place, row in enumerate(season.table(), 1):
        club = None if row.team == YOU else CLUBS[season.clubs[row.team - 1]]
        table.append(
            TableRow(
                **vars(row),
                club=names[row.team],
                kit=club.kit if club else None,
                style=club.style if club else None,
                points=row.points,
                goes=_way(season.level, season.level_after(place)),
            )
        )
    rounds = []
    for index, pairs in enumerate(season.rounds):
        scores = iter(season.scores_of(index) if index < played else ())
        rounds.append([LeagueGame(clubs=(names[a], names[b]), goals=next(scores, None)) for a, b in pairs])
    return SeasonView(
        number=season.number,
        level=season.level,
        played=played,
        table=table,
        rounds=rounds,
        awaits_others=bool(played and not season.others),
    )
