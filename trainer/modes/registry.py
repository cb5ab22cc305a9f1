"""The ways to play, by name. Nothing else knows which there are."""

from profiles.scenario import SCENARIO
from profiles.settings import SessionSettings
from trainer.drilling.discovery import defined_in
from trainer.drilling.drill import Drill
from trainer.errors import UserError
from trainer.modes import drills
from trainer.modes.football.drill_mode import DrillMode
from trainer.modes.football.exam.change import TEST
from trainer.modes.football.exam.mode import ExamMode
from trainer.modes.football.match import MatchMode
from trainer.modes.football.mode import FootballMode
from trainer.modes.football.outrider import OutriderMode
from trainer.modes.football.scenario.mode import ScenarioMode
from trainer.modes.football.situations.mode import SituationsMode
from trainer.modes.interface import Mode
from trainer.text import quoted

DRILLS: dict[str, type[DrillMode]] = {
    each.name: DrillMode.of(each) for each in defined_in(drills, Drill).values()
}
MODES: dict[str, type[Mode]] = {
    "match": MatchMode,
    "outrider": OutriderMode,
    TEST: ExamMode,
    "situations": SituationsMode,
    SCENARIO: ScenarioMode,
    **DRILLS,
}
MODE_ACTIONS = tuple(dict.fromkeys(sum((mode.actions for mode in MODES.values()), DrillMode.actions)))


def find_mode(name: str) -> type[Mode]:
    if name not in MODES:
        raise UserError(
            f"This version has no mode {quoted(name)}. Give one of {', '.join(MODES)}.", code="unknown_mode"
        )
    return MODES[name]


def football_mode(settings: SessionSettings) -> FootballMode:
    mode = find_mode(settings.mode)(settings)
    if not isinstance(mode, FootballMode):
        raise UserError(f"The mode {settings.mode} is not football.", code="unknown_mode")
    return mode
