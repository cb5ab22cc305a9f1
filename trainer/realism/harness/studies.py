"""The questions the harness asks: which games to play for each, and what counts as a pass."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from math import inf, nan, sqrt
from random import Random

from profiles.bands import BANDS, Band
from profiles.formations import FORMATIONS
from profiles.match import MatchSetup, TeamSetup
from profiles.names import FormatName, LevelName, StudyName, StyleName
from trainer.realism.harness.measures import MEASURES
from trainer.realism.harness.tally import Highlight, Measurements

FULL_GAME_MINUTES = 65  # about 55 of them in play
SHORT_GAME_MINUTES = 10
SOUNDNESS_GAMES = 10  # for each game the other studies play
SIGNIFICANT = 1.96  # standard errors
FALLS_WITH_LEVEL = ("block_area", "space_off_ball", "time_on_ball")
TELLS_STYLES_APART = ("line_height", "pass_length", "possession")

Groups = dict[str, list[MatchSetup]]
Tallies = Mapping[str, Measurements]


@dataclass(frozen=True)
class Finding:
    measure: str
    group: str
    title: str
    unit: str
    value: float
    band: Band
    look_at: list[Highlight]

    @property
    def passed(self) -> bool:
        return self.band.low <= self.value <= self.band.high


@dataclass(frozen=True)
class Study:
    title: str
    games: Callable[[range], Groups]  # from the seeds
    findings: Callable[[Tallies], Iterator[Finding]]


def _games(
    seeds: range,
    game_format: FormatName,
    home: TeamSetup,
    away: TeamSetup,
    minutes: float = SHORT_GAME_MINUTES,
) -> list[MatchSetup]:
    return [
        MatchSetup(seed=seed, format=game_format, minutes=minutes, home=home, away=away) for seed in seeds
    ]


def _finding(name: str, group: str, tally: Measurements, band: Band) -> Finding:
    measure = MEASURES[name]
    moments = tally.moments.get(measure.incident or "") or tally.moments.get("long stretch", [])
    return Finding(name, group, measure.title, measure.unit, measure.of(tally), band, moments)


def _against(bands: str, group: str, tally: Measurements) -> Iterator[Finding]:
    return (_finding(name, group, tally, band) for name, band in BANDS[bands].items())


def _realism_games(seeds: range) -> Groups:
    return {"11v11": _games(seeds, FormatName.ELEVEN, TeamSetup(), TeamSetup(), FULL_GAME_MINUTES)}


def _realism(tallies: Tallies) -> Iterator[Finding]:
    yield from _against("realism", "11v11", tallies["11v11"])
    yield from _against("defending", "11v11", tallies["11v11"])


def _shape_games(seeds: range) -> Groups:
    return {"11v11": _games(seeds, FormatName.ELEVEN, TeamSetup(), TeamSetup())}


def _shape(tallies: Tallies) -> Iterator[Finding]:
    return _against("shape", "11v11", tallies["11v11"])


def _default_games(seeds: range) -> Groups:
    amateurs = TeamSetup(level=LevelName.AMATEUR)
    return {"8v8": _games(seeds, FormatName.EIGHT, amateurs, amateurs, 2 * SHORT_GAME_MINUTES)}


def _default(tallies: Tallies) -> Iterator[Finding]:
    return _against("default", "8v8", tallies["8v8"])


def _level_games(seeds: range) -> Groups:
    teams = {level.value: TeamSetup(level=level) for level in LevelName}
    return {name: _games(seeds, FormatName.EIGHT, team, team) for name, team in teams.items()}


def _levels(tallies: Tallies) -> Iterator[Finding]:
    """Each level must come in under the one below it, and the two ends near their targets."""
    for name in FALLS_WITH_LEVEL:
        level_below = inf
        for level, tally in tallies.items():
            target = BANDS.get(level, {}).get(name, Band())
            finding = _finding(name, level, tally, Band(low=target.low, high=min(target.high, level_below)))
            level_below = finding.value
            yield finding
    for level, tally in tallies.items():
        yield from _against("defending", level, tally)


def _ladder_games(seeds: range) -> Groups:
    return {
        f"{higher} v {lower}": _games(
            seeds, FormatName.EIGHT, TeamSetup(level=higher), TeamSetup(level=lower), 3 * SHORT_GAME_MINUTES
        )
        for lower, higher in pairwise(LevelName)
    }


def _ladder(tallies: Tallies) -> Iterator[Finding]:
    for pairing, tally in tallies.items():
        won, lost = tally.totals["home wins"], tally.totals["away wins"]
        share = 100 * won / (won + lost) if won + lost else nan
        luck = 50 * SIGNIFICANT / sqrt(max(won + lost, 1))
        moments = tally.moments.get("goal", [])
        yield Finding(
            "wins", pairing, "Decided games won", "%", share, Band(low=min(50 + luck, 100)), moments
        )


def _style_games(seeds: range) -> Groups:
    teams = {style.value: TeamSetup(style=style) for style in StyleName}
    return {name: _games(seeds, FormatName.ELEVEN, TeamSetup(), team) for name, team in teams.items()}


def _styles(tallies: Tallies) -> Iterator[Finding]:
    """Each style must lean its own way from balanced, in every measure."""
    leanings = {
        StyleName.POSSESSION: {"line_height": 1, "pass_length": -1, "possession": 1},
        StyleName.DIRECT: {"line_height": -1, "pass_length": 1, "possession": -1},
        StyleName.PRESS: {"line_height": 1, "pass_length": -1, "possession": -1},
    }
    for name in TELLS_STYLES_APART:
        usual, gap = MEASURES[name].of(tallies[StyleName.BALANCED]), BANDS["style_gap"][name].low
        for style in StyleName:
            leaning = leanings.get(style, {}).get(name, 0)
            band = Band(low=usual + gap if leaning > 0 else -inf, high=usual - gap if leaning < 0 else inf)
            yield _finding(name, style, tallies[style], band)


def _any_set_up(seed: int) -> MatchSetup:
    draw = Random(seed).choice
    game_format = draw(list(FormatName))
    home, away = (
        TeamSetup(level=draw(list(LevelName)), style=style, formation=draw(list(FORMATIONS[game_format])))
        for style in (StyleName.BALANCED, draw(list(StyleName)))
    )
    return MatchSetup(
        seed=seed,
        format=game_format,
        minutes=SHORT_GAME_MINUTES,
        home=home,
        away=away,
        offside=draw([True, False]),
    )


def _soundness_games(seeds: range) -> Groups:
    return {"all": list(map(_any_set_up, range(seeds.start, seeds.start + SOUNDNESS_GAMES * len(seeds))))}


def _soundness(tallies: Tallies) -> Iterator[Finding]:
    return _against("soundness", "all", tallies["all"])


STUDIES = {
    StudyName.REALISM: Study("Pro, balanced, against real football", _realism_games, _realism),
    StudyName.SHAPE: Study("Ten seconds of pro 11v11, against real tracking", _shape_games, _shape),
    StudyName.DEFAULT: Study("The default game: 8v8 amateur", _default_games, _default),
    StudyName.LEVELS: Study("8v8 at each level", _level_games, _levels),
    StudyName.LADDER: Study("8v8, each level against the one below", _ladder_games, _ladder),
    StudyName.STYLES: Study("Pro 11v11, each style against balanced", _style_games, _styles),
    StudyName.SOUNDNESS: Study("Every format, formation, level and style", _soundness_games, _soundness),
}
