"""One rider's coach for one session."""

import math
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from devices.headset.interface import HeadTrail
from profiles.names import CueName
from sim.view import Event, PlayerView, Snapshot
from trainer.bus import messages
from trainer.bus.messages import Habit, PastSession
from trainer.coach.awareness import Awareness
from trainer.coach.build_up import BuildUp
from trainer.coach.cues import CoachCues, Prompter
from trainer.coach.fading import Fader
from trainer.coach.geometry import bearing_deg, distance_m
from trainer.coach.habits import FORMULAS, Rating
from trainer.coach.head import Head
from trainer.coach.reception import InUse, Reception
from trainer.coach.reception_report import review
from trainer.coach.reception_tracker import ReceptionTracker
from trainer.coach.scans import ScanDetector

__all__ = ["Coach", "CoachCues"]


class _Tick(NamedTuple):
    """All that is judged of one, but for the head."""

    snapshot: Snapshot
    events: Sequence[Event]
    you: PlayerView
    view_deg: float
    ball_deg: float
    hands_on: InUse
    has_a_call: bool = False


class Coach:
    def __init__(
        self, reach_deg: float = 70, cues: CueName = CueName.ALWAYS, past: Sequence[PastSession] = ()
    ) -> None:
        self.past = past
        self.reviews: list[messages.Reception] = []  # made one by one, so the report costs its tick little
        self._cue_choice = cues
        self._fader = Fader(past)
        self._ratings = [Rating(habit) for habit in FORMULAS]
        self._reach_deg = reach_deg
        self._detector = ScanDetector(reach_deg)
        self._awareness = Awareness()
        self._build_up = BuildUp(reach_deg)
        self._prompter = Prompter(self._awareness)
        self._recorder = ReceptionTracker(self._awareness, self._build_up)
        self._head: Head | None = None  # in the last tick that was judged
        self._waiting: deque[tuple[float, _Tick, CoachCues]] = deque()  # for the head at each one's time

    def set_reach(self, reach_deg: float) -> None:
        """The rider may change between a headset and the glance buttons in play."""
        self._reach_deg = self._detector.reach_deg = self._build_up.reach_deg = reach_deg

    def expect_question(self, *, is_expected: bool) -> None:
        """While one may come, no cue's side depends on where an opponent is."""
        self._awareness.names_no_opponent = is_expected

    def has_seen(self, player: int) -> bool:
        """Whether the rider's eyes have passed over him in the last two seconds."""
        return self._awareness.has_seen(player)

    def leave_this_ball_out(self) -> None:
        """A question has shown the rider the picture, so only the scans before it are rated."""
        self.catch_up()
        self._recorder.was_shown = True

    def on_call(self) -> None:
        """A team-mate has said what to do with this ball, so only the looking is rated."""
        if self._waiting:  # the pass may be among them, and would wipe the mark
            time_s, tick, cues = self._waiting[-1]
            self._waiting[-1] = time_s, tick._replace(has_a_call=True), cues
        else:
            self._recorder.was_called = True

    def observe(
        self,
        snapshot: Snapshot,
        events: Sequence[Event],
        look_deg: float | None,
        view_rad: float,
        hands_on: InUse = InUse.ALL,
        trail: HeadTrail | None = None,
    ) -> CoachCues:
        """Call once a tick, after the step.

        `look_deg` is from the view's forward; None rests on the ball. `hands_on` is
        `trainer.modes.football.controls.hands_on` of the tick's inputs, so that only the person is rated.

        With a `trail`, the head is still on its way. The tick is cued now, and judged once it has come.
        """
        if snapshot.human is None:
            return CoachCues()
        you = snapshot.players[snapshot.human]
        view_deg = math.degrees(view_rad)
        ball_deg = bearing_deg(you, snapshot.ball, view_deg)
        tick = _Tick(snapshot, events, you, view_deg, ball_deg, hands_on)
        self.catch_up(trail)
        if trail and self._head:
            cues = self._cues(tick, self._head)
            self._waiting.append((trail.now_s, tick, cues))
            return cues
        if look_deg is None:
            head = Head.on_ball(ball_deg, distance_m(you, snapshot.ball))
        else:
            head = Head.turned(look_deg, self._reach_deg)
        self._look(tick, head)
        cues = self._cues(tick, head)
        self._judge(tick, head, cues)
        return cues

    def catch_up(self, trail: HeadTrail | None = None) -> None:
        """Judge the waiting ticks that the trail has reached. With none, all of them, with a still head."""
        while self._waiting and (trail is None or trail.has_reached(self._waiting[0][0])):
            time_s, tick, cues = self._waiting.popleft()
            yaw_deg = trail.yaw_deg_at(time_s) if trail else None
            head = self._head if yaw_deg is None else Head.turned(yaw_deg, self._reach_deg)
            assert head is not None
            self._look(tick, head)
            self._judge(tick, head, cues)
            self._recorder.was_called |= tick.has_a_call

    def _look(self, tick: _Tick, head: Head) -> None:
        snapshot, self._head = tick.snapshot, head
        self._awareness.observe(snapshot.tick, head, tick.you, snapshot.players, tick.view_deg, tick.ball_deg)

    def _cues(self, tick: _Tick, head: Head) -> CoachCues:
        strength = self._strength(tick.snapshot.tick, head)
        return self._prompter.cues(tick.snapshot, tick.events).faded_to(strength)

    def _judge(self, tick: _Tick, head: Head, cues: CoachCues) -> None:
        snapshot, events, you, view_deg, ball_deg, hands_on, _ = tick
        if trip := self._detector.observe(snapshot.tick, head, ball_deg):
            # A head already turning as the buzz fires is not answering it.
            self._build_up.add(trip, view_deg, answers_check=trip.toward == cues.check and not cues.buzz)
        self._build_up.observe(snapshot, events, you)
        self._recorder.observe(snapshot, events, you, view_deg + head.yaw_deg, hands_on)
        for reception in self.receptions[len(self.reviews) :]:
            self.reviews.append(review(reception))
            self._fader.learn(reception)
            for rating in self._ratings:
                rating.add(reception)

    def _strength(self, tick: int, head: Head) -> float:
        if self._cue_choice == CueName.FADING:
            return self._fader.strength(tick, head.resting)
        return 1.0 if self._cue_choice == CueName.ALWAYS else 0.0

    @property
    def receptions(self) -> Sequence[Reception]:
        """A reception joins these when the rider's time on the ball ends."""
        return self._recorder.receptions

    @property
    def receptions_rated(self) -> int:
        return len(self.receptions)

    def habits(self) -> list[Habit]:
        return [rating.so_far() for rating in self._ratings]
