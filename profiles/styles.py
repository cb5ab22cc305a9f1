"""How each team style plays."""

from profiles.names import StyleName
from profiles.tables import Profile, load_table


class Style(Profile):
    line_m: float  # how much higher than a balanced side the back line stands
    engage_at: float  # the share of the pitch, from its own goal, in which the team presses
    press_effort: float
    patience: float  # what simply keeping the ball is worth
    dwell: float  # times as long on the ball
    long_ball: float  # liking for long passes; negative prefers short ones
    directness: float  # liking for a pass that gains 30 m, whatever the risk
    back_three: bool


STYLES = load_table("styles", dict[StyleName, Style])
