"""Plays a scenario: a look at the still scene, the ordinary game from there, a verdict, and again."""

from typing import TYPE_CHECKING, ClassVar

from profiles.match import MAX_MINUTES
from profiles.scenario import SCENARIO, Scenario, team_of
from profiles.settings import SessionSettings
from sim.codes import Phase
from sim.inputs import EngineInput
from sim.view import Event, Snapshot
from trainer.angles import wrap_deg
from trainer.bus.messages import ControlsMessage, DrillCard
from trainer.coach.geometry import attack_deg
from trainer.drilling.difficulty import hardness_of
from trainer.modes.football.controls import GLANCE_DEG
from trainer.modes.football.match import MatchMode
from trainer.modes.football.outrider import OutriderMode
from trainer.modes.football.practice import RESTING, PracticeMode
from trainer.modes.football.reading.examiner import Examiner
from trainer.modes.football.scenario.starting_point import starting_point
from trainer.modes.interface import ResistanceTarget

if TYPE_CHECKING:
    from sim.game import Game
    from trainer.modes.football.scenario.attempts import Attempts

FINDS_THE_BALL_S = 2.0  # before the whistle, eyes with no head to turn them go from his own way to the ball


class ScenarioMode(PracticeMode):
    actions: ClassVar[tuple[str, ...]] = ("replay", "answer")
    rates_choices = True
    longest_replay_s = 8

    run: "Attempts"

    def __init__(self, settings: SessionSettings) -> None:
        self._scenario = _scenario_in(settings)
        super().__init__(self.played_with(settings))
        self._match = (OutriderMode if self.pedals_are_legs else MatchMode)(self.settings)
        self.rep_count = settings.reps if "reps" in settings.model_fields_set else None

    @classmethod
    def played_with(cls, settings: SessionSettings) -> SessionSettings:
        scenario = _scenario_in(settings)
        us = team_of(scenario.you)
        ours, theirs = sorted(scenario.teams, key=lambda name: name is not us)
        own = {
            "scenario": scenario,
            "format": scenario.format,
            "formation": scenario.teams[ours].formation,
            "opponent_formation": scenario.teams[theirs].formation,
            "offside": scenario.offside,
            "team": us,
            "adapt": False,
        }
        return settings.model_copy(update=own)

    def set_up(self, seed: int) -> "Attempts":
        from trainer.modes.football.scenario.attempts import (
            Attempts,
        )  # numba: too slow to load with the modes

        setup = self._match.match_setup(seed).model_copy(update={"minutes": MAX_MINUTES})
        self.run = Attempts(self._scenario, setup, hardness_of(self.settings.level))
        return self.run

    def examiner(self, game: "Game") -> Examiner | None:
        return self._match.examiner(game)

    @property
    def about(self) -> DrillCard:
        scenario, play = self._scenario, self.run.play
        who = f"You are {scenario.you.replace(':', ' ')}."
        if play.first_possession == play.you.team:
            task = "Keep the ball, and work a shot."
        else:
            task = "Win the ball, and allow no shot."
        return DrillCard(name=SCENARIO, title=scenario.title, brief=scenario.brief or f"{who} {task}")

    @property
    def opening_view_deg(self) -> float:
        upfield_deg = attack_deg(self.run.play.you.team)
        return wrap_deg(self.run.facing_deg - upfield_deg)

    @property
    def upfield_view_deg(self) -> float:
        return 0.0

    def inputs(
        self, controls: ControlsMessage, snapshot: Snapshot, effort_pct: int, turned_deg: float = 0
    ) -> EngineInput:
        inputs = self._match.inputs(controls, snapshot, effort_pct, turned_deg)
        if controls.look_deg is None and (self.until_whistle_s or 0) > FINDS_THE_BALL_S:
            return inputs._replace(
                gaze_deg=round(wrap_deg(self.run.facing_deg + GLANCE_DEG[controls.glance]))
            )
        return inputs

    def resistance_target(self, snapshot: Snapshot) -> ResistanceTarget:
        if self.is_live:
            return self._match.resistance_target(snapshot)
        if self.pedals_are_legs:  # as for any dead ball, which also ends an effort
            return self._match.resistance_target(snapshot._replace(phase=Phase.KICK_OFF))
        return RESTING

    def is_over(self, snapshot: Snapshot, events: list[Event]) -> bool:
        is_out_of_time = snapshot.clock_s >= 60 * MAX_MINUTES and not self.is_live
        return is_out_of_time or super().is_over(snapshot, events)


def _scenario_in(settings: SessionSettings) -> Scenario:
    if settings.scenario:
        return settings.scenario
    chosen = settings.settled()
    start = starting_point(
        chosen.format, chosen.formation, chosen.opponent_formation, chosen.position, chosen.team
    )
    return start.model_copy(update={"offside": settings.offside})
