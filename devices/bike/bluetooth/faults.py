"""What bleak, BlueZ and D-Bus raise, as a cause and a fix that a rider can act on."""

import asyncio
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from bleak.exc import BleakBluetoothNotAvailableError, BleakDBusError, BleakGATTProtocolError
from bleak.exc import BleakBluetoothNotAvailableReason as Reason

from devices.bike.discovered import one_line
from devices.bike.transport import LinkError

Fault = tuple[str, str]

ON_LINUX = sys.platform == "linux"

NO_SYSTEM_BUS = (
    "Bluetooth cannot be reached: there is no system D-Bus",
    "Run `sudo systemctl start dbus bluetooth` (in a container, mount /run/dbus), or use --bike sim",
)
NO_SERVICE = (
    "The Bluetooth service is not running",
    "Install BlueZ and run `sudo systemctl start bluetooth`",
)
NO_ADAPTER = (
    "No Bluetooth Low Energy adapter was found",
    "Plug in a Bluetooth 4.0+ adapter, or use --bike sim",
)
ADAPTER_OFF = (
    "The Bluetooth adapter is switched off",
    "Switch Bluetooth on, or run `rfkill unblock bluetooth && bluetoothctl power on`"
    if ON_LINUX
    else "Switch Bluetooth on in the computer's settings",
)
DENIED = (
    "Permission to use Bluetooth was denied",
    "Run `sudo usermod -aG bluetooth $USER` and log in again, or allow Bluetooth in the privacy settings"
    if ON_LINUX
    else "In the computer's privacy settings, let the terminal use Bluetooth",
)
BUSY = (
    "The Bluetooth adapter is busy with another scan or connection",
    "Close other Bluetooth apps; if it lasts, run `bluetoothctl power off && bluetoothctl power on`",
)

BY_REASON = {
    Reason.NO_BLUETOOTH: NO_ADAPTER,
    Reason.NO_BLE_CENTRAL_ROLE: NO_ADAPTER,
    Reason.POWERED_OFF: ADAPTER_OFF,
    Reason.DENIED_BY_USER: DENIED,
    Reason.DENIED_BY_SYSTEM: DENIED,
    Reason.DENIED_BY_UNKNOWN: DENIED,
}
BY_DBUS_ERROR = {
    "org.freedesktop.DBus.Error.ServiceUnknown": NO_SERVICE,
    "org.freedesktop.DBus.Error.NameHasNoOwner": NO_SERVICE,
    "org.freedesktop.systemd1.NoSuchUnit": NO_SERVICE,
    "org.freedesktop.systemd1.UnitMasked": NO_SERVICE,
    "org.freedesktop.DBus.Error.AccessDenied": DENIED,
    "org.bluez.Error.NotReady": ADAPTER_OFF,
    "org.bluez.Error.InProgress": BUSY,
}

log = logging.getLogger(__name__)


@contextmanager
def explained(problem: str, fix: str) -> Iterator[None]:
    """Turn any failure into a LinkError: a known fault, or else `problem` and `fix`."""
    try:
        yield
    except LinkError:
        raise
    except asyncio.CancelledError as error:
        if (task := asyncio.current_task()) and task.cancelling():
            raise
        # Nobody cancelled us: this is how bleak reports a call that Windows itself gave up.
        raise LinkError(f"{problem} (cancelled by the system)", fix) from error
    except Exception as error:  # Not only BleakError: OSError, EOFError and assertions come through too.
        log.debug(problem, exc_info=True)
        detail = (
            "timed out" if isinstance(error, TimeoutError) else one_line(str(error)) or type(error).__name__
        )
        att_code = None
        if isinstance(error, BleakGATTProtocolError):
            att_code = int(error.code)
            detail = f"ATT error {att_code:#04x}"
        problem, fix = _known_fault(error) or (f"{problem} ({detail})", fix)
        raise LinkError(problem, fix, att_code=att_code) from error


def _known_fault(error: Exception) -> Fault | None:
    match error:
        case BleakBluetoothNotAvailableError():
            return BY_REASON.get(error.reason)
        case BleakDBusError():
            return BY_DBUS_ERROR.get(error.dbus_error)
        case FileNotFoundError() | ConnectionRefusedError() if ON_LINUX:
            return NO_SYSTEM_BUS
        case PermissionError():
            return DENIED
    return None
