"""As much of a faulty command as it takes to answer it."""

from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

MAX_READ_BYTES = 65536


class _Addressed(BaseModel):
    id: Annotated[str, Field(max_length=64)] | int


def command_id_in(payload: bytes) -> str | int | None:
    try:
        return _Addressed.model_validate_json(payload[:MAX_READ_BYTES]).id
    except ValidationError:
        return None
