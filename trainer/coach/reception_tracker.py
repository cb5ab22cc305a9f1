"""Follows each pass to the rider from the kick to the end of his time on the ball."""

import math
from collections.abc import Sequence

from sim.codes import KICKS, TICKS_PER_S, EventKind, Foot, Phase
from sim.view import Event, PlayerView, Snapshot
from trainer.coach.awareness import Awareness
from trainer.coach.build_up import WINDOW_TICKS, BuildUp
from trainer.coach.geometry import Point, attack_deg, bearing_deg, distance_m, opponents_of
from trainer.coach.reception import Contact, Ending, InUse, Reception

JUST_BEFORE_TICKS = TICKS_PER_S // 2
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
        self._used_at_contact = InUse.NOTHING
        self._outrider = False

    def observe(
        self, snapshot: Snapshot, events: Sequence[Event], you: PlayerView, gaze_deg: float, hands_on: InUse
    ) -> None:
        self._used_tick.update(dict.fromkeys(hands_on, snapshot.tick))
        self._outrider = snapshot.outrider
        for event in events:
            if event.kind == EventKind.RECEPTION and event.player == you.id:
                self._contact = self._meet(event, snapshot, you, gaze_deg)
                self._carried_to = self._contact.at
                self._used_at_contact = self._used_since(snapshot.tick - JUST_BEFORE_TICKS)
            elif event.kind in KICKS and event.player == you.id:
                self._end(snapshot.tick, Ending.HEADED if event.foot == Foot.NONE else Ending.PLAYED)
            elif event.kind == EventKind.MISCONTROL and event.player == you.id:
                self._end(snapshot.tick, Ending.MISCONTROLLED)
            elif event.kind in WHISTLES:
                self._end(snapshot.tick, Ending.WHISTLE)
            if event.kind == EventKind.PASS:
                self._last_pass = event
        if snapshot.ball.owner == you.id and snapshot.phase == Phase.PLAY:
            # Kept from tick to tick, since a restart may move him on the tick that ends the carry.
            self._carried_to = Point(you.x, you.y)
        else:
            self._end(snapshot.tick, Ending.LOST)

    def _meet(self, event: Event, snapshot: Snapshot, you: PlayerView, gaze_deg: float) -> Contact:
        torso_deg = math.degrees(you.facing_rad)
        opponents = sorted(opponents_of(you, snapshot), key=lambda opponent: distance_m(you, opponent))
        behind = next((each for each in opponents if abs(bearing_deg(you, each, torso_deg)) > 90), None)
        origin = self._last_pass or event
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
            self.receptions.append(Reception(contact, self._carried_to, held_s, ending, decided))

    def _decided(self, contact: Contact) -> InUse:
        """In a match, anyone at the controls decides it all. In Outrider the AI does whatever they leave."""
        if not self._outrider:
            return InUse.ALL if self._used_since(contact.tick - WINDOW_TICKS) else InUse.NOTHING
        on_the_ball = self._used_since(contact.tick - JUST_BEFORE_TICKS)
        return (self._used_at_contact & InUse.TURNING) | (on_the_ball & ~InUse.TURNING)

    def _used_since(self, tick: int) -> InUse:
        return InUse(sum(used.value for used, at in self._used_tick.items() if at >= tick))
