"""What the football activity sees of a way to play."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from profiles.names import FormatName, TeamName
from sim.inputs import EngineInput
from sim.view import Event, Snapshot
from trainer.bus.messages import Command, ControlsMessage, ModeResults, PastSession, Ratings
from trainer.bus.messages.hud import ActivityHud
from trainer.bus.messages.sound import Sound
from trainer.coach.reading_tip import reading_tip
from trainer.modes.interface import NO_RESULTS, Mode, Publication, ResistanceTarget

if TYPE_CHECKING:
    from sim.game import Game
    from trainer.drilling.slow_motion import SlowMotion
    from trainer.modes.football.reading.examiner import Examiner

# Drills and the test are laid out for it, and are the same for everyone.
FIXED_SET_UP = {
    "format": FormatName.ELEVEN,
    "formation": None,
    "opponent_formation": None,
    "offside": None,
    "team": TeamName.HOME,
}


class FootballMode(Mode):
    """A tick that is played calls `interlude` and `inputs`, steps the game, and then calls `observe`,
    `resistance_target` and `is_over`.
    """

    rates_choices: ClassVar[bool] = False  # only free play can be played out from any moment
    is_a_match: ClassVar[bool] = False  # with a crowd, and calls, which would give a rep's verdict away
    is_silent: ClassVar[bool] = False

    slow_motion: "SlowMotion | None" = None  # what `interlude` last returned

    @abstractmethod
    def set_up(self, seed: int) -> "Game":
        """A replay calls only this, and steps the game with the logged inputs.

        So whatever else changes the pitch, such as staging the next rep, belongs in that game's `step`.
        """

    def examiner(self, game: "Game") -> "Examiner | None":
        """What asks questions of the game that `set_up` gave."""
        return None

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

    @property
    def opening_view_deg(self) -> float:
        """How far left of up the pitch the view is turned, each time the pitch is laid out."""
        return 0.0

    @property
    def upfield_view_deg(self) -> float:
        """Where the view goes when the rider asks for it to be turned back."""
        return self.opening_view_deg

    def interlude(self, controls: ControlsMessage) -> "SlowMotion | None":
        """What to show in place of playing this tick. Only `resistance_target` is then called."""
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

    def sounds(self) -> list[Sound]:
        """Its own, of the tick just played."""
        return []

    def hud(self, of_a_match: ActivityHud) -> ActivityHud:
        return of_a_match

    def tally(self) -> ModeResults:
        """Its own part of `session` and of the history."""
        return NO_RESULTS

    def tip(self) -> str | None:
        """What the report says in the coach's place, when he has seen too little to pick a habit."""
        return None

    def reading_tip(self, ratings: Ratings, past: Sequence[PastSession]) -> str:
        """What the report leads with."""
        return reading_tip(ratings.reading, ratings.habits) if self.rates_choices else ""

    def closing(self) -> str | None:
        """What it came to, besides its score."""
        return None

    def close(self) -> None:
        """The session has finished. This must not wait."""
        return
