"""`input`, `command` and `reply`: telling the station what to do."""

from typing import Annotated

from pydantic import AwareDatetime, ConfigDict, Field

from trainer.bus.messages.base import Message, Payload, Side
from trainer.bus.messages.session import SessionChoices

Axis = Annotated[float, Field(ge=-1, le=1)]


class Stick(Payload):
    """Relative to the rider's view, which faces up the pitch until they turn it."""

    forward: Axis = 0
    left: Axis = 0


class ControlsMessage(Message):
    """The rider's controls, from any device. Over MQTT they lapse unless refreshed."""

    model_config = ConfigDict(extra="forbid", validate_by_name=True, serialize_by_alias=True)

    move: Stick = Stick()
    body: Stick = Stick()
    open_body: bool = Field(
        default=False, description="Turn side-on. Pressed as the ball comes, it turns you with it."
    )
    look_deg: float | None = Field(
        default=None,
        ge=-180,
        le=180,
        description="Head yaw, left of the frame's `view_deg`; null rests on the ball.",
    )
    glance: Side | None = Field(
        default=None, description="With no `look_deg`: look over that shoulder, as you face the ball."
    )
    turn: Axis = Field(default=0, description="Turns the view, in snaps or smoothly as the rider has chosen.")
    face_upfield: bool = Field(default=False, description="Turns the view back up the pitch.")
    sprint: bool = False
    pass_: bool = Field(default=False, alias="pass")
    loft: bool = False
    shoot: bool = False
    tackle: bool = False


class Command(Message, SessionChoices):
    model_config = ConfigDict(extra="forbid")

    id: Annotated[str, Field(min_length=1, max_length=64)] | int
    action: str = Field(
        max_length=40,
        description="`start`, `pause`, `resume`, `stop`, `skip`, `choose`, `save`, `sign_in`, `sign_out`, "
        "or a mode's own.",
    )
    pin: str | None = Field(default=None, max_length=64, repr=False, description="For `sign_in`.")
    name: str | None = Field(default=None, min_length=1, max_length=80, description="For `save`.")
    situation: int | None = Field(default=None, description="For `answer` in Situations: its number.")
    question: int | None = Field(default=None, description="For `answer`: its number.")
    choice: str | None = Field(default=None, max_length=20, description="For `answer`: the word.")
    if_free: bool = Field(default=False, description="For `start`: refuse it if the station is `occupied`.")
    expires_at: AwareDatetime | None = Field(default=None, description="It is refused if it arrives later.")


class Reply(Message):
    id: str | int | None = Field(description="The command's; null when it had none that could be read.")
    ok: bool
    error: str | None = None
    code: str | None = Field(default=None, description="Why it was refused, in a word for programs.")
    game: str | None = Field(default=None, description="After `save`, the saved game's id.")
