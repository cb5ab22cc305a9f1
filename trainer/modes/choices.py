"""What a person's choices ask to be played."""

from profiles.settings import NO_PROGRAMME, SessionSettings
from trainer.bus.messages import SessionChoices


def programme_in(choices: SessionChoices, station: SessionSettings) -> str | None:
    """A start that names a mode and no programme means that mode, whatever the station was run with."""
    name = (choices.programme or (NO_PROGRAMME if choices.mode else station.programme)).strip().lower()
    return None if name == NO_PROGRAMME else name
