"""One reception as the report tells it, marked by the formulas that make the ratings."""

import math

from profiles.habits import HABITS
from sim.codes import Foot
from trainer.angles import wrap_deg
from trainer.bus import messages
from trainer.coach.beyond_chance import Decision
from trainer.coach.geometry import Point
from trainer.coach.habits import DONE, FORMULAS, NOT_DONE, HabitCount
from trainer.coach.reception import Reception, Scan

_FEET: dict[Foot, messages.Side] = {Foot.LEFT: "left", Foot.RIGHT: "right"}


def review(reception: Reception) -> messages.Reception:
    contact = reception.contact
    tallies = {habit: formula(reception) for habit, formula in FORMULAS.items()}
    return messages.Reception(
        clock_s=round(contact.clock_s, 1),
        at=_spot(contact.at),
        passed_from=_spot(contact.passed_from),
        ended_at=_spot(reception.ended_at),
        attack_deg=_degrees(contact.attack_deg),
        torso_deg=_degrees(contact.torso_deg),
        gaze_deg=_degrees(contact.gaze_deg),
        foot=_FEET.get(contact.foot),
        opponent_m=round(contact.opponent_m, 1) if math.isfinite(contact.opponent_m) else None,
        behind=_spot(contact.behind) if contact.behind else None,
        behind_seen=contact.behind_seen,
        held_s=round(reception.held_s, 2),
        allowed_s=HABITS.release.allowed_s(contact.opponent_m),
        ending=reception.ending.value,
        scans=[_scan(scan) for scan in contact.scans],
        marks={habit: _mark(habit, tally) for habit, tally in tallies.items() if tally is not None},
    )


def _mark(habit: messages.HabitId, tally: HabitCount | Decision) -> messages.Mark:
    if isinstance(tally, Decision):
        # With time, a try that did not come off was not done.
        done = (
            tally.act == DONE and bool(tally.credit or tally.credits[NOT_DONE])
            if DONE in tally.credits
            else None
        )
        return messages.Mark(credit=int(tally.credit), out_of=1, good=bool(tally.credit), done=done)
    good = tally.credit / tally.out_of >= HABITS.references[habit].value
    return messages.Mark(credit=int(tally.credit), out_of=round(tally.out_of, 2), good=good)


def _scan(scan: Scan) -> messages.Scan:
    return messages.Scan(
        before_s=round(scan.before_s, 1),
        gaze_deg=_degrees(scan.gaze_deg),
        further_deg=round(scan.further_deg),
        well_timed=scan.is_well_timed,
    )


def _spot(point: Point) -> messages.ReportPoint:
    return messages.ReportPoint(x_m=round(point.x, 1), y_m=round(point.y, 1))


def _degrees(angle_deg: float) -> int:
    return round(wrap_deg(angle_deg))
