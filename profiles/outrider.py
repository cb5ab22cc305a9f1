"""Outrider: how power becomes pace and ambition, and play resistance. Efforts are shares of FTP."""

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
    rest_per_effort: float  # seconds of rest for each second of the effort before


class Outrider(Profile):
    legs: Legs
    resistance: Resistance


OUTRIDER = load_table("outrider", Outrider)
