"""Outrider: how power becomes pace and ambition, and play resistance. Efforts are shares of FTP."""

from profiles.names import IntensityName
from profiles.tables import Profile, load_table


class Legs(Profile):
    jog_effort: float
    jog_mps: float
    run_effort: float
    run_mps: float
    ftp_mps: float
    sprint_effort: float
    holds_position_effort: float  # at or below this he has no ambition
    all_in_effort: float
    surge_from_effort: float  # above this he wins more duels, and his team goes with him
    surge_most_effort: float  # beyond this, more watts add nothing
    spent_mps: float  # bike mode: his pace with an empty tank and still pedals
    spent_runs_effort: float  # and the effort that keeps him running all the same


class Resistance(Profile):
    dead_ball: float
    routine: float
    efforts: dict[str, float]  # by cue
    duel_or_sprint: float  # added while he is in one
    heaviest: float
    warning_s: float
    shortest_effort_s: float
    longest_effort_s: float
    shortest_rest_s: float
    overdue_s: float  # with this much of the load budget unspent, any open play calls for an effort
    rest_per_effort: float  # in a drill: seconds of rest for each second of the rep before


class Outrider(Profile):
    legs: Legs
    resistance: Resistance  # at tempo
    intensity_factors: dict[IntensityName, float]  # normalised power of the load asked, over FTP


OUTRIDER = load_table("outrider", Outrider)
