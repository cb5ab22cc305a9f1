"""The names that settings choose between. Light enough for `--help` to import."""

from enum import StrEnum


class FormatName(StrEnum):
    SEVEN = "7v7"
    EIGHT = "8v8"
    NINE = "9v9"
    ELEVEN = "11v11"

    @property
    def a_side(self) -> int:
        """Players in a team, with the keeper."""
        return int(self.partition("v")[0])


class LevelName(StrEnum):
    RECREATIONAL = "recreational"
    AMATEUR = "amateur"
    SEMI_PRO = "semi-pro"
    PRO = "pro"


class StyleName(StrEnum):
    BALANCED = "balanced"
    POSSESSION = "possession"
    DIRECT = "direct"
    PRESS = "press"


class PositionName(StrEnum):
    """Outfield places. A formation without one of them gives the nearest place it has."""

    LEFT_BACK = "left-back"
    CENTRE_BACK = "centre-back"
    RIGHT_BACK = "right-back"
    HOLDING_MID = "holding-mid"
    CENTRE_MID = "centre-mid"
    LEFT_WING = "left-wing"
    STRIKER = "striker"
    RIGHT_WING = "right-wing"


class TeamName(StrEnum):
    HOME = "home"
    AWAY = "away"


class StudyName(StrEnum):
    REALISM = "realism"
    SHAPE = "shape"
    DEFAULT = "default"
    LEVELS = "levels"
    LADDER = "ladder"
    STYLES = "styles"
    SOUNDNESS = "soundness"


class FootName(StrEnum):
    LEFT = "left"
    RIGHT = "right"


class LegsName(StrEnum):
    STICK = "stick"  # and the pedals fill the sprint tank
    PEDALS = "pedals"  # as in Outrider


class IntensityName(StrEnum):
    RECOVERY = "recovery"
    ENDURANCE = "endurance"
    TEMPO = "tempo"
    INTERVALS = "intervals"


class CueName(StrEnum):
    FADING = "fading"  # as the habit improves
    ALWAYS = "always"
    OFF = "off"
