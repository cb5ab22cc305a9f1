"""Controls that arrive on the `input` topic."""

import logging
import math
from collections import deque

from pydantic import ValidationError

from trainer.bus.messages import ControlsMessage
from trainer.station.validation import describe_validation_error

LAPSE_S = 0.5
MAX_WAITING_CHANGES = 8
BUTTONS = tuple(name for name, field in ControlsMessage.model_fields.items() if field.annotation is bool)

log = logging.getLogger(__name__)


class RemoteControls:
    """Sticks and look are the newest sent. Each change of the buttons gets a tick, so no tap is lost."""

    def __init__(self) -> None:
        self._newest = ControlsMessage()
        self._received_s = -math.inf
        self._changes: deque[dict[str, float]] = deque(maxlen=MAX_WAITING_CHANGES)
        self._warned = False

    def on_input(self, payload: bytes, now_s: float) -> None:
        try:
            controls = ControlsMessage.model_validate_json(payload)
        except ValidationError as error:
            if not self._warned:  # a sender repeats its mistake twenty times a second
                log.warning(
                    "Ignoring `input` messages that cannot be read. %s", describe_validation_error(error)
                )
            self._warned = True
            return
        if _buttons(controls) != _buttons(self._newest) or round(controls.turn) != round(self._newest.turn):
            self._changes.append(_buttons(controls) | {"turn": controls.turn})
        self._newest, self._received_s = controls, now_s

    def take(self, now_s: float) -> ControlsMessage | None:
        """This tick's controls, or None once they have lapsed."""
        if now_s - self._received_s > LAPSE_S:
            self._changes.clear()
            return None
        if self._changes:
            return self._newest.model_copy(update=self._changes.popleft())
        return self._newest


def _buttons(controls: ControlsMessage) -> dict[str, float]:
    return {name: getattr(controls, name) for name in BUTTONS}
