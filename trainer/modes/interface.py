"""What the station sees of a way to play."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Protocol

from profiles.names import LegsName
from profiles.settings import SessionSettings
from sim.inputs import EngineInput
from sim.view import Event, Snapshot
from trainer.bus.messages import Command, ControlsMessage, Message, ModeResults
from trainer.bus.topics import Topic
from trainer.modes.resistance import ResistanceTarget

if TYPE_CHECKING:
    from sim.game import Game
    from trainer.drilling.slow_motion import SlowMotion

NO_TALLY = ModeResults()


class Publication(NamedTuple):
    topic: Topic[Any]
    message: Message


class Mode(Protocol):
    """One object serves one session, so it may keep count of what it has seen.

    A tick that is played calls `hold_up` and `inputs`, steps the game, and then calls `observe`,
    `push_back` and `is_over`. A pause calls none of them, so a mode that counts in ticks is frozen by it.
    """

    is_coached: ClassVar[bool] = True  # a person plays the body, so there are ratings, cues and buzzes
    ends_a_workout: ClassVar[bool] = False  # by being over; otherwise the workout sets the length
    actions: ClassVar[tuple[str, ...]] = ()  # its own commands, which go ahead of all others
    forced_settings: ClassVar[Mapping[str, object]] = {}  # settings that replace those chosen

    pedals_are_legs: bool  # `runs_on_pedals`, of this session
    slow_motion: "SlowMotion | None" = None  # what `hold_up` last returned

    @classmethod
    def runs_on_pedals(cls, legs: LegsName) -> bool:
        """If so, pedalling starts the game and a long stop pauses it."""
        return False

    @abstractmethod
    def __init__(self, settings: SessionSettings) -> None: ...

    @abstractmethod
    def set_up(self, seed: int) -> "Game":
        """A replay calls only this, and steps the game with the logged inputs.

        So whatever else changes the pitch, such as staging the next rep, belongs in that game's `step`.
        """

    def set_personal_best(self, best: int | None) -> None:
        """The rider has a history, and this is their best in it at these settings."""
        return

    @property
    def is_live(self) -> bool:
        """False between reps, when there is nothing to coach."""
        return True

    @property
    def reset_count(self) -> int:
        """It changes when the pitch is laid out afresh."""
        return 0

    def interlude(self, controls: ControlsMessage) -> "SlowMotion | None":
        """What to show in place of playing this tick. Only `push_back` is then called."""
        return None

    @abstractmethod
    def inputs(
        self, controls: ControlsMessage, snapshot: Snapshot, effort_pct: int, turned_deg: float = 0
    ) -> EngineInput:
        """What the rider's hands, head and legs mean to the engine, with the view turned so far left."""

    def observe(self, snapshot: Snapshot, events: list[Event], session: str) -> list[Publication]:
        """What to publish about the tick just played, in the session of that id."""
        return []

    @abstractmethod
    def resistance_target(self, snapshot: Snapshot) -> ResistanceTarget:
        """How hard the bike should be after the tick just played."""

    @abstractmethod
    def is_over(self, snapshot: Snapshot, events: list[Event]) -> bool:
        """Judge the tick just played."""

    def pause(self, session: str) -> list[Publication]:
        """The session of that id has been paused. What to publish about it."""
        return []

    def handle_command(self, command: Command) -> None:
        """One of `actions`, just before a tick is played. A refusal is a `UserError`."""
        return

    def tally(self) -> ModeResults:
        """Its own part of `session` and of the history."""
        return NO_TALLY

    def tip(self) -> str | None:
        """What the report says in the coach's place, when he has seen too little to pick a habit."""
        return None

    def close(self) -> None:
        """The session has finished. This must not wait."""
        return
