"""A device that was heard, before any connection to it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from devices.bike import uuids

NETWORK_PREFIX = "tcp://"
MAX_NAME_LETTERS = 80


class Ability(StrEnum):
    FTMS = "ftms"
    FE_C = "fe-c"
    WAHOO = "wahoo"  # Its own control, which is never advertised
    POWER = "power"
    SPEED_CADENCE = "speed-cadence"
    HEART_RATE = "heart-rate"
    REMOTE = "remote"  # Buttons for the handlebars


ABILITY_BY_SERVICE = {
    uuids.FITNESS_MACHINE_SERVICE: Ability.FTMS,
    uuids.FE_C_SERVICE: Ability.FE_C,
    uuids.CYCLING_POWER_SERVICE: Ability.POWER,
    uuids.SPEED_CADENCE_SERVICE: Ability.SPEED_CADENCE,
    uuids.HEART_RATE_SERVICE: Ability.HEART_RATE,
    uuids.REMOTE_SERVICE: Ability.REMOTE,
}
BIKE_ABILITIES = frozenset({Ability.FTMS, Ability.FE_C, Ability.POWER})


@dataclass(frozen=True, slots=True)
class DiscoveredDevice:
    name: str  # Safe to show. The address, if the device has no name.
    address: str  # Bluetooth, or tcp://HOST:PORT
    signal_dbm: int | None = None  # None on a network, and for a device that this computer already holds
    abilities: frozenset[Ability] = frozenset()  # Only what it advertises, which may be nothing.
    other_address: str | None = None  # On the network: a trainer's Bluetooth address, or a remote's id

    @property
    def is_bike(self) -> bool:
        return bool(self.abilities & BIKE_ABILITIES)

    @property
    def is_remote(self) -> bool:
        return self.abilities == {Ability.REMOTE}

    @property
    def on_network(self) -> bool:
        return is_network_address(self.address)

    @property
    def is_held(self) -> bool:
        """This computer was connected to it already, for another program or for one that was killed."""
        return self.signal_dbm is None and not self.on_network

    def is_at(self, address: str) -> bool:
        return folded(address) in (folded(self.address), folded(self.other_address or self.address))

    def is_namesake_of(self, other: "DiscoveredDevice") -> bool:
        """A trainer may give its maker's name on one transport only."""
        return folded(self.name).removeprefix("wahoo ") == folded(other.name).removeprefix("wahoo ")

    def answers_to(self, name_or_address: str) -> bool:
        """By the whole name, since "Bike 1" must not take "Bike 12"."""
        return self.is_at(name_or_address) or folded(name_or_address) == folded(self.name)


def is_network_address(address: str) -> bool:
    return address.strip().lower().startswith(NETWORK_PREFIX)


def abilities_of(services: Iterable[str]) -> frozenset[Ability]:
    return frozenset(ABILITY_BY_SERVICE[uuid] for uuid in services if uuid in ABILITY_BY_SERVICE)


def one_line(text: str) -> str:
    """Text from a stranger's device, made safe to show."""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def shown_name(name: str | None, address: str) -> str:
    return one_line(name or "")[:MAX_NAME_LETTERS] or address


def folded(name_or_address: str) -> str:
    return one_line(name_or_address).casefold().replace("-", ":")


def each_once(heard: Iterable[DiscoveredDevice]) -> list[DiscoveredDevice]:
    """Nearest first. A trainer heard over both transports is one entry, under its network address."""
    devices = list(heard)
    by_radio = [device for device in devices if not device.on_network]
    on_network = []
    for device in devices:
        if device.on_network:
            alike = [] if device.is_remote else [other for other in by_radio if not other.is_remote]
            twins = [other for other in alike if device.is_at(other.address)] or [
                other for other in alike if device.is_namesake_of(other)
            ]
            if len(twins) == 1:
                by_radio.remove(twin := twins[0])
                device = replace(
                    device,
                    signal_dbm=twin.signal_dbm,
                    abilities=device.abilities | twin.abilities,
                    other_address=twin.address,
                )
            on_network.append(device)
    return sorted([*on_network, *by_radio], key=lambda device: (-(device.signal_dbm or 0), device.name))
