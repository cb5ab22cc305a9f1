"""The arrow and CHECK!."""

from collections.abc import Sequence
from typing import NamedTuple

from sim.codes import TICKS_PER_S, EventKind
from sim.view import Event, Snapshot
from trainer.bus.messages import Side
from trainer.coach.awareness import Awareness

FAINTEST = 0.15
CHECK_TICKS = TICKS_PER_S
ARROW_HOLD_TICKS = TICKS_PER_S // 2  # or a marker straight behind would make it flicker from side to side


class CoachCues(NamedTuple):
    arrow: Side | None = None
    check: Side | None = None  # while CHECK! shows
    buzz: Side | None = None  # on the one tick it fires
    strength: float = 1.0

    def faded_to(self, strength: float) -> "CoachCues":
        """A cue too faint to notice is not given, so no scan can be credited with answering it."""
        return self._replace(strength=strength) if strength >= FAINTEST else CoachCues(strength=0.0)


class Prompter:
    def __init__(self, awareness: Awareness) -> None:
        self._awareness = awareness
        self._cues = CoachCues()
        self._arrow_tick = 0
        self._check_tick = 0

    def cues(self, snapshot: Snapshot, events: Sequence[Event]) -> CoachCues:
        buzz = None
        if any(event.kind == EventKind.PASS and event.other == snapshot.human for event in events):
            buzz, self._check_tick = self._side(snapshot.tick), snapshot.tick
        on_its_way = snapshot.ball.receiver == snapshot.human
        showing = on_its_way and snapshot.tick - self._check_tick < CHECK_TICKS
        check = buzz or (self._cues.check if showing else None)
        self._cues = CoachCues(self._arrow(snapshot, check), check, buzz)
        return self._cues

    def _arrow(self, snapshot: Snapshot, check: Side | None) -> Side | None:
        stale = self._awareness.stale_sides()
        if not (snapshot.human_is_option and stale):
            return None
        if check:  # one instruction at a time: never an arrow against the buzz
            return check if check in stale else None
        side = self._side(snapshot.tick)
        if side != self._cues.arrow:
            self._arrow_tick = snapshot.tick
        return side

    def _side(self, tick: int) -> Side:
        shown = self._cues.arrow
        if shown and shown in self._awareness.stale_sides() and tick - self._arrow_tick < ARROW_HOLD_TICKS:
            return shown
        return self._awareness.side_to_check()
