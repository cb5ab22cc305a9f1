"""What the station sees of any sport: a mode to choose, and the activity that it begins."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from typing import Any, ClassVar, NamedTuple

from devices.headset.interface import HeadTrail
from profiles.comfort import Comfort
from profiles.names import LegsName
from profiles.settings import SessionSettings
from trainer.bus.messages import (
    Command,
    ControlsMessage,
    EffortCue,
    Frame,
    Message,
    ModeResults,
    PastSession,
    Ratings,
    Report,
    Score,
)
from trainer.bus.messages.hud import ActivityHud
from trainer.bus.messages.sound import Sound
from trainer.bus.topics import Topic
from trainer.modes.controls import Source
from trainer.modes.haptics import Haptic

NO_RESULTS = ModeResults()


class Publication(NamedTuple):
    topic: Topic[Any]
    message: Message


class ResistanceTarget(NamedTuple):
    share: float  # of FTP
    cue: EffortCue | None = None  # from a moment before an effort until it ends


class Setup(NamedTuple):
    """What an activity begins with, besides its mode's settings."""

    session: str  # its id
    seed: int
    source: Source
    comfort: Comfort
    past: Sequence[PastSession]  # oldest first
    is_recorded: bool
    best: int | None  # the rider's, at these settings
    executor: Executor | None  # if given, it does the work that would otherwise get a thread
    club: str | None = None  # the opponent in a league match, by its key


class RiderInput(NamedTuple):
    controls: ControlsMessage
    source: Source
    effort_pct: int | None  # of FTP; None with no bike
    faces_forward: bool  # asks for the view to be turned back
    comfort: Comfort  # which may have changed in a pause
    head_trail: HeadTrail | None = None  # if `controls` has the head as it was a moment ago


class Step(NamedTuple):
    """What one tick came to."""

    resistance: ResistanceTarget
    news: Sequence[Publication] = ()
    haptics: Sequence[Haptic] = ()
    is_over: bool = False
    lap: int = 0  # of the ride, such as a half or a round
    has_advanced: bool = True  # False while something else is shown, such as a replay
    sounds: Sequence[Sound] = ()


class Activity(ABC):
    """One session's play. A pause calls no `step`, so whatever counts in ticks is frozen by it."""

    clock_s = 0.0
    score = Score()
    tank = 1.0  # 0-1
    vignette = 0.0  # 0-1
    is_defending = False  # which decides what a lone controller's upper button does
    is_receiving = False  # a pass is on its way to the rider
    is_asking = False  # the game stands still for a question or its verdict
    ratings_version: object = None  # it changes when the ratings do

    def __init__(self, setup: Setup) -> None:
        self.session = setup.session

    @abstractmethod
    def step(self, rider: RiderInput) -> Step:
        """Play one tick."""

    @abstractmethod
    def hud(self, effort: EffortCue | None) -> ActivityHud:
        """`effort` is what the bike is asking for, which a workout may have overruled."""

    @property
    def background(self) -> Sound | None:
        """What loops while it is played."""
        return None

    def frame(self, effort: EffortCue | None) -> Frame | None:
        """What the rider sees, if there is anything to draw."""
        return None

    def handle_command(self, command: Command) -> None:
        """One of its mode's `actions`, just before a step. A refusal is a `UserError`."""
        return

    def pause(self) -> list[Publication]:
        return []

    def finish(self) -> list[Publication]:
        """This must not wait."""
        return []

    def results(self) -> ModeResults:
        """Its own part of `session` and of the history."""
        return NO_RESULTS

    def closing(self) -> str | None:
        """What it came to, besides its score."""
        return None

    def ratings(self, *, final: bool) -> Ratings:
        return Ratings(session=self.session, final=final, look_source="head", habits=[])

    def report(self, *, in_full: bool = False) -> Report | None:
        """The coach's, if there is one. It is stored in full, and published in brief."""
        return None


class Mode(ABC):
    """A way to play, as `mode` names it. One object serves one session."""

    is_coached: ClassVar[bool] = True  # a person plays the body, so there are ratings, cues and buzzes
    ends_a_workout: ClassVar[bool] = False  # by being over; otherwise the workout sets the length
    actions: ClassVar[tuple[str, ...]] = ()  # its own commands, which go ahead of all others
    forced_settings: ClassVar[Mapping[str, object]] = {}  # settings that replace those chosen

    def __init__(self, settings: SessionSettings) -> None:
        self.settings = settings
        self.pedals_are_legs = self.runs_on_pedals(settings.legs)

    @classmethod
    def played_with(cls, settings: SessionSettings) -> SessionSettings:
        """What it is played with, when these were chosen."""
        return settings.model_copy(update={"scenario": None, **cls.forced_settings})

    @classmethod
    def runs_on_pedals(cls, legs: LegsName) -> bool:
        """If so, pedalling starts the game and a long stop pauses it."""
        return False

    @abstractmethod
    def begin(self, setup: Setup) -> Activity: ...
