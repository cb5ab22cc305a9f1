"""What a session was played under. Ratings compare only where this, and the look source, are the same."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from trainer.modes.football.exam.change import TEST as TEST
from trainer.modes.programme_parts import MATCH as MATCH
from trainer.modes.programme_parts import OUTRIDER

ADAPTING = "adapting"
LONGEST_WORD = 40


class Conditions(NamedTuple):
    family: str  # `match` for Outrider too, and otherwise the mode
    level: str | None


def conditions_of(settings: Mapping[str, Any]) -> Conditions:
    return conditions(mode_of(settings), level_of(settings))


def conditions(mode: str | None, level: str | None) -> Conditions:
    return Conditions(MATCH if mode in (None, OUTRIDER) else mode, level)


def mode_of(settings: Mapping[str, Any]) -> str | None:
    return _word(settings.get("mode"))


def level_of(settings: Mapping[str, Any]) -> str | None:
    """The test is the same at every level, and a drill that adapts keeps to none."""
    mode = mode_of(settings)
    if mode == TEST:
        return None
    is_drill = mode not in (MATCH, OUTRIDER)
    return ADAPTING if is_drill and settings.get("adapt") else _word(settings.get("level"))


def _word(setting: object) -> str | None:
    """Stored settings are not checked against today's."""
    return setting[:LONGEST_WORD] if isinstance(setting, str) else None
