"""The ways to play, by name. Nothing else knows which there are."""

from collections.abc import Callable

from profiles.settings import SessionSettings
from trainer.errors import UserError
from trainer.modes.interface import Mode
from trainer.modes.match import Match
from trainer.modes.outrider import Outrider
from trainer.words import quoted

MODES: dict[str, Callable[[SessionSettings], Mode]] = {"match": Match, "outrider": Outrider}


def find_mode(name: str) -> Callable[[SessionSettings], Mode]:
    if name not in MODES:
        raise UserError(f"This version has no mode {quoted(name)}. Give {' or '.join(MODES)}.")
    return MODES[name]
