"""Which device to connect to. Of several that would do, none."""

import re
from collections.abc import Callable
from contextlib import aclosing
from dataclasses import dataclass

from devices.bike.discovered import DiscoveredDevice, folded, is_network_address, shown_name
from devices.bike.scan import Scan, looks_in
from devices.bike.transport import LinkError, Transport
from devices.status import DeviceState

SCAN_S = 5.0
COMPARE_S = 2.0  # Long enough for every bike in range to announce itself.
FAINT_DBM = -85  # A bike heard below this is more likely behind a wall than under the rider.
MAX_NAMES_SHOWN = 4
# macOS hides addresses behind UUIDs.
BLUETOOTH_ADDRESS = re.compile(r"([0-9a-f]{2}:){5}[0-9a-f]{2}|[0-9a-f]{8}(:[0-9a-f]{4}){3}:[0-9a-f]{12}")

WAKE_FIX = "Switch it on, pedal to wake it, and close any other app that is connected to it"
PAIR_FIX = "Pair yours on the page or with `trainer bike pair`, or give --bike its name or address"


@dataclass(frozen=True, slots=True)
class Transports:
    bluetooth: Transport
    network: Transport | None = None

    def to(self, device: DiscoveredDevice) -> Transport:
        return self.network if self.network and device.on_network else self.bluetooth

    @property
    def all(self) -> list[Transport]:
        return [self.bluetooth, self.network] if self.network else [self.bluetooth]


class Search:
    """`wanted` is a known device, a name or an address. With None it is the only bike that is near."""

    def __init__(self, wanted: DiscoveredDevice | str | None, transports: Transports, role: str) -> None:
        if isinstance(wanted, str) and _is_address(wanted):
            wanted = DiscoveredDevice(shown_name(None, wanted.strip()), wanted.strip())
        self.known = wanted if isinstance(wanted, DiscoveredDevice) else None
        self._name = wanted if isinstance(wanted, str) else None
        self._transports = transports
        self._role = role
        self._candidates: dict[str, DiscoveredDevice] = {}
        self._no_bikes: set[str] = set()

    def keep(self, device: DiscoveredDevice) -> None:
        """From now on take only this one, so that a drop never lands the rider on a neighbour's."""
        self.known = device

    def pass_over(self, device: DiscoveredDevice) -> None:
        """It advertised what a bike does, but is some other machine."""
        self._no_bikes.add(device.address)

    def names(self, device: DiscoveredDevice) -> bool:
        """Whether the rider chose this very device."""
        known = self.known
        if known is None:
            return self._name is not None and device.answers_to(self._name)
        if known.on_network and device.on_network and _is_named(known) and _is_named(device):
            return device.name == known.name  # A router may hand its address to another.
        return device.is_at(known.address) or known.is_at(device.address)

    async def find(self, is_taken: Callable[[DiscoveredDevice], bool]) -> DiscoveredDevice:
        """Raises LinkError. Devices that are taken do not count as candidates."""
        if self.known is None:
            return await self._choose(is_taken)
        if self.known.on_network:
            return await self._locate(self.known)
        survey = Scan([self._transports.bluetooth])
        heard = await listen(survey, self.names, SCAN_S, 0)
        if device := next(filter(self.names, heard), None):
            return device
        raise survey.fault or self._not_found(heard)

    async def _locate(self, known: DiscoveredDevice) -> DiscoveredDevice:
        """Where mDNS says that it is now, or else where it was."""
        if not _is_named(known):
            return known
        heard = await listen(Scan([self._transports.to(known)]), self.names, COMPARE_S, 0)
        if device := next(filter(self.names, heard), None):
            return device
        if any(other.is_at(known.address) for other in heard):
            raise self._not_found(heard)
        return known

    async def _choose(self, is_taken: Callable[[DiscoveredDevice], bool]) -> DiscoveredDevice:
        def fits(device: DiscoveredDevice) -> bool:
            if self._name is not None:
                return self.names(device)
            return device.is_bike and device.address not in self._no_bikes and not is_taken(device)

        survey = Scan(self._transports.all)
        heard = await listen(survey, fits, SCAN_S, COMPARE_S)
        here = list(filter(fits, heard))
        # Rivals count for the whole run: when one of two goes to sleep, the other is not thereby ours.
        rivals = [
            earlier
            for earlier in self._candidates.values()
            if fits(earlier) and not any(_is_same(earlier, device) for device in here)
        ]
        self._candidates = {device.address: device for device in [*here, *rivals][:MAX_NAMES_SHOWN]}
        if len(self._candidates) > 1:
            kind = f'devices called "{shown_name(self._name, "")}"' if self._name else "bikes"
            problem = f"Several {kind} are near: {_listed([*here, *rivals])}"
            raise LinkError(problem, PAIR_FIX, DeviceState.SEARCHING)
        if not here:
            raise survey.fault or self._not_found(heard)
        if self._name is None and (here[0].signal_dbm or 0) < FAINT_DBM:
            problem = f"The only bike, {here[0].name}, is so faint that it may be a neighbour's"
            raise LinkError(problem, PAIR_FIX, DeviceState.SEARCHING)
        return here[0]

    def _not_found(self, heard: list[DiscoveredDevice]) -> LinkError:
        wanted = self.known.name if self.known else shown_name(self._name, "")
        problem = f'The {self._role} "{wanted}" was not found' if wanted else "No bike was found"
        fix = WAKE_FIX
        measuring = [d for d in heard if d.abilities and not d.is_remote]
        alike = [d for d in measuring if d.is_bike == (self._role == "bike")]
        if others := [device for device in alike if device.address not in self._no_bikes]:
            fix += f", or choose one in range with `trainer bike pair`: {_listed(others)}"
        return LinkError(problem, fix, DeviceState.SEARCHING)


async def listen(
    survey: Scan, fits: Callable[[DiscoveredDevice], bool], at_most_s: float, then_s: float
) -> list[DiscoveredDevice]:
    """Listen until a device fits, and for `then_s` more."""
    heard: list[DiscoveredDevice] = []
    looks_left, found = looks_in(at_most_s), False
    async with aclosing(survey.looks()) as looks:
        async for heard in looks:
            if not found and any(map(fits, heard)):
                looks_left, found = looks_in(then_s), True
            elif survey.fault:
                looks_left = min(looks_left, looks_in(COMPARE_S))  # The rider should hear of it soon.
            if looks_left == 0:
                return heard
            looks_left -= 1
    return []


def _is_address(text: str) -> bool:
    return is_network_address(text) or bool(BLUETOOTH_ADDRESS.fullmatch(folded(text)))


def _is_named(device: DiscoveredDevice) -> bool:
    return not is_network_address(device.name)


def _is_same(one: DiscoveredDevice, other: DiscoveredDevice) -> bool:
    if one.is_at(other.address) or other.is_at(one.address):
        return True
    return (one.on_network or other.on_network) and one.is_namesake_of(other)


def _listed(devices: list[DiscoveredDevice]) -> str:
    """In a steady order, so that the message does not change with the signal."""
    names = [device.name for device in devices]
    labels = sorted(d.name if names.count(d.name) == 1 else f"{d.name} ({d.address})" for d in devices)
    return ", ".join(labels[:MAX_NAMES_SHOWN]) + (" and more" if len(labels) > MAX_NAMES_SHOWN else "")
