"""The references that the seven habits are rated against."""

from typing import Literal

from pydantic import NonNegativeFloat, PositiveFloat, PositiveInt

from profiles.tables import Profile, load_table


class Reference(Profile):
    value: PositiveFloat
    unit: Literal["per_s", "share"]
    basis: Literal["published", "measured", "target"]
    formula: PositiveInt = 1  # raise it with any change to how the habit is measured


class PressureBand(Profile):
    opponent_within_m: PositiveFloat
    median_s: NonNegativeFloat


class Release(Profile):
    controls_allowance_s: NonNegativeFloat
    bands: tuple[PressureBand, ...]  # tightest first

    def allowed_s(self, opponent_m: float) -> float:
        band = next(band for band in self.bands if opponent_m <= band.opponent_within_m)
        return band.median_s + self.controls_allowance_s


class HabitProfile(Profile):
    min_receptions: PositiveInt
    references: dict[str, Reference]
    release: Release


HABITS = load_table("habits", HabitProfile)
