"""Loads the TOML tables that ship beside their models."""

import tomllib
from importlib.resources import files
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, TypeAdapter

T = TypeVar("T")


class Profile(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


def load_table(name: str, shape: type[T]) -> T:
    text = files("profiles").joinpath(f"{name}.toml").read_text(encoding="utf-8-sig")
    return TypeAdapter(shape).validate_python(tomllib.loads(text))
