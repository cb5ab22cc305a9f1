"""Parts of a scene that stay the same for many ticks.

Each travels as a string of its own JSON. The renderer knows a string that it has seen, and so gets the same
object back without parsing it or comparing it field by field.
"""

from functools import cache, lru_cache
from typing import Annotated, Any, TypeVar

from pydantic import GetCoreSchemaHandler, GetPydanticSchema, TypeAdapter
from pydantic_core import core_schema

Kind = TypeVar("Kind")

_adapter = cache(TypeAdapter)


@lru_cache(16)
def _read(kind: Any, text: str) -> Any:
    return _adapter(kind).validate_json(text)


def _schema(kind: Any, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
    adapter = _adapter(kind)
    return core_schema.no_info_before_validator_function(
        lambda given: _read(kind, given) if isinstance(given, str) else given,
        handler(kind),
        serialization=core_schema.plain_serializer_function_ser_schema(adapter.dump_json, when_used="json"),
    )


Cached = Annotated[Kind, GetPydanticSchema(_schema)]
