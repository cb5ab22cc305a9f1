"""What the daemon and its own headset process send each other down their two pipes."""

import pickle
from dataclasses import dataclass
from typing import IO, cast

from devices.headset.interface import Buzz, HeadsetState
from devices.status import DeviceStatus


@dataclass(frozen=True, slots=True)
class Recentre:
    """Take forward from the next frame."""


Command = Buzz | Recentre | bytes  # bytes are a scene


@dataclass(frozen=True, slots=True)
class Report:
    """Sent on every pass of the child's loop, so it is also the sign of life."""

    status: DeviceStatus
    state: HeadsetState | None = None


def write(pipe: IO[bytes], message: Command | Report) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def read_report(pipe: IO[bytes]) -> Report:
    """Raises EOFError once the child has gone."""
    return cast(Report, _read(pipe))


def read_command(pipe: IO[bytes]) -> Command:
    """Raises EOFError once the daemon has gone."""
    return cast(Command, _read(pipe))


def _read(pipe: IO[bytes]) -> object:
    try:
        return pickle.load(pipe)
    except pickle.UnpicklingError as error:  # the writer died in the middle of a message
        raise EOFError from error
