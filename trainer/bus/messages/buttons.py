"""What a person has made their keys, gamepad and handlebar remote do."""

from typing import Annotated, Literal

from pydantic import Field

from trainer.bus.messages.base import Payload

MAX_MAPPED = 100

ButtonDevice = Literal["keyboard", "gamepad", "remote"]
ButtonAction = Literal[
    "glance_or_answer_left",
    "glance_or_answer_right",
    "pass",
    "open_body",
    "pause",
    "shoot",
    "loft",
    "tackle",
    "sprint",
    "up",
    "down",
    "left",
    "right",
    "glance_left",
    "glance_right",
    "turn_left",
    "turn_right",
    "face_upfield",
]
ButtonName = Annotated[str, Field(pattern=r"^[!-~]{1,40}$")]
Bindings = Annotated[dict[ButtonName, ButtonAction | None], Field(max_length=MAX_MAPPED)]


class ButtonMap(Payload):
    """Only what differs from the usual. Null is a button that does nothing."""

    keyboard: Bindings = Field(default={}, description="By the browser's `code` for the key, such as `KeyQ`.")
    gamepad: Bindings = Field(
        default={}, description="By number in the standard layout; otherwise `raw3`, `axis0+` or `axis0-`."
    )
    remote: Bindings = Field(default={}, description="By name, such as `shift_up`, or by id, such as `0x50`.")


class RemotePress(Payload):
    number: int = Field(description="One more for each press.")
    button: str
