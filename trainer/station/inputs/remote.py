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
    """Sticks and look are the newest sent. Each change of the buttons gets a tick, so no tap is lost.

    Nor is a flick of the move stick, or a glance, that is over before a tick has seen it.
    """

    def __init__(self) -> None:
        self._newest = ControlsMessage()
        self._received_s = -math.inf
        self._changes: deque[dict[str, object]] = deque(maxlen=MAX_WAITING_CHANGES)
        self._is_taken = True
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
        if not self._is_taken and _pushes(self._newest) - _pushes(controls):
            self._keep_pushes()
        if _buttons(controls) != _buttons(self._newest) or round(controls.turn) != round(self._newest.turn):
            self._changes.append(_buttons(controls) | {"turn": controls.turn})
        self._newest, self._received_s, self._is_taken = controls, now_s, False

    def take(self, now_s: float) -> ControlsMessage | None:
        """This tick's controls, or None once they have lapsed."""
        self._is_taken = True
        if now_s - self._received_s > LAPSE_S:
            self._changes.clear()
            return None
        if self._changes:
            return self._newest.model_copy(update=self._changes.popleft())
        return self._newest

    def _keep_pushes(self) -> None:
        """With the buttons that came with them, since a pass goes where the stick was as it was pressed."""
        newest = self._newest
        if not self._changes or "move" in self._changes[-1]:
            self._changes.append(_buttons(newest) | {"turn": newest.turn})
        self._changes[-1] |= {"move": newest.move, "glance": newest.glance}


def _pushes(controls: ControlsMessage) -> set[object]:
    return {push for push in (round(controls.move.left), controls.glance) if push}


def _buttons(controls: ControlsMessage) -> dict[str, object]:
    return {name: getattr(controls, name) for name in BUTTONS}
