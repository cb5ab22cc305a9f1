"""Which of the messages that arrive are handed on."""

import logging
from datetime import datetime
from typing import Any

from pydantic import AwareDatetime, BaseModel, ValidationError

from trainer.bus.command_id import command_id_in
from trainer.bus.messages import Reply
from trainer.bus.topics import COMMAND, Topic

log = logging.getLogger(__name__)


class InboundFilter:
    def __init__(self) -> None:
        self._warned_oversized: set[str] = set()

    def admits(self, topic: Topic[Any], payload: bytes, retained: bool) -> bool:
        if retained and not topic.retain:
            return False  # a request left retained would run again on every connect
        if len(payload) <= topic.max_bytes:
            return True
        if topic.name not in self._warned_oversized:
            self._warned_oversized.add(topic.name)
            log.warning("Ignoring `%s` messages of more than %d bytes.", topic.name, topic.max_bytes)
        return False


class _Expiring(BaseModel):
    expires_at: AwareDatetime


def refusal_of_command(payload: bytes, now: datetime) -> Reply | None:
    def refusal(code: str, error: str) -> Reply:
        return Reply(id=command_id_in(payload), ok=False, error=error, code=code)

    if len(payload) > COMMAND.max_bytes:
        return refusal("invalid", f"The command has {len(payload)} bytes. Send at most {COMMAND.max_bytes}.")
    try:
        late_s = (now - _Expiring.model_validate_json(payload).expires_at).total_seconds()
    except ValidationError:
        return None  # it has no expiry, or a fault that the station will name
    if late_s < 0:
        return None
    return refusal(
        "expired", f"The command expired {late_s:.0f} s ago by the station's clock. Send a new one."
    )
