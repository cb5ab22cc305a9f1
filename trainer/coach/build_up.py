"""The last ten seconds of an attack: the rider's scans, and the team-mates' touches they may have hidden."""

from collections import deque
from collections.abc import Sequence

from sim.codes import DT, KICKS, TICKS_PER_S, EventKind
from sim.view import Event, PlayerView, Snapshot
from trainer.angles import wrap_deg
from trainer.coach.head import Head
from trainer.coach.reception import Scan
from trainer.coach.scans import Trip

WINDOW_TICKS = 10 * TICKS_PER_S
TOUCHES = frozenset(
    {
        *KICKS,
        EventKind.RECEPTION,
        EventKind.TOUCH,
        EventKind.RECOVERY,
        EventKind.TACKLE,
        EventKind.BLOCK,
        EventKind.MISCONTROL,
    }
)


class BuildUp:
    def __init__(self, reach_deg: float) -> None:
        self.reach_deg = reach_deg
        self._tick = 0
        self._start_tick: int | None = None
        self._trips: deque[tuple[Trip, float, bool]] = deque()
        self._touch_ticks: deque[int] = deque()

    def observe(self, snapshot: Snapshot, events: Sequence[Event], you: PlayerView) -> None:
        self._tick = snapshot.tick
        if self._start_tick is None or snapshot.possession != you.team:
            self._start_tick = snapshot.tick
        self._start_tick = max(self._start_tick, snapshot.tick - WINDOW_TICKS)
        if any(e.kind in TOUCHES and e.team == you.team and e.player != you.id for e in events):
            self._touch_ticks.append(snapshot.tick)
        while self._trips and self._trips[0][0].start_tick <= self._start_tick:
            self._trips.popleft()
        while self._touch_ticks and self._touch_ticks[0] <= self._start_tick:
            self._touch_ticks.popleft()

    def add(self, trip: Trip, view_deg: float, answers_check: bool) -> None:
        """The view is kept with the scan, since the rider may turn it before the ball comes."""
        self._trips.append((trip, view_deg, answers_check))

    @property
    def window_s(self) -> float:
        return 0.0 if self._start_tick is None else (self._tick - self._start_tick) / TICKS_PER_S

    def scans(self) -> tuple[Scan, ...]:
        return tuple(
            Scan(
                before_s=(self._tick - trip.start_tick) * DT,
                gaze_deg=wrap_deg(view_deg + trip.furthest_deg),
                hid_touch=any(trip.covers(tick) for tick in self._touch_ticks),
                answered_check=answers_check,
                further_deg=Head.turned(trip.furthest_deg, self.reach_deg).further_deg,
            )
            for trip, view_deg, answers_check in self._trips
        )
