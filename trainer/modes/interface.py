"""What the station sees of a way to play."""

from abc import abstractmethod
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Protocol

from profiles.names import FormatName
from profiles.settings import SessionSettings
from sim.inputs import Inputs
from sim.view import Event, Snapshot
from trainer.bus.messages import Command, Input, Message, Tally
from trainer.bus.topics import Topic
from trainer.modes.push_back import PushBack

if TYPE_CHECKING:
    from sim.game import Game

NO_TALLY = Tally()


class Post(NamedTuple):
    topic: Topic[Any]
    message: Message


class Mode(Protocol):
    """One object serves one session, so it may keep count of what it has seen.

    A tick that is played calls `inputs`, steps the game, and then calls `observe`, `push_back` and
    `is_over`. A pause calls none of them, so a mode that counts in ticks is frozen by it.
    """

    pedals_are_legs: ClassVar[bool] = False  # if so, pedalling starts the game and a long stop pauses it
    is_coached: ClassVar[bool] = True  # a person plays the body, so there are ratings, cues and buzzes
    actions: ClassVar[tuple[str, ...]] = ()  # its own commands, which go ahead of all others
    only_format: ClassVar[FormatName | None] = None  # it replaces the one chosen

    @abstractmethod
    def __init__(self, settings: SessionSettings) -> None: ...

    @abstractmethod
    def set_up(self, seed: int) -> "Game":
        """A replay calls only this, and steps the game with the logged inputs.

        So whatever else changes the pitch, such as staging the next rep, belongs in that game's `step`.
        """

    @abstractmethod
    def inputs(self, controls: Input, snapshot: Snapshot, effort_pct: int, turned_deg: float = 0) -> Inputs:
        """What the rider's hands, head and legs mean to the engine, with the view turned so far left."""

    def observe(self, snapshot: Snapshot, events: list[Event], session: str) -> list[Post]:
        """What to publish about the tick just played, in the session of that id."""
        return []

    @abstractmethod
    def push_back(self, snapshot: Snapshot) -> PushBack:
        """How hard the bike should be after the tick just played."""

    @abstractmethod
    def is_over(self, snapshot: Snapshot, events: list[Event]) -> bool:
        """Judge the tick just played."""

    def obey(self, command: Command) -> None:
        """One of `actions`, just before a tick is played. A refusal is a `UserError`."""
        return

    def tally(self) -> Tally:
        """Its own part of `session` and of the history."""
        return NO_TALLY

    def close(self) -> None:
        """The session has finished. This must not wait."""
        return
