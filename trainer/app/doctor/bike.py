"""The bike that the settings choose, and the Bluetooth that it may need."""

import asyncio

from bleak import BleakScanner

from devices.bike.bluetooth.faults import explained
from devices.bike.discovered import DiscoveredDevice, is_network_address
from devices.bike.transport import LinkError
from profiles.settings import DeviceChoice, Settings
from trainer.app.config import pairing
from trainer.app.config.device_selection import SelectedDevices, as_nearby, has_real_bike, wanted_devices
from trainer.app.daemon.device_factory import choose_bike
from trainer.app.doctor.result import CheckResult, CheckStatus, from_error
from trainer.errors import UserError

LIMIT_S = 8.0


def check_bike(settings: Settings) -> CheckResult:
    """Everything short of looking for it: the pairing file, a replay's log and the power scales."""
    try:
        choose_bike(settings)
    except UserError as error:
        return from_error(CheckStatus.FAILED, error)
    if not has_real_bike(settings):
        return CheckResult(CheckStatus.OK, f"The bike is {settings.bike}")
    paired = pairing.load(settings.data_dir, settings.station)
    bike, sensors = wanted_devices(settings, paired)
    extras = f", with {', '.join(map(_label, sensors))}" if sensors else ""
    if bike is None:
        return CheckResult(
            CheckStatus.OK, f"None is paired, so the only bike near is read until you confirm it{extras}"
        )
    if settings.bike == DeviceChoice.AUTO and paired.bike and not paired.bike.confirmed:
        return CheckResult(
            CheckStatus.WARNING,
            f"{as_nearby(paired.bike).name} is remembered but not confirmed, so it gets no resistance",
            f"If it is yours, confirm it on the page or run `trainer bike pair {paired.bike.address}`",
        )
    return CheckResult(CheckStatus.OK, f"The bike is {_label(bike)}{extras}")


async def check_bluetooth(settings: Settings) -> CheckResult:
    """By starting a scan, since the system lets anyone look at an adapter that they may not use."""
    if not _needs_bluetooth(settings):
        return CheckResult(CheckStatus.SKIPPED, "No device uses it")
    try:
        with explained("A Bluetooth scan would not start", "Run `sudo systemctl restart bluetooth`"):
            async with asyncio.timeout(LIMIT_S), BleakScanner():
                return CheckResult(CheckStatus.OK, "The adapter is on, and you may use it")
    except LinkError as error:
        return CheckResult(CheckStatus.FAILED, error.problem, error.fix)


def _needs_bluetooth(settings: Settings) -> bool:
    if not has_real_bike(settings):
        return False
    try:
        paired = pairing.load(settings.data_dir, settings.station)
    except UserError:
        paired = pairing.Pairing()  # The bike's own check reports it.
    bike, sensors = wanted_devices(settings, paired)
    addresses = [
        device.address if isinstance(device, DiscoveredDevice) else device for device in (bike, *sensors)
    ]
    return not all(address and is_network_address(address) for address in addresses)


def _label(device: SelectedDevices) -> str:
    return f"{device.name} (paired)" if isinstance(device, DiscoveredDevice) else device
