"""How teams play on a pitch of each size, before level, style and the day's traits have their say.

A length is for a full pitch, and shrinks with a smaller one, where its comment says "scaled". A worth is in
hundredths of a goal or so.
"""

from profiles.names import FormatName
from profiles.tables import Profile, load_table


class Block(Profile):
    """Where the team stands, for where the ball is."""

    follows_per_s: float
    carry_ahead_s: float  # it stands for where the carrier will be
    spreads_per_s: float
    squeezes_per_s: float

    defend_line_m: float  # from halfway, with the ball there; scaled
    line_drops: float  # metres for each metre that the ball comes into its half
    line_steps_up: float  # and for each that it goes back into theirs
    defend_depth_m: float  # scaled
    press_stretch: float  # how much further the forwards follow a ball at the other end
    defend_width: float  # of the pitch
    defend_middle_width: float  # how much wider the men in the middle stand than their formation has them
    defend_slide: float  # metres across for each of the ball's
    box_narrowing: float
    midfield_drops: float  # 0 leaves midfielders at their formation's depth
    wingers_stay_up: float  # this and the next: of the depth
    striker_drops: float
    interlock: float  # how far it stands by the opponents instead of by the ball
    interlock_across: float
    matches_width: float  # how far it widens and narrows as they do
    matches_depth: float
    striker_stays_m: float  # scaled

    attack_line_m: float  # scaled
    attack_line_follows: float
    attack_line_most_m: float  # scaled
    beyond_line_m: float  # where the front man would stand, from their last man
    furthest_ahead_m: float  # of the ball
    shallowest_attack_m: float  # scaled
    attack_width: float
    final_third_narrowing: float
    attack_middle_width: float
    attack_slide: float
    midfield_joins: float  # 0 leaves midfielders at their formation's depth
    overlap_m: float  # how far up the full-back on the ball's side goes, and the far one back
    arrives_in_box_m: float

    keeper_sweeps_m: float  # off his line, with the ball at the far end; scaled
    keeper_joins_m: float  # further, while his team has it; scaled


class Gait(Profile):
    """How a player moves off the ball. His velocity is the sum of these pulls."""

    walk_mps: float  # towards his place
    pace_per_m: float
    well_out_m: float  # beyond this he runs
    run_per_m: float
    urgent_per_m: float
    with_everyone: float  # of the mean velocity of both teams
    with_carrier: float
    with_opponent: float  # of his man's, or his marker's
    after_ball_per_s: float  # of the ground that the ball has gained on the block
    far_share: float  # of the last three and of his own runs, a long way from the ball
    own_run_mps: float  # a run of his own, begun every few seconds
    own_run_fades_per_s: float
    thinks_again_s: float
    effort_spread: float  # how much harder or easier he takes the next few seconds
    drift_m: float  # how far he picks a new place from the old
    drift_fades_per_s: float
    sharpness: float  # per second
    stands_below_mps: float
    keeps_place: float  # of where he is, as he returns from the ball to the shape
    keeps_running: float
    staged_keeps_place: float  # the same, in a game staged from a tracked moment
    staged_keeps_running: float


class Support(Profile):
    onside_m: float
    stray_cost: float  # for each metre from his place
    lane_worth: float
    room_worth: float
    crowd_cost: float
    guards_counter_m: float  # how far a centre-back drops for a forward left up
    shows_chance: float
    runs_chance: float
    run_mps: float


class Defending(Profile):
    mark_pull: float  # 0 holds the zone whoever is in it; from 1 up, he goes all the way to the man
    back_pass_pull: float  # the share of that for a man behind the ball
    far_side_pull: float  # and for one a long pass away
    tracks_ahead_s: float
    marking_urgency: float
    wrong_side_urgency: float
    cover_pull: float
    spacing_m: float  # nearer a team-mate than this, he moves away
    spacing_push: float
    holds_line: float  # how far he stands by the rest of the line instead of by his own zone and man
    steps_out_m: float
    line_urgency: float
    recovery_urgency: float

    engages_sooner: float  # added to the style's share of the pitch
    pressing_swings: float  # the standard deviation of that from one spell of play to the next
    stands_off_m: float  # beyond that line; scaled
    screen_mps: float
    press_mps: float
    jockey_m: float
    tackle_chance: float  # at each thought within reach
    danger_tempts: float  # how much more often near his own goal
    foul_chance: float
    into_touch: float  # the chance that a block or a tackle by the line puts the ball over it
    puts_behind: float  # the same, by his own goal line


class OnBall(Profile):
    keeping_it: float  # this and the next five: what the ball is worth in a place
    progress: float
    final_third: float
    wing_worth: float
    room_worth: float
    loss_weight: float

    patience_swings: float  # the standard deviation of `keeping_it` from one spell of play to the next
    miscontrols: float  # times as often as a person
    dwell: float  # times the level's
    wants_a_touch: float
    open_grass_m: float  # of room, a few strides on
    open_grass_worth: float  # of carrying on into it
    keeps_going: float  # the worth of not changing direction
    carry_risk: float  # of losing it, when carrying it right into a man
    overruns: float  # how readily a touch gets away from a man running under pressure
    stroll_mps: float
    drive_mps: float
    clears_chance: float  # at each thought, when in trouble

    misjudgement: float
    caution_m: float  # by which a pass must beat an opponent
    short_pass_cost: float
    long_pass_cost: float
    loft_control: float
    through_liking: float
    return_liking: float
    recycle_liking: float  # for a centre-back
    keeper_liking: float
    offside_caution_m: float
    mishit_chance: float

    cross_worth: float
    cross_in_air: float  # the share that are not driven low
    heads_at_goal_m: float
    heads_clear_m: float  # from his own goal; scaled
    heads_behind_chance: float
    clears_out_chance: float

    shot_worth: float  # of a certain goal
    second_chance: float  # corners and rebounds
    shot_whim: float
    blind_shot_cost: float  # the share of its worth lost with a man in the way
    past_block: float  # the chance that it goes past him all the same
    range_m: float
    finishing_error: float  # times the usual


class Variety(Profile):
    """Standard deviations of how teams and players differ from one game to the next."""

    line_m: float
    size: float
    marking: float
    pressing: float
    patience: float
    keeper: float
    place: float  # of a formation's depth and half its width
    work_rate: float


class Tactics(Profile):
    block: Block
    attack: Gait
    defence: Gait
    support: Support
    defending: Defending
    on_ball: OnBall
    variety: Variety


class _Table(Profile):
    full: Tactics
    small: Tactics


_TABLE = load_table("tactics", _Table)


def tactics_for(game_format: FormatName) -> Tactics:
    return _TABLE.full if game_format == FormatName.ELEVEN else _TABLE.small
