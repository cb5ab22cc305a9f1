"""What passes between a station and whoever keeps the riders. No display may read these topics."""

from pydantic import Field, JsonValue

from trainer.bus.messages import Message


class SignedIn(Message):
    rider: str | None = Field(default=None, description="Who is signed in. Null is nobody, or a guest.")
    turn: str = Field(description="Random, and changed whenever the station passes to someone else.")
    command: str | int | None = Field(default=None, description="The id of the command that took the seat.")


class RecordsRequest(Message):
    id: str = Field(min_length=1, max_length=64)
    kind: str = Field(max_length=40, description="Such as `admit`, `sessions` or `hand_over`.")
    body: dict[str, JsonValue] = Field(default={}, repr=False, description="It may hold a PIN.")


class RecordsResponse(Message):
    id: str = Field(description="The ask's.")
    error: str | None = None
    may_retry: bool = Field(default=False, description="The error is the store's, and may pass.")
    code: str | None = Field(default=None, description="Names the error, such as `rider_locked`.")
    body: dict[str, JsonValue] = Field(default={}, repr=False)
