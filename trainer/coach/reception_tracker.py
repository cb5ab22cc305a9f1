"""Follows each pass to the rider from the kick to the end of his time on the ball."""

import math
from collections.abc import Sequence

from sim.codes import KICKS, TICKS_PER_S, EventKind, Foot, Phase
from sim.constants import TOUCH_WITHIN_S
from sim.view import Event, PlayerView, Snapshot
from trainer.coach.awareness import Awareness
from trainer.coach.build_up import WINDOW_TICKS, BuildUp
from trainer.coach.geometry import (
    Point,
    attack_deg,
    bearing_deg,
    coming_from,
    distance_m,
    goal_of,
    opponents_of,
)
from trainer.coach.reception import Contact, Ending, InUse, Reception

JUST_AFTER_TICKS = round(TOUCH_WITHIN_S * TICKS_PER_S)
FORWARD_DEG = 110.0  # either side of the way to goal
WHISTLES = frozenset({EventKind.FOUL, EventKind.OFFSIDE, EventKind.HALF_TIME, EventKind.FULL_TIME})


class ReceptionTracker:
    def __init__(self, awareness: Awareness, build_up: BuildUp) -> None:
        self.receptions: list[Reception] = []
        self._awareness = awareness
        self._build_up = build_up
        self._last_pass: Event | None = None
        self._contact: Contact | None = None
        self._carried_to = Point(0, 0)
        self._used_tick = dict.fromkeys(InUse.ALL, -math.inf)
        self._used_for_touch = InUse.NOTHING
        self._outrider = self._turned = self.was_shown = self.was_called = False

    def observe(
        self, snapshot: Snapshot, events: Sequence[Event], you: PlayerView, gaze_deg: float, hands_on: InUse
    ) -> None:
        self._used_tick.update(dict.fromkeys(hands_on, snapshot.tick))
        self._outrider = snapshot.outrider
        if self._contact is None or snapshot.tick <= self._contact.tick + JUST_AFTER_TICKS:
            self._used_for_touch |= hands_on
        for event in events:
            if event.kind == EventKind.RECEPTION and event.player == you.id:
                self._contact = self._meet(event, snapshot, you, gaze_deg)
                self._carried_to, self._turned = self._contact.at, False
            elif event.kind == EventKind.TURN:
                self._turned = True
            elif event.kind in KICKS and event.player == you.id:
                self._end(snapshot.tick, Ending.HEADED if event.foot == Foot.NONE else Ending.PLAYED)
            elif event.kind == EventKind.MISCONTROL and event.player == you.id:
                self._end(snapshot.tick, Ending.MISCONTROLLED)
            elif event.kind in WHISTLES:
                self._end(snapshot.tick, Ending.WHISTLE)
            if event.kind == EventKind.PASS:
                self._last_pass, self._used_for_touch, self.was_shown = event, InUse.NOTHING, False
                self.was_called = False
        if snapshot.ball.owner == you.id and snapshot.phase == Phase.PLAY:
            # Kept from tick to tick, since a restart may move him on the tick that ends the carry.
            self._carried_to = Point(you.x, you.y)
        else:
            self._end(snapshot.tick, Ending.LOST)

    def _meet(self, event: Event, snapshot: Snapshot, you: PlayerView, gaze_deg: float) -> Contact:
        torso_deg = math.degrees(you.facing_rad)
        opponents = sorted(opponents_of(you, snapshot), key=lambda opponent: distance_m(you, opponent))
        behind = next((each for each in opponents if abs(bearing_deg(you, each, torso_deg)) > 90), None)
        origin, goal = self._last_pass or event, goal_of(you, snapshot)
        ahead = (
            each for each in opponents if abs(bearing_deg(you, each, bearing_deg(you, goal))) < FORWARD_DEG
        )
        return Contact(
            tick=snapshot.tick,
            clock_s=snapshot.clock_s,
            at=Point(you.x, you.y),
            passed_from=Point(origin.x, origin.y),
            attack_deg=attack_deg(you.team),
            torso_deg=torso_deg,
            gaze_deg=gaze_deg,
            foot=event.foot,
            opponent_m=distance_m(you, opponents[0]) if opponents else math.inf,
            opened=InUse.TURNING in self._used_for_touch,
            origin=coming_from(you, origin, goal),
            ahead_m=next((distance_m(you, each) for each in ahead), math.inf),
            watched_ball=self._awareness.has_watched_ball(),
            was_shown=self.was_shown,
            behind=Point(behind.x, behind.y) if behind else None,
            behind_seen=behind is not None and self._awareness.has_seen(behind.id),
            window_s=self._build_up.window_s,
            scans=self._build_up.scans(),
        )

    def _end(self, tick: int, ending: Ending) -> None:
        contact, self._contact = self._contact, None
        if contact:
            held_s = (tick - contact.tick) / TICKS_PER_S
            decided = self._decided(contact)
            self.receptions.append(
                Reception(contact, self._carried_to, held_s, self._turned, ending, decided)
            )

    def _decided(self, contact: Contact) -> InUse:
        """In a match, anyone at the controls decides it all. In Outrider the AI does whatever they leave."""
        if contact.was_shown or self.was_called:
            return InUse.NOTHING
        if not self._outrider:
            return InUse.ALL if self._used_since(contact.tick - WINDOW_TICKS) else InUse.NOTHING
        # Playing it first time is as much a choice of touch as turning is.
        touch = InUse.MOVING | InUse.TURNING if self._used_for_touch & ~InUse.SPRINTING else InUse.NOTHING
        return touch | ((self._used_for_touch | self._used_since(contact.tick)) & InUse.KICKING)

    def _used_since(self, tick: int) -> InUse:
        return InUse(sum(used.value for used, at in self._used_tick.items() if at >= tick))
