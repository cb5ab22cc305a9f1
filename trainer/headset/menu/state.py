"""What the pages know, and what they have asked for."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from profiles.comfort import Comfort
from profiles.programmes import OWN_PROGRAMMES, PROGRAMMES
from profiles.riders import RiderProfile, name_key
from profiles.settings import FORMATION_SETTINGS, GUEST, NO_PROGRAMME, NO_WORKOUT, SessionSettings
from trainer.bus.messages import (
    AvailableChoices,
    DrillCard,
    DrillProgress,
    ProgrammeProgress,
    Reading,
    SessionChoices,
    SessionPhase,
    Today,
)
from trainer.bus.messages.hud import Scoreboard
from trainer.modes.choices import OF_THE_RIDE, leaves_the_ride_open, programme_in
from trainer.modes.outcome import Outcome
from trainer.review.library.library import Entry

_PERSONAL = ("ftp", "load_cap", "foot", "position")
_OF_THE_FORMAT = (*FORMATION_SETTINGS, "offside")


class StationFacts(NamedTuple):
    phase: SessionPhase = "idle"
    offer: AvailableChoices = AvailableChoices()
    profile: RiderProfile | None = None  # of the rider shown, once it has been read
    scoreboard: Scoreboard | None = None
    outcome: Outcome | None = None
    reading: Reading | None = None  # so far, once either is measured
    news: str | None = None  # why play has paused, or what it is waiting for
    head_yaw_deg: float = 0.0
    saved_as: str | None = None  # the finished game's id
    save_warning: str | None = None  # how a guest could lose it
    games: list[Entry] | None = None  # once they have been read
    drill: DrillProgress | None = None
    closing: str | None = None  # a finished drill, in words
    programme: ProgrammeProgress | None = None
    today: Today | None = None


@dataclass
class MenuRequests:
    """The station takes these and leaves fresh ones."""

    recentre: bool = False
    nudge: bool = False  # a buzz, for a press made while looking away from the panel
    watch: str | None = None  # a saved game, by its id
    moments: bool = False  # the report's


@dataclass
class MenuState:
    station: SessionSettings
    facts: StationFacts = field(default_factory=StationFacts)
    choices: SessionChoices = field(default_factory=SessionChoices)
    comfort: Comfort = field(default_factory=Comfort)
    command: str | None = None  # an action, as in a command
    requests: MenuRequests = field(default_factory=MenuRequests)
    games_page: int = 0
    last_drill: str | None = None  # to come back to from another mode

    @property
    def programme(self) -> str | None:
        """The one that a start would play."""
        name = programme_in(self.choices, self.station)
        return name if name in PROGRAMMES else None

    @property
    def own_programme(self) -> str | None:
        """The one of the rider's own that a start would play."""
        if leaves_the_ride_open(self.choices, self.station):
            return self.facts.today.programme if self.facts.today else None
        name = programme_in(self.choices, self.station)
        return name if name in OWN_PROGRAMMES else None

    @property
    def drill(self) -> DrillCard | None:
        """The one that a start would play."""
        cards = (card for card in self.facts.offer.drills if card.name == self.shown("mode"))
        return None if self.programme or self.own_programme else next(cards, None)

    def choose_mode(self, mode: str) -> None:
        self.choose("mode", mode)
        self.choose("programme", NO_PROGRAMME)

    def choose_own_programme(self, name: str) -> None:
        self.leave_the_ride_open()
        self.choose("programme", name)

    def leave_the_ride_open(self) -> None:
        self.choices = self.choices.model_copy(update=dict.fromkeys(("mode", *OF_THE_RIDE)))

    def choose_drill(self, name: str) -> None:
        """A workout would take the place of its work and rest."""
        self.last_drill = name
        self.choose_mode(name)
        self.choose("workout", NO_WORKOUT)

    def send(self, action: str) -> None:
        self.command = action

    def recentre(self) -> None:
        self.requests.recentre = True

    def watch(self, game_id: str) -> None:
        self.requests.watch = game_id

    def replay_moments(self) -> None:
        self.requests.moments = True

    def turn_games_to(self, page: int) -> None:
        self.games_page = page

    def shown(self, setting: str) -> Any:
        """What a start would be played with, in the order of precedence that a plan uses."""
        if setting in _OF_THE_FORMAT:
            given = self.choices.model_dump(include={"format", setting}, exclude_none=True)
            return getattr(self.station.model_copy(update=given).settled(), setting)
        if (chosen := getattr(self.choices, setting)) is not None:
            return chosen
        if setting == "position" and (profile := self.facts.profile):
            is_own = name_key(profile.name) == name_key(self.station.rider)
            is_anyones = name_key(self.station.rider) == GUEST
            if setting not in self.station.model_fields_set or not (is_own or is_anyones):
                return profile.position
        return getattr(self.station, setting)

    def choose(self, setting: str, value: object) -> None:
        """What described one rider does not pass to the next, nor a formation to the next format."""
        is_another = setting == "rider" and name_key(str(value)) != name_key(self.shown("rider"))
        forgotten = dict.fromkeys(_PERSONAL) if is_another else {}
        if setting == "format":
            forgotten = dict.fromkeys(FORMATION_SETTINGS)
        self.choices = self.choices.model_copy(update=forgotten | {setting: value})

    def adjust(self, setting: str, value: object) -> None:
        self.comfort = Comfort(**self.comfort.model_dump() | {setting: value})
