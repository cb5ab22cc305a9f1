"""Reaching real devices from a command."""

from collections.abc import Iterator
from contextlib import contextmanager

from devices.bike.bluetooth.backend import Backend
from devices.bike.bluetooth.connection import BluetoothTransport
from devices.bike.direct_connect.connection import DirectConnectTransport
from devices.bike.search import Transports
from devices.bike.transport import LinkError
from trainer.errors import UserError


def real_transports() -> Transports:
    return Transports(BluetoothTransport(Backend()), DirectConnectTransport())


@contextmanager
def link_errors_to_the_user() -> Iterator[None]:
    try:
        yield
    except LinkError as error:
        # A station's way out of having no radio is of no use to these commands.
        fix = error.fix.removesuffix(", or use --bike sim")
        raise UserError(f"{error.problem}. {fix}.") from None
