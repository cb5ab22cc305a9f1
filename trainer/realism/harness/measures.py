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


def _in_windows(name: str, title: str, unit: str) -> Measure:
    return Measure(name, title, unit, lambda tally: tally.mean(name))


def _home_edge(tally: Measurements) -> float:
    """How many standard errors more often home wins than away."""
    home, away = tally.totals["home wins"], tally.totals["away wins"]
    return (home - away) / sqrt(home + away) if home + away else nan


WINDOW_MEASURES = (
    ("centres_apart", "The teams' centres apart", "m"),
    ("front_man_short", "Front man short of the last defender", "m"),
    ("moves_with_man", "Defenders move with their men", "of 1"),
    ("marking_distance", "A defender's nearest opponent", "m"),
    ("line_spread", "The back four's spread in depth", "m"),
    ("line_from_ball", "Last defender behind the ball", "m"),
    ("shift_to_ball", "The block's shift to the ball", "m"),
    ("ahead_of_ball", "Attackers ahead of the ball", ""),
    ("goal_side", "Defenders behind the ball", ""),
    ("first_defender", "Nearest defender to the ball", "m"),
    ("third_defender", "Third nearest defender", "m"),
    ("third_attacker", "Third nearest attacker", "m"),
    ("keeper_behind_attack", "Keeper behind his attacking team", "m"),
    ("keeper_off_line", "Defending keeper off his line", "m"),
    ("mean_speed", "Mean speed", "m/s"),
    ("speed_spread", "Its spread between players", "of the mean"),
    ("standing", "Standing", "%"),
    ("keeps_heading", "The same heading 2 s later", "of 1"),
    ("mean_acceleration", "Mean acceleration", "m/s²"),
    ("ball_upfield", "The ball beyond halfway", "m"),
    ("ball_wide", "The ball from the middle", "m"),
    ("ball_across", "The ball's range across", "m"),
    ("window_passes", "Passes", "in 10 s"),
    ("window_pass_length", "Their mean length", "m"),
    ("return_passes", "Passes straight back", "in 10 s"),
    *(
        (f"{side}_{name}", f"{side.title()}: {title}", unit)
        for side in ("attack", "defence")
        for name, title, unit in (
            ("together", "moves as one", "of 1"),
            ("depth", "depth", "m"),
            ("width", "width", "m"),
            ("hull", "hull", "m²"),
            ("spacing", "nearest team-mate", "m"),
            ("spacing_spread", "spread of that", "m"),
        )
    ),
)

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
        _a_match("open_shots", "Shots, but for free kicks and penalties", "open shot"),
        _percentile("shot_distance", "Median shot distance", "m", "shot distance", 50),
        _percentile("shot_distance_p90", "90th percentile shot distance", "m", "shot distance", 90),
        _mean("shots_in_box", "Shots in the box", "%", "shot in box"),
        _mean("shots_headed", "Shots headed", "%", "shot headed"),
        _mean("shots_blocked", "Shots blocked", "%", "shot blocked"),
        _mean("shots_by_defenders", "Shots by defenders", "%", "shot by defender"),
        _a_match("crosses", "Open-play crosses", "cross"),
        _a_match("clearances", "Clearances", "clearance"),
        _a_match("tackles_won", "Tackles won", "tackle"),
        _a_match("long_carries", "Carries over 10 m", "long carry"),
        _a_match("keeper_passes", "Passes to the keepers", "passes to keeper"),
        _mean("throws_to_feet", "Throw-ins taken at the feet", "%", "throw to feet"),
        Measure("spell", "Passes in a possession", "", lambda t: t.ratio("reception", "possessions")),
        _a_minute("tackles_tried", "Tackles tried", "tackles tried"),
        _mean("behind_keeper", "A defender behind his keeper", "%", "behind keeper"),
        _mean("goal_hanging", "Two men 25 m ahead of the ball", "%", "goal hanging"),
        *(_in_windows(*named) for named in WINDOW_MEASURES),
        _total("not_a_number", "Not a number", "not a number"),
        _total("teleports", "Teleports", "teleport"),
        _total("stuck", "Stuck ball or restart", "stuck"),
        _total("laws_broken", "Laws broken", "law broken"),
    )
}
