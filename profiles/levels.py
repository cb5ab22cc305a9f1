"""How each level plays. They differ in habits, not only in speed."""

from profiles.names import LevelName
from profiles.tables import Profile, load_table


class Level(Profile):
    top_speed_mps: float
    stamina: float  # 0-100
    reaction_s: float
    kick_error: float  # times a professional's
    touch: float  # 0-1: how surely a hard ball is controlled
    settle_s: float  # from the first touch until he can play the ball
    dwell_s: float  # how long he likes to keep it
    misjudgement: float  # of his options, times a professional's
    mark_gap_m: float
    sticks_to_man: float  # 0-1: how readily he leaves his zone for him
    pick_up_m: float  # how far from his zone he takes a man
    counter_press_s: float  # how long the team hunts a ball it has just lost
    squeeze: float  # the defending block's size, times a professional's
    shielding: float  # 0-1
    reads_feints: float  # the chance he stays on his feet
    tell_s: float  # from a shot's set-up touch to the strike
    disguise: float  # 0-1: hides passes and fakes shots
    scans_per_s: float
    # The rest is how they play against a person.
    aim_help_deg: float  # a pass snaps to a team-mate this near its line
    marks_tight: float  # the chance that a man gets tight behind him
    pounces: float  # the chance that he takes a touch pushed into him
    holds_off_s: float  # from the ball's arrival until anyone tackles
    breaks_s: float  # how long they run at goal when he gives it away


LEVELS = load_table("levels", dict[LevelName, Level])
