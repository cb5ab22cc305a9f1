"""The rules of plans and seasons."""

from typing import Literal

from profiles.names import IntensityName
from profiles.tables import Profile, load_table

PLAN_WEEKS = (4, 12)
DAY_MINUTES = (20, 120)
DAYS_A_WEEK = (2, 6)

FixedPartName = Literal["warm-up", "drill", "reading-test", "ramp-test"]


class LoadRules(Profile):
    opening_share: float
    weekly_rise: float
    easy_week: float
    easy_week_minutes: float
    recent_weeks: int
    heaviest_opening: float
    least_of_opening: float


class HardRules(Profile):
    days_a_week: int
    intensity: float
    minutes: float
    failed_below_time: float
    failed_below_intensity: float
    failure_counts_days: int
    retest_after_days: int
    layoff_days: int


class MinuteRules(Profile):
    shortest_ride: int
    shortest_with_a_drill: int
    longest_ride: dict[IntensityName, int]
    question_allowance: float


class FixedPart(Profile):
    most_s: int
    usual_s: int
    intensity: float


class SeasonRules(Profile):
    other_game_minutes: float
    shortest_match_minutes: float
    promoted: int
    relegated: int


class Training(Profile):
    load: LoadRules
    hard: HardRules
    minutes: MinuteRules
    parts: dict[FixedPartName, FixedPart]
    season: SeasonRules


TRAINING = load_table("training", Training)
