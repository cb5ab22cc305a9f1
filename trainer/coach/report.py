"""The report on a finished session: as it is stored, and as it is published."""

from trainer.bus.messages import Pitch, Report
from trainer.coach.coach import Coach
from trainer.coach.focus import choose_focus
from trainer.coach.recommended_drill import PRACTICE

MAX_BYTES = 60_000  # leaves room within the limit on a payload
RECEPTIONS_BYTES = 10_000  # the least that moments leave them


def full_report(session_id: str, coach: Coach, pitch: Pitch) -> Report:
    """Every reception, and nothing of other sessions, which may be deleted."""
    focus, tip = choose_focus(coach.habits(), coach.receptions)
    drill = PRACTICE[focus] if focus else None
    return Report(
        session=session_id, focus=focus, tip=tip, drill=drill, pitch=pitch, receptions=list(coach.reviews)
    )


def in_brief(full: Report, coach: Coach) -> Report:
    """With the trend, and as many of the latest receptions as fit."""
    bare = full.model_copy(
        update={"past": list(coach.past), "receptions": [], "left_out": len(coach.reviews)}
    )
    while bare.moments and len(bare.model_dump_json().encode()) > MAX_BYTES - RECEPTIONS_BYTES:
        bare = bare.model_copy(update={"moments": bare.moments[:-1]})
    room, left_out = MAX_BYTES - len(bare.model_dump_json().encode()), bare.left_out
    while left_out and (room := room - len(coach.reviews[left_out - 1].model_dump_json()) - len(",")) >= 0:
        left_out -= 1
    return bare.model_copy(update={"receptions": coach.reviews[left_out:], "left_out": left_out})
