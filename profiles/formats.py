"""The formats: pitch and laws."""

from profiles.names import FormatName
from profiles.tables import Profile, load_table


class Pitch(Profile):
    length_m: float
    width_m: float
    goal_width_m: float
    goal_height_m: float
    box_depth_m: float
    box_width_m: float
    goal_area_depth_m: float
    penalty_spot_m: float
    restart_distance_m: float  # how far opponents stand off, and the centre circle's radius


class Laws(Profile):
    offside: bool
    keeper_may_kick_past_halfway: bool


class FormationSpot(Profile):
    depth: float  # 0 on the team's last line, 1 on its front line
    side: float  # 1 at the left edge of the block, -1 at the right


class Format(Profile):
    pitch: Pitch
    laws: Laws


FORMATS = load_table("formats", dict[FormatName, Format])
