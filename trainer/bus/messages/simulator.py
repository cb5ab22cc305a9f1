"""`simulator`: riding a simulated bike from outside."""

from typing import Annotated, Any

from pydantic import ConfigDict, Field, SerializerFunctionWrapHandler, model_serializer

from trainer.bus.messages.base import Message

MAX_POWER_W = 3000
MAX_CADENCE_RPM = 250


class SimulatorMessage(Message):
    """Each field holds until it is changed. Null gives it back to the bot."""

    model_config = ConfigDict(extra="forbid")

    power_w: Annotated[float, Field(ge=0, le=MAX_POWER_W, strict=True)] | None = Field(
        default=None, description="It is reported as given, whatever load the bike is set to."
    )
    cadence_rpm: Annotated[float, Field(ge=0, le=MAX_CADENCE_RPM, strict=True)] | None = None
    heart_rate_bpm: Annotated[float, Field(ge=0, le=250, strict=True)] | None = Field(
        default=None, description="Below 20 is no strap."
    )
    bike_connected: Annotated[bool, Field(strict=True)] | None = Field(
        default=None, description="False switches the bike off, and true switches it on again."
    )

    @model_serializer(mode="wrap")
    def _only_what_was_given(self, serialize: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """A field that was left out must not be passed on as null."""
        return {name: value for name, value in serialize(self).items() if name in self.model_fields_set}
