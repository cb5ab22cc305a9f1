"""A whole match: the stick moves you and the pedals fill your sprint tank."""

from typing import TYPE_CHECKING, ClassVar

from profiles.match import HumanSetup, MatchSetup, TeamSetup
from profiles.names import TeamName
from sim.codes import Phase
from sim.inputs import EngineInput
from sim.view import Event, Snapshot
from trainer.bus.messages import ControlsMessage
from trainer.modes.football.activity import FootballActivity
from trainer.modes.football.controls import to_engine_input
from trainer.modes.football.mode import FootballMode
from trainer.modes.football.reading.examiner import Examiner, MatchExaminer
from trainer.modes.interface import ResistanceTarget, Setup

if TYPE_CHECKING:
    from sim.game import Game


STEADY = ResistanceTarget(0.7)  # enough to push against; how fast the tank fills is up to the rider


class MatchMode(FootballMode):
    actions: ClassVar[tuple[str, ...]] = ("answer",)
    rates_choices = True
    is_a_match = True

    def begin(self, setup: Setup) -> FootballActivity:
        return FootballActivity(self, setup)

    def set_up(self, seed: int) -> "Game":
        from sim.game import Game  # numba: too slow to load just to check a mode's name

        return Game(self.match_setup(seed))

    def match_setup(self, seed: int) -> MatchSetup:
        settings = self.settings
        ours = TeamSetup(level=settings.level, formation=settings.formation)
        theirs = TeamSetup(
            level=settings.level, style=settings.opponent, formation=settings.opponent_formation
        )
        home, away = (ours, theirs) if settings.team is TeamName.HOME else (theirs, ours)
        human = HumanSetup(
            team=settings.team, position=settings.position, foot=settings.foot, outrider=self.pedals_are_legs
        )
        return MatchSetup(
            seed=seed,
            format=settings.format,
            minutes=settings.minutes,
            home=home,
            away=away,
            human=human,
            offside=settings.offside,
        )

    def examiner(self, game: "Game") -> Examiner | None:
        return MatchExaminer(game) if self.is_coached and self.settings.questions else None

    def inputs(
        self, controls: ControlsMessage, snapshot: Snapshot, effort_pct: int, turned_deg: float = 0
    ) -> EngineInput:
        return to_engine_input(controls, snapshot, effort_pct, turned_deg)

    def resistance_target(self, snapshot: Snapshot) -> ResistanceTarget:
        return STEADY

    def is_over(self, snapshot: Snapshot, events: list[Event]) -> bool:
        return snapshot.phase == Phase.FULL_TIME
