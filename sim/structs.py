"""Turns annotated classes into flat C records that Python and compiled code share without copying."""

import ctypes
from functools import cache
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

T = TypeVar("T")


def record(fields: type[T]) -> type[T]:
    """A zeroed structure with the annotated fields. `Annotated[list[X], n]` is an array of n."""
    return cast(type[T], _c_type(cast(Any, fields)))


@cache
def _c_type(annotation: Any) -> Any:
    if get_origin(annotation) is Annotated:
        items, length = get_args(annotation)
        return _c_type(get_args(items)[0]) * length
    for python_type, c_type in ((bool, ctypes.c_bool), (int, ctypes.c_int64), (float, ctypes.c_double)):
        if issubclass(annotation, python_type):
            return c_type
    if issubclass(annotation, ctypes.Structure):
        return annotation
    fields = [(name, _c_type(kind)) for name, kind in annotation.__annotations__.items()]
    return type(annotation.__name__, (ctypes.Structure,), {"_fields_": fields})


def fill(target: BaseModel, profile: BaseModel) -> None:
    """Copies a profile into the record field declared with its model."""
    for name, value in profile:
        if isinstance(value, BaseModel):
            fill(getattr(target, name), value)
        else:
            setattr(target, name, value)


def as_array(value: Any) -> NDArray[np.void]:
    """The same memory as a one-element structured array, which is how compiled code takes it."""
    return np.frombuffer(value, dtype=_dtype(value.__class__))


@cache
def _dtype(structure: Any) -> np.dtype[np.void]:
    return cast("np.dtype[np.void]", np.dtype(structure))
