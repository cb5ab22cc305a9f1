"""Turns a tally into the figures that are held against real football."""

from collections.abc import Callable
from dataclasses import dataclass
from math import nan, sqrt

from trainer.realism.harness.tally import Measurements

MATCH_MINUTES_IN_PLAY = 55


@dataclass(frozen=True)
class Measure:
    id: str
    title: str
    unit: str
    of: Callable[[Measurements], float]
    incident: str | None = None  # whose moments show it


def _pace(name: str, title: str, low: float, high: float = 50) -> Measure:
    return Measure(name, title, "%", lambda tally: tally.percent_between("speed", low, high))


def _mean(name: str, title: str, unit: str, key: str) -> Measure:
    return Measure(name, title, unit, lambda tally: tally.mean(key) * (100 if unit == "%" else 1), key)


def _percentile(name: str, title: str, unit: str, key: str, percent: float) -> Measure:
    return Measure(name, title, unit, lambda tally: tally.percentile(key, percent))


def _a_match(name: str, title: str, key: str) -> Measure:
    return Measure(
        name, title, "a match", lambda t: t.ratio(key, "minutes in play") * MATCH_MINUTES_IN_PLAY, key
    )


def _a_minute(name: str, title: str, key: str, per: str = "minutes in play") -> Measure:
    return Measure(name, title, "a minute", lambda tally: tally.ratio(key, per), key)


def _total(name: str, title: str, key: str) -> Measure:
    return Measure(name, title, "", lambda tally: tally.totals[key], key)


def _home_edge(tally: Measurements) -> float:
    """How many standard errors more often home wins than away."""
    home, away = tally.totals["home wins"], tally.totals["away wins"]
    return (home - away) / sqrt(home + away) if home + away else nan


MEASURES = {
    measure.id: measure
    for measure in (
        _percentile("speed_median", "Median speed", "m/s", "speed", 50),
        _pace("walk", "Stand or walk", 0, 2),
        _pace("jog", "Jog", 2, 4),
        _pace("run", "Run", 4, 5.5),
        _pace("high_speed", "High speed", 5.5, 7),
        _pace("sprint", "Sprint", 7),
        _percentile("speed_p99_9", "99.9th percentile speed", "m/s", "speed", 99.9),
        _percentile("acceleration_p99", "99th percentile acceleration", "m/s²", "acceleration", 99),
        _mean("depth", "Team depth", "m", "depth"),
        _mean("width", "Team width", "m", "width"),
        _mean("hull_with_ball", "Hull with the ball", "m²", "hull with ball"),
        _mean("hull_without_ball", "Hull without it", "m²", "hull without ball"),
        _percentile("nearest_opponent", "Nearest opponent", "m", "nearest opponent", 50),
        _mean("clumping", "Clumping", "%", "clumped"),
        _percentile("ball_speed", "Median ball speed", "m/s", "ball speed", 50),
        _a_minute("completed_passes", "Completed passes", "tracked passes", "clip minutes"),
        _a_match("goals", "Goals", "goal"),
        _a_match("shots", "Shots", "shot"),
        Measure(
            "pass_completion", "Pass completion", "%", lambda t: 100 * t.ratio("reception", "pass"), "block"
        ),
        _mean("passes_losing_ground", "Passes that lose ground", "%", "pass loses ground"),
        _a_match("offsides", "Offsides", "offside"),
        _a_match("corners", "Corners", "corner"),
        _a_match("throw_ins", "Throw-ins", "throw_in"),
        _a_match("fouls", "Fouls", "foul"),
        _a_minute("turnovers", "Live turnovers", "turnovers"),
        Measure("home_edge", "Home wins over away wins", "std errors", _home_edge),
        _mean("beaten_pressing", "Only beaten men press", "%", "only beaten men press"),
        _a_minute("breakaways", "Midfield breakaways", "breakaway"),
        _mean("block_area", "Block area", "m²", "block area"),
        _percentile("space_off_ball", "Space off the ball", "m", "space off ball", 50),
        _mean("time_on_ball", "Time on the ball", "s", "time on ball"),
        _mean("line_height", "Line height", "m", "away line height"),
        _mean("pass_length", "Pass length", "m", "away pass length"),
        _mean("possession", "Possession", "%", "away possession"),
        _total("not_a_number", "Not a number", "not a number"),
        _total("teleports", "Teleports", "teleport"),
        _total("stuck", "Stuck ball or restart", "stuck"),
        _total("laws_broken", "Laws broken", "law broken"),
    )
}
