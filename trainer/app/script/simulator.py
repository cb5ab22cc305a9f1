"""Puts the bike fields of a script's line, or of the `simulator` topic, on a simulated bike."""

import logging

from pydantic import ValidationError

from devices.bike.interface import Bike
from devices.bike.simulated import Overrides, SimulatedBike
from trainer.bus.messages.simulator import SimulatorMessage
from trainer.station.validation import describe_validation_error

log = logging.getLogger(__name__)


def set_bike(bike: SimulatedBike, message: SimulatorMessage) -> None:
    given = message.model_fields_set.intersection(Overrides._fields)
    bike.override(bike.overrides._replace(**{name: getattr(message, name) for name in given}))


class SimulatorHandler:
    """A real bike is never touched. The topic has no reply, so the log says why, once for each cause."""

    def __init__(self, bike: Bike | None) -> None:
        self._bike = bike
        self._last_refusal: str | None = None

    def on_message(self, payload: bytes) -> None:
        if not isinstance(self._bike, SimulatedBike):
            self._refuse("The bike is not simulated: run with --simulate or --bike sim.")
            return
        try:
            set_bike(self._bike, SimulatorMessage.model_validate_json(payload))
        except ValidationError as error:
            self._refuse(describe_validation_error(error))

    def _refuse(self, reason: str) -> None:
        if reason != self._last_refusal:
            log.warning("Ignoring a `simulator` message. %s", reason)
        self._last_refusal = reason
