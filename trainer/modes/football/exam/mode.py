"""The test: a light load, no cues, no feedback, and nothing to do but look and answer."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from profiles.match import HumanSetup
from profiles.names import CueName, LevelName
from profiles.reading import READING
from profiles.settings import NO_WORKOUT, SessionSettings
from sim.codes import TICKS_PER_S
from sim.inputs import EngineInput
from sim.view import Event, Snapshot
from trainer.bus.messages import ControlsMessage, PastSession, Ratings
from trainer.bus.messages.hud import ActivityHud, Notice
from trainer.coach.picture import FACTS, Fact
from trainer.drilling.difficulty import hardness_of
from trainer.drilling.stage import Stage
from trainer.modes.football.controls import to_engine_input
from trainer.modes.football.exam.change import result_line
from trainer.modes.football.exam.scene import Scene
from trainer.modes.football.mode import FIXED_SET_UP
from trainer.modes.football.reading.examiner import Examiner, is_arriving
from trainer.modes.football.reps_mode import RepsMode
from trainer.modes.interface import ResistanceTarget

if TYPE_CHECKING:
    from sim.game import Game
    from trainer.drilling.run import Run

RULES = READING.test
FIRST_WAIT_TICKS, WAIT_TICKS = 6 * TICKS_PER_S, TICKS_PER_S // 2
LONGEST_SCENE_S = 20  # with every question left to run out


class SceneExaminer:
    """It asks all that is clear. A shoulder comes after the man on, which it would give away."""

    shows_answers = False
    may_ask_a_side = True
    fewest = RULES.fewest
    design_effect = RULES.design_effect

    def __init__(self, run: "Run") -> None:
        self._run = run
        self._asked_in = 0

    def facts(self, snapshot: Snapshot, view_deg: float | None) -> Sequence[Fact]:
        assert snapshot.human is not None
        you = snapshot.players[snapshot.human]
        if self._asked_in == self._run.lay_outs or not is_arriving(snapshot, you):
            return ()
        self._asked_in = self._run.lay_outs
        return [fact for read in FACTS.values() if (fact := read(snapshot, you)).is_clear]

    def is_due(self, tick: int) -> bool:
        return True


class ExamMode(RepsMode):
    actions = ("answer",)
    is_silent = True  # so that a score does not depend on the loudspeakers
    forced_settings: ClassVar = {
        **FIXED_SET_UP,
        "level": LevelName.AMATEUR,
        "cues": CueName.OFF,
        "questions": True,
        "workout": NO_WORKOUT,
    }

    run: "Run"

    def __init__(self, settings: SessionSettings) -> None:
        super().__init__(settings)
        self._ridden_ticks = 0  # the game's own stand still in a question

    def set_up(self, seed: int) -> "Run":
        from trainer.drilling.run import Run  # numba: too slow to load just to check a mode's name

        self.run = Run(
            Scene,
            seed,
            hardness_of(LevelName.AMATEUR),
            HumanSetup(),
            wait_ticks=lambda scenes: WAIT_TICKS if scenes else FIRST_WAIT_TICKS,
        )
        return self.run

    def examiner(self, game: "Game") -> Examiner:
        return SceneExaminer(self.run)

    def inputs(
        self, controls: ControlsMessage, snapshot: Snapshot, effort_pct: int, turned_deg: float = 0
    ) -> EngineInput:
        return EngineInput(gaze_deg=to_engine_input(controls, snapshot, effort_pct, turned_deg).gaze_deg)

    def resistance_target(self, snapshot: Snapshot) -> ResistanceTarget:
        self._ridden_ticks += 1
        return ResistanceTarget(RULES.load)

    def is_over(self, snapshot: Snapshot, events: list[Event]) -> bool:
        is_out_of_time = self._ridden_ticks / TICKS_PER_S > 60 * RULES.minutes - LONGEST_SCENE_S
        return self.run.stage is Stage.JUDGED and (len(self.run.reps) >= RULES.scenes or is_out_of_time)

    def hud(self, of_a_match: ActivityHud) -> ActivityHud:
        scene = len(self.run.reps) + (self.run.stage is not Stage.JUDGED)
        is_first_wait = self.run.stage is Stage.WAITING and not self.run.reps
        return ActivityHud(
            notice=Notice(text=Scene.brief if is_first_wait else f"Scene {scene} of {RULES.scenes}")
        )

    def tip(self) -> str:
        return "The test rates no habits. Play a match for those."

    def reading_tip(self, ratings: Ratings, past: Sequence[PastSession]) -> str:
        return result_line(ratings, past)

    def closing(self) -> str:
        return f"{len(self.run.reps)} scenes."
