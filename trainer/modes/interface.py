"""What the station sees of a way to play."""

from typing import TYPE_CHECKING, Protocol

from sim.inputs import Inputs
from sim.view import Event, Snapshot
from trainer.bus.messages import Input
from trainer.modes.push_back import PushBack

if TYPE_CHECKING:
    from sim.game import Game


class Mode(Protocol):
    """One object serves one session, so it may keep count of what it has seen."""

    pedals_are_legs: bool  # if so, pedalling starts the game and a long stop pauses it

    def set_up(self, seed: int) -> "Game": ...

    def inputs(self, controls: Input, snapshot: Snapshot, effort_pct: int, turned_deg: float = 0) -> Inputs:
        """What the rider's hands, head and legs mean to the engine, with the view turned so far left."""

    def push_back(self, snapshot: Snapshot) -> PushBack:
        """How hard the bike should be after the tick just played."""

    def is_over(self, snapshot: Snapshot, events: list[Event]) -> bool:
        """Judge the tick just played."""
