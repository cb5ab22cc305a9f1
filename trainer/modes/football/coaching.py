"""The coach's part in a session. Where the AI plays the body, he sees nothing and says nothing."""

from profiles.comfort import Comfort
from sim.codes import EventKind, Foot
from sim.inputs import EngineInput
from sim.view import Event, Snapshot
from trainer.angles import clamp, wrap_deg
from trainer.bus.messages import ControlsMessage, Pitch, Ratings, Report
from trainer.coach.coach import Coach, CoachCues
from trainer.coach.report import full_report, report
from trainer.modes.controls import Source
from trainer.modes.football.controls import hands_on
from trainer.modes.football.mode import FootballMode
from trainer.modes.interface import Setup

BEHIND_DEG = 179.9  # a look that the gain takes further is still over the same shoulder


class Coaching:
    def __init__(self, setup: Setup, mode: FootballMode) -> None:
        self.is_on = mode.is_coached
        self._mode = mode
        self._session = setup.session
        self._comfort = setup.comfort  # fixed for the session
        self._sources = {setup.source}
        self.coach = Coach(_reach_deg(setup.comfort, setup.source), mode.settings.cues, setup.past)
        self._look_deg: float | None = None

    @property
    def ratings_version(self) -> object:
        return self.coach.receptions_rated, self._looked_by_head

    def with_yaw_gain(self, controls: ControlsMessage, source: Source) -> ControlsMessage:
        """Call before each step. A head's turn is multiplied by the yaw gain, and so is its reach."""
        if self.is_on and source is not Source.NOBODY:
            self._sources.add(source)
            self.coach.set_reach(_reach_deg(self._comfort, source))
        self._look_deg, gain = controls.look_deg, self._comfort.yaw_gain
        if source is not Source.HEADSET or controls.look_deg is None or gain == 1:
            return controls
        self._look_deg = clamp(controls.look_deg * gain, BEHIND_DEG)
        return controls.model_copy(update={"look_deg": wrap_deg(controls.look_deg * gain)})

    def observe(
        self, snapshot: Snapshot, events: list[Event], view_rad: float, inputs: EngineInput
    ) -> CoachCues:
        if not self.is_on:
            return CoachCues()
        return self.coach.observe(snapshot, events, self._look_deg, view_rad, hands_on(inputs))

    def between_reps(self, snapshot: Snapshot, view_rad: float, inputs: EngineInput) -> CoachCues:
        """He follows the head, but the whistle has gone and the ball is not ours, so nothing counts."""
        assert snapshot.human is not None
        dead = snapshot._replace(possession=1 - snapshot.players[snapshot.human].team, human_is_option=False)
        whistle = Event(EventKind.FULL_TIME, snapshot.tick, None, None, None, 0.0, 0.0, Foot.NONE)
        return CoachCues(strength=self.observe(dead, [whistle], view_rad, inputs).strength)

    def ratings(self, *, final: bool) -> Ratings:
        return Ratings(
            session=self._session,
            final=final,
            look_source="head" if self._looked_by_head else "glance_buttons",
            habits=self.coach.habits() if self.is_on else [],
        )

    def report(self, pitch: Pitch, *, in_full: bool) -> Report | None:
        if not self.is_on:
            return None
        told = (full_report if in_full else report)(self._session, self.coach, pitch)
        tip = None if told.focus else self._mode.tip()
        return told.model_copy(update={"tip": tip}) if tip else told

    @property
    def _looked_by_head(self) -> bool:
        """One spell on the glance buttons is enough for the ratings to say so."""
        return Source.HEADSET in self._sources and Source.REMOTE not in self._sources


def _reach_deg(comfort: Comfort, source: Source) -> float:
    """In the picture's degrees. A glance button is a full check, however supple the rider's neck."""
    if source is Source.HEADSET:
        return min(comfort.reach_deg * comfort.yaw_gain, BEHIND_DEG)
    return min(comfort.reach_deg, Comfort().reach_deg)
