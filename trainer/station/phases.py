"""What may be done in each phase of a session.

    idle ──start──► playing ◄──pause, resume──► paused
     ▲               ▲   │                        │
     │            start  └──── stop, skip ────────┤
     │               │         or its own end     ▼
     └── sign_out ───┴──────────────────────── finished

A programme's break is `finished` with a part still to come, and `start` or `skip` ends it.
"""

from trainer.bus.messages import SessionPhase
from trainer.errors import UserError
from trainer.modes.registry import MODE_ACTIONS
from trainer.text import quoted

IN_SESSION: tuple[SessionPhase, ...] = ("playing", "paused")
BETWEEN_SESSIONS: tuple[SessionPhase, ...] = ("idle", "finished")

ALLOWED_WHILE: dict[str, tuple[SessionPhase, ...]] = {
    "start": BETWEEN_SESSIONS,
    "pause": IN_SESSION,
    "resume": ("paused",),
    "stop": IN_SESSION,
    "choose": BETWEEN_SESSIONS,
    "save": (*IN_SESSION, "finished"),
    "sign_in": BETWEEN_SESSIONS,
    "sign_out": BETWEEN_SESSIONS,
}
NOT_STARTED = "Nothing is being played. Start a session first."


def refusal_of(action: str, phase: SessionPhase, *, has_next_part: bool) -> UserError | None:
    if phase in ALLOWED_WHILE.get(action, ()) or (has_next_part and action in ("skip", "stop")):
        return None
    if action == "skip":
        problem = "There is nothing to skip to: no further part of a programme is to come."
        return UserError(problem, code="nothing_to_skip")
    if action not in ALLOWED_WHILE:
        actions = ", ".join([*ALLOWED_WHILE, "skip", *MODE_ACTIONS])
        return UserError(
            f"There is no action {quoted(action)}. Give one of {actions}.", code="unknown_action"
        )
    if ALLOWED_WHILE[action] == BETWEEN_SESSIONS:
        return UserError("A session is under way. Stop it first.", code="under_way")
    if phase == "playing":
        return UserError("The session is already playing.", code="already_playing")
    if phase == "finished":
        return UserError("The session has finished. Start a new one.", code="finished")
    return UserError(NOT_STARTED, code="not_started")
