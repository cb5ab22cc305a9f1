"""One rider's coach for one session."""

import math
from collections.abc import Sequence

from profiles.names import CueName
from sim.view import Event, Snapshot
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
        self._recorder.was_shown = True

    def observe(
        self,
        snapshot: Snapshot,
        events: Sequence[Event],
        look_deg: float | None,
        view_rad: float,
        hands_on: InUse = InUse.ALL,
    ) -> CoachCues:
        """Call once a tick, after the step.

        `look_deg` is from the view's forward; None rests on the ball. `hands_on` is
        `trainer.modes.football.controls.hands_on` of the tick's inputs, so that only the person is rated.
        """
        if snapshot.human is None:
            return CoachCues()
        you = snapshot.players[snapshot.human]
        view_deg = math.degrees(view_rad)
        ball_deg = bearing_deg(you, snapshot.ball, view_deg)
        if look_deg is None:
            head = Head.on_ball(ball_deg, distance_m(you, snapshot.ball))
        else:
            head = Head.turned(look_deg, self._reach_deg)
        self._awareness.observe(snapshot.tick, head, you, snapshot.players, view_deg, ball_deg)
        cues = self._prompter.cues(snapshot, events).faded_to(self._strength(snapshot.tick, head))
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
        return cues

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
