"""What skill changes."""

from typing import NamedTuple


class Ability(NamedTuple):
    """Fields named for an act are the chance of doing it each time it comes up."""

    reaction_s: float
    roam_m: float  # how far from his place he goes to get open
    rethink_s: float  # between looks for a better spot
    sharpness: float  # how many times his usual pace he shows for the ball at
    misjudgement: float  # noise in weighing a spot or a pass
    forgets_mps: float  # how fast his idea of a man out of sight drifts
    scan_gap_s: float
    scan_dwell_s: float
    neck_deg_s: float
    times_scan: float
    picks_blind_side: float
    answers_arrow: float
    answers_check: float
    opens_body: float
    touches_forward: float
    dithers: float


NOVICE = Ability(
    reaction_s=0.4,
    roam_m=6.0,
    rethink_s=1.3,
    sharpness=1.2,
    misjudgement=1.5,
    forgets_mps=1.2,
    scan_gap_s=6.0,
    scan_dwell_s=0.55,
    neck_deg_s=280.0,
    times_scan=0.0,
    picks_blind_side=0.0,
    answers_arrow=0.1,
    answers_check=0.1,
    opens_body=0.1,
    touches_forward=0.25,
    dithers=0.85,
)
SKILLED = Ability(
    reaction_s=0.2,
    roam_m=9.0,
    rethink_s=0.7,
    sharpness=1.8,
    misjudgement=0.2,
    forgets_mps=0.25,
    scan_gap_s=0.9,
    scan_dwell_s=0.05,
    neck_deg_s=520.0,
    times_scan=1.0,
    picks_blind_side=1.0,
    answers_arrow=0.95,
    answers_check=0.95,
    opens_body=0.97,
    touches_forward=0.97,
    dithers=0.03,
)


def ability_at(skill: float) -> Ability:
    if not 0 <= skill <= 1:
        raise ValueError(f"skill runs from 0 to 1, not {skill}")
    learnt = skill * (2 - skill)  # the first steps gain the most
    return Ability(*(low + (high - low) * learnt for low, high in zip(NOVICE, SKILLED, strict=True)))
