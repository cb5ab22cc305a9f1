"""Follows each pass to the rider from the kick to the end of his time on the ball."""

import math
from collections.abc import Sequence

from sim.codes import TICKS_PER_S, EventKind, Foot, Phase
from sim.view import Event, PlayerView, Snapshot
from trainer.coach.awareness import Awareness
from trainer.coach.build_up import WINDOW_TICKS, BuildUp
from trainer.coach.geometry import Point, attack_deg, bearing_deg, distance_m, opponents_of
from trainer.coach.reception import Contact, Ending, Reception

PLAYED_ON = frozenset({EventKind.PASS, EventKind.SHOT, EventKind.CLEARANCE})
WHISTLES = frozenset({EventKind.FOUL, EventKind.OFFSIDE, EventKind.HALF_TIME, EventKind.FULL_TIME})


class Recorder:
    def __init__(self, awareness: Awareness, build_up: BuildUp) -> None:
        self.receptions: list[Reception] = []
        self._awareness = awareness
        self._build_up = build_up
        self._last_pass: Event | None = None
        self._contact: Contact | None = None
        self._carried_to = Point(0, 0)
        self._hands_on_tick = -math.inf

    def observe(
        self, snapshot: Snapshot, events: Sequence[Event], you: PlayerView, view_deg: float, hands_on: bool
    ) -> None:
        if hands_on:
            self._hands_on_tick = snapshot.tick
        for event in events:
            if event.kind == EventKind.RECEPTION and event.player == you.id:
                self._contact = self._meet(event, snapshot, you, view_deg)
                self._carried_to = self._contact.at
            elif event.kind in PLAYED_ON and event.player == you.id:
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

    def _meet(self, event: Event, snapshot: Snapshot, you: PlayerView, view_deg: float) -> Contact:
        torso_deg = math.degrees(you.facing_rad)
        opponents = sorted(opponents_of(you, snapshot), key=lambda opponent: distance_m(you, opponent))
        behind = next((each for each in opponents if abs(bearing_deg(you, each, torso_deg)) > 90), None)
        origin = self._last_pass or event
        return Contact(
            tick=snapshot.tick,
            at=Point(you.x, you.y),
            passed_from=Point(origin.x, origin.y),
            attack_deg=attack_deg(you.team),
            torso_deg=torso_deg,
            foot=event.foot,
            opponent_m=distance_m(you, opponents[0]) if opponents else math.inf,
            behind=Point(behind.x, behind.y) if behind else None,
            behind_seen=behind is not None and self._awareness.has_seen(behind.id),
            window_s=self._build_up.window_s,
            scans=self._build_up.scans(view_deg),
        )

    def _end(self, tick: int, ending: Ending) -> None:
        contact, self._contact = self._contact, None
        if contact:
            held_s = (tick - contact.tick) / TICKS_PER_S
            hands_on = self._hands_on_tick >= contact.tick - WINDOW_TICKS
            self.receptions.append(Reception(contact, self._carried_to, held_s, ending, hands_on))
