"""Reaching real devices from a command."""

from collections.abc import Iterator
from contextlib import contextmanager

from devices.bike.bluetooth.backend import Backend
from devices.bike.bluetooth.connection import BluetoothTransport
from devices.bike.direct_connect.connection import DirectConnectTransport
from devices.bike.direct_connect.discovery import TRAINERS
from devices.bike.search import Transports
from devices.bike.transport import LinkError
from devices.remote.network import REMOTES
from trainer.errors import UserError


def real_transports() -> Transports:
    return Transports(BluetoothTransport(Backend()), DirectConnectTransport([TRAINERS, REMOTES]))


@contextmanager
def link_errors_to_the_user() -> Iterator[None]:
    try:
        yield
    except LinkError as error:
        raise UserError(f"{error.problem}. {for_a_real_bike(error.fix)}.") from None


def for_a_real_bike(fix: str) -> str:
    """A station's way out of having no radio is of no use to someone who is pairing."""
    return fix.removesuffix(", or use --bike sim")
