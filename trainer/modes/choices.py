"""What a person's choices ask to be played."""

from profiles.formations import format_with, objection_to_formation
from profiles.names import FormatName
from profiles.settings import NO_PROGRAMME, SessionSettings
from trainer.bus.messages import SessionChoices
from trainer.errors import UserError
from trainer.modes.programme_parts import MATCH, OUTRIDER
from trainer.modes.registry import find_mode

OF_THE_RIDE = {"programme", "workout", "scenario", "minutes", "intensity"}


def programme_in(choices: SessionChoices, station: SessionSettings) -> str | None:
    """A start that names a mode and no programme means that mode, whatever the station was run with."""
    name = (choices.programme or (NO_PROGRAMME if choices.mode else station.programme)).strip().lower()
    return None if name == NO_PROGRAMME else name


def leaves_the_ride_open(choices: SessionChoices, station: SessionSettings) -> bool:
    """Whether a rider's ride of the day may be what is played. A station's usual game gives way to it."""
    is_chosen = choices.model_dump(include={"mode", *OF_THE_RIDE}, exclude_none=True)
    return not (is_chosen or OF_THE_RIDE & station.model_fields_set) and station.mode in (MATCH, OUTRIDER)


def check_formation(formation: str, game_format: FormatName, mode: str) -> None:
    """A mode with a set-up of its own ignores the formation, so there any format's will do."""
    if "formation" in find_mode(mode).forced_settings and format_with(formation):
        return
    if objection := objection_to_formation(game_format, formation):
        raise UserError(f"{objection}.", code="invalid")
