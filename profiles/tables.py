"""Loads the TOML tables that ship beside their models."""

import tomllib
from importlib.resources import files
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from profiles.errors import TableError

T = TypeVar("T")


class Profile(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


def load_table(name: str, shape: type[T]) -> T:
    path = files("profiles").joinpath(f"{name}.toml")
    try:
        return TypeAdapter(shape).validate_python(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except ValidationError as error:
        fault = error.errors()[0]
        raise TableError(f"{path}, at {'.'.join(map(str, fault['loc']))}: {fault['msg']}.") from None
    except ValueError as error:
        raise TableError(f"{path} is not TOML in UTF-8: {error}.") from None
