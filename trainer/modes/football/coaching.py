"""The coach's part in a session. Where the AI plays the body, he sees nothing and says nothing."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from devices.headset.interface import HeadTrail
from profiles.comfort import Comfort
from sim.codes import EventKind, Foot
from sim.inputs import EngineInput
from sim.view import Event, Snapshot
from trainer.angles import clamp, wrap_deg
from trainer.bus.messages import ControlsMessage, Frame, Pitch, Ratings, Report, Side
from trainer.coach.calls import Call, Caller
from trainer.coach.coach import Coach, CoachCues
from trainer.coach.report import full_report, in_brief
from trainer.modes.controls import Source
from trainer.modes.football.controls import GLANCE_DEG, hands_on, resting_gaze_deg
from trainer.modes.football.mode import FootballMode
from trainer.modes.football.reading.reader import GameReader
from trainer.modes.interface import Setup

if TYPE_CHECKING:
    from sim.game import Game

BEHIND_DEG = 179.9  # a look that the gain takes further is still over the same shoulder


class Coaching:
    def __init__(self, setup: Setup, mode: FootballMode, game: "Game") -> None:
        self.is_on = mode.is_coached
        self._mode = mode
        self._session = setup.session
        self._comfort = setup.comfort  # fixed for the session
        self._sources = {setup.source}
        self.coach = Coach(_reach_deg(setup.comfort, setup.source), mode.settings.cues, setup.past)
        self.reader = GameReader(
            game, setup, mode.examiner(game), self.coach.has_seen, rates_choices=mode.rates_choices
        )
        self.head_trail: HeadTrail | None = None  # set before each step
        self.caller = Caller(setup.seed)
        self._look_deg: float | None = None
        self._glance: Side | None = None
        self._turns_a_head = False  # otherwise his picture follows the ball, and left is left of that

    @property
    def ratings_version(self) -> object:
        return self.coach.receptions_rated, self._looked_by_head, self.reader.reading

    def with_yaw_gain(self, controls: ControlsMessage, source: Source) -> ControlsMessage:
        """Call before each step. A head's turn is multiplied by the yaw gain, and so is its reach."""
        if self.is_on and source is not Source.NOBODY:
            self._sources.add(source)
            self.coach.set_reach(_reach_deg(self._comfort, source))
        self._look_deg, gain = controls.look_deg, self._comfort.yaw_gain
        self._glance = controls.glance
        if controls.glance or controls.look_deg is not None:
            self._turns_a_head = controls.look_deg is not None
        if source is not Source.HEADSET or controls.look_deg is None or gain == 1:
            return controls
        self._look_deg = clamp(controls.look_deg * gain, BEHIND_DEG)
        return controls.model_copy(update={"look_deg": wrap_deg(controls.look_deg * gain)})

    def observe(
        self, snapshot: Snapshot, events: list[Event], view_rad: float, inputs: EngineInput
    ) -> CoachCues:
        if not self.is_on or snapshot.human is None:
            return CoachCues()
        look_deg = self._look_deg
        if not self._turns_a_head:
            view_rad = math.radians(resting_gaze_deg(snapshot.players[snapshot.human], snapshot))
            look_deg = GLANCE_DEG[self._glance] if self._glance else None
        self.coach.expect_question(is_expected=self.reader.may_ask_a_side)
        return self.coach.observe(
            snapshot, events, look_deg, view_rad, hands_on(inputs), self._gained_trail()
        )

    def read(
        self,
        snapshot: Snapshot,
        events: list[Event],
        view_rad: float,
        inputs: EngineInput,
        frame: Callable[[], Frame],
    ) -> None:
        """After `observe`. It may stop the game for a question."""
        if not self.is_on or snapshot.human is None:
            return
        view_deg = math.degrees(view_rad) if self._turns_a_head else None
        self.reader.observe(snapshot, events, inputs, frame, view_deg)
        if self.reader.questions.is_asking:
            self.coach.leave_this_ball_out()
            self.caller.on_question()

    def call(self, snapshot: Snapshot, strength: float) -> Call | None:
        """After `read`, so that no call comes with a question."""
        if not (self.is_on and self._mode.is_a_match) or snapshot.human is None:
            return None
        may_warn = self.reader.allows_a_call(snapshot.tick)
        if call := self.caller.observe(snapshot, strength, may_warn=may_warn):
            self.coach.on_call()
            self.reader.on_call(call.tick)
        return call

    def between_reps(self, snapshot: Snapshot, view_rad: float, inputs: EngineInput) -> CoachCues:
        """He follows the head, but the whistle has gone and the ball is not ours, so nothing counts."""
        assert snapshot.human is not None
        dead = snapshot._replace(possession=1 - snapshot.players[snapshot.human].team, human_is_option=False)
        whistle = Event(EventKind.FULL_TIME, snapshot.tick, None, None, None, 0.0, 0.0, Foot.NONE)
        return CoachCues(strength=self.observe(dead, [whistle], view_rad, inputs).strength)

    def ratings(self, *, final: bool) -> Ratings:
        if final:
            self.coach.catch_up()
        return Ratings(
            session=self._session,
            final=final,
            look_source="head" if self._looked_by_head else "glance_buttons",
            habits=self.coach.habits() if self.is_on else [],
            reading=self.reader.reading,
        )

    def report(self, pitch: Pitch, *, in_full: bool) -> Report | None:
        if not self.is_on:
            return None
        self.coach.catch_up()
        told, reader = full_report(self._session, self.coach, pitch), self.reader
        told = told.model_copy(
            update={
                "tip": (None if told.focus else self._mode.tip()) or told.tip,
                "reading_tip": self._mode.reading_tip(self.ratings(final=True), self.coach.past),
                "moments": reader.worst.moments,
            }
        )
        return told if in_full else in_brief(told, self.coach)

    def _gained_trail(self) -> HeadTrail | None:
        trail, gain = self.head_trail, self._comfort.yaw_gain
        if trail is None or gain == 1:
            return trail
        return trail._replace(yaws_deg=tuple(clamp(yaw_deg * gain, BEHIND_DEG) for yaw_deg in trail.yaws_deg))

    @property
    def _looked_by_head(self) -> bool:
        """One spell on the glance buttons is enough for the ratings to say so."""
        return Source.HEADSET in self._sources and Source.REMOTE not in self._sources


def _reach_deg(comfort: Comfort, source: Source) -> float:
    """In the picture's degrees. A glance button is a full check, however supple the rider's neck."""
    if source is Source.HEADSET:
        return min(comfort.reach_deg * comfort.yaw_gain, BEHIND_DEG)
    return min(comfort.reach_deg, Comfort().reach_deg)
