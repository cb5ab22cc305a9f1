"""Pairing a station's bike, sensors and remotes from afar, and mapping its buttons."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from trainer.bus.messages import Message, Payload
from trainer.bus.messages.buttons import ButtonAction, ButtonDevice, ButtonMap, ButtonName, RemotePress

PairingAction = Literal["scan", "pair", "forget", "map", "reset_map"]


class PairingCommand(Message):
    model_config = ConfigDict(extra="forbid")

    id: Annotated[str, Field(min_length=1, max_length=64)] | int
    action: PairingAction
    address: str | None = Field(
        default=None,
        max_length=300,
        description="For `pair` and `forget`: a listed or unconfirmed device's.",
    )
    device: ButtonDevice | None = Field(default=None, description="For `map`.")
    button: ButtonName | None = Field(default=None, description="For `map`: as in `buttons` of `pairing`.")
    does: ButtonAction | None = Field(default=None, description="For `map`. Null is nothing.")


class ListedDevice(Payload):
    name: str
    address: str
    heard: bool = Field(description="In the last scan. Only such a device can be paired.")
    signal: str = Field(description="In words, such as `-60 dBm strong` or `network`.")
    abilities: list[str]
    paired: Literal["bike", "sensor", "remote"] | None
    confirmed: bool = Field(description="Paired by a person. Only such a bike is written to.")


class UnconfirmedBike(Payload):
    name: str
    address: str


class PairingOutcome(Payload):
    id: str | int | None = Field(description="The command's; null when it had none that could be read.")
    ok: bool
    text: str = Field(description="A sentence for the rider: what was done, or why not.")


class Pairings(Message):
    unavailable: str | None = Field(default=None, description="Why this station pairs nothing, if so.")
    busy: PairingAction | None = None
    devices: list[ListedDevice] = Field(default=[], description="Those heard, then those only paired.")
    unconfirmed: UnconfirmedBike | None = Field(
        default=None, description="The bike that is only read. `pair` confirms it, even in a session."
    )
    buttons: ButtonMap = ButtonMap()
    usual_remote: dict[str, ButtonAction] = Field(default={}, description="What a remote does unless mapped.")
    pressed: RemotePress | None = Field(default=None, description="A remote's last press between sessions.")
    outcome: PairingOutcome | None = Field(default=None, description="Of the last command to be answered.")
