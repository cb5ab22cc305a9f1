"""The doctor's checks of a running station, worded for someone who has no terminal."""

import asyncio
from contextlib import nullcontext

from devices.bike.bluetooth import faults
from devices.bike.interface import Bike
from devices.status import DeviceState
from profiles.settings import Settings
from trainer.app.bike_setup.radio import for_a_real_bike
from trainer.app.daemon.swappable_bike import SwappableBike
from trainer.app.doctor.bike import check_bluetooth
from trainer.app.doctor.folder import check_folder
from trainer.app.doctor.result import CheckResult, CheckStatus
from trainer.web.routes.desktop import Finding

_RESTART = "Switch it on in this computer's settings. If it is on already, restart the computer."
_BLUETOOTH = {
    faults.ADAPTER_OFF[0]: ("Bluetooth is switched off.", "Switch it on in this computer's settings."),
    faults.NO_ADAPTER[0]: (
        "This computer has no Bluetooth that a bike can use.",
        "Plug in a USB Bluetooth adapter, version 4.0 or later. A trainer on your network needs none.",
    ),
    faults.DENIED[0]: (
        "The trainer is not allowed to use Bluetooth.",
        "Allow it in this computer's privacy settings, or ask whoever looks after the computer.",
    ),
    faults.BUSY[0]: ("Bluetooth is busy.", "Close any other app that uses your bike."),
}
_NO_BLUETOOTH = ("Bluetooth is not working.", _RESTART)
_FOLDER = {
    CheckStatus.OK: ("There is room to keep your rides.", None),
    CheckStatus.WARNING: ("This computer's disk is nearly full.", "Free some space, or rides may be lost."),
    CheckStatus.FAILED: (
        "Your rides cannot be kept on this computer.",
        "Its disk is full, or the trainer may not write in its folder. You can still ride as a guest.",
    ),
}


async def findings(settings: Settings, bike: Bike | None, *, is_under_way: bool) -> list[Finding]:
    """The ports and the broker need no check, since the page has come. The headset has its own status."""
    folder = await asyncio.to_thread(check_folder, settings.data_dir)
    found = [_finding(folder, *_FOLDER[folder.verdict])]
    if bike is None or is_under_way or bike.status.state is DeviceState.CONNECTED:
        return found
    async with bike.released() if isinstance(bike, SwappableBike) else nullcontext():  # one scan at a time
        radio = await check_bluetooth(settings)
    if radio.verdict is CheckStatus.OK:
        found.insert(0, _finding(radio, "Bluetooth is on.", None))
    elif radio.verdict is CheckStatus.FAILED:
        found.insert(0, _finding(radio, *_BLUETOOTH.get(radio.detail, _NO_BLUETOOTH)))
    return found


def _finding(result: CheckResult, text: str, fix: str | None) -> Finding:
    is_ok = result.verdict is CheckStatus.OK
    said = (f"{part.rstrip('.')}." for part in (result.detail, for_a_real_bike(result.fix or "")) if part)
    return Finding(ok=is_ok, text=text, fix=fix, detail=None if is_ok else " ".join(said))
