"""The references that the seven habits are rated against."""

import tomllib
from importlib.resources import files
from typing import Literal

from pydantic import BaseModel, ConfigDict, NonNegativeFloat, PositiveFloat, PositiveInt


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Reference(_Table):
    value: PositiveFloat
    unit: Literal["per_s", "share"]
    basis: Literal["published", "measured", "target"]


class PressureBand(_Table):
    opponent_within_m: PositiveFloat
    median_s: NonNegativeFloat


class Release(_Table):
    controls_allowance_s: NonNegativeFloat
    bands: tuple[PressureBand, ...]  # tightest first

    def allowed_s(self, opponent_m: float) -> float:
        band = next(band for band in self.bands if opponent_m <= band.opponent_within_m)
        return band.median_s + self.controls_allowance_s


class HabitProfile(_Table):
    min_receptions: PositiveInt
    references: dict[str, Reference]
    release: Release


HABITS = HabitProfile.model_validate(tomllib.loads((files("profiles") / "habits.toml").read_text("utf-8")))
