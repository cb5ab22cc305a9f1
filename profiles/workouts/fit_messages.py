"""The messages of a FIT file, as fitdecode gives them, checked for the types that the profile says."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import fitdecode  # type: ignore[import-untyped]

from profiles.workouts import limits
from profiles.workouts.builder import WorkoutError

_DAMAGED = "it is damaged, or is not a FIT file. Export or download it again."


@dataclass(frozen=True, slots=True)
class FitMessage:
    """Fields go by the profile's main names, such as `duration_value`, and are in the file's own units."""

    name: str
    fields: dict[str, Any]

    def number(self, name: str) -> int | None:
        value = self.fields[name].raw_value if name in self.fields else None
        if value is None or (isinstance(value, int) and value >= 0):
            return value
        raise WorkoutError(_DAMAGED)

    def choice(self, name: str) -> str | None:
        """The profile's word for it, or the number where the profile has none."""
        return None if self.number(name) is None else str(self.fields[name].value)

    def text(self, name: str) -> str:
        value = self.fields[name].value if name in self.fields else None
        return value if isinstance(value, str) else ""


def read_messages(content: bytes) -> Iterator[FitMessage]:
    fields = 0
    for frame in _frames(content):
        if isinstance(frame, fitdecode.FitDataMessage):
            fields += 1 + len(frame.fields)
            if fields > limits.MAX_FIT_FIELDS:
                raise WorkoutError(f"it has over {limits.MAX_FIT_FIELDS} fields. Check that it is a workout.")
            known = [each for each in frame.fields if each.field and each.field_def]
            yield FitMessage(
                frame.name,
                {(each.parent_field or each.field).name: each for each in known if not each.field_def.is_dev},
            )


def _frames(content: bytes) -> Iterator[object]:
    try:
        yield from fitdecode.FitReader(
            content,
            processor=None,
            check_crc=fitdecode.CrcCheck.RAISE,
            error_handling=fitdecode.ErrorHandling.IGNORE,  # of odd sizes, in fields that we may not need
        )
    except Exception:  # on bad bytes, fitdecode also raises AssertionError, TypeError and others
        raise WorkoutError(_DAMAGED) from None
