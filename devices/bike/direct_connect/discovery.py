"""Hearing devices announce themselves by mDNS."""

import os
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

from zeroconf import Error as ZeroconfError
from zeroconf import InterfaceChoice, IPVersion, ServiceStateChange, Zeroconf
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from devices.bike.direct_connect.address import network_address
from devices.bike.discovered import Ability, DiscoveredDevice, abilities_of, one_line, shown_name
from devices.bike.transport import LinkError, Look
from devices.bike.uuids import full_uuid

SERVICE_TYPE = "_wahoo-fitness-tnp._tcp.local."
SWITCH = "FOOTBALL_TRAINER_MDNS"  # `off`, or the IPv4 address of the one interface to use
MAX_TRAINERS = 256
RESOLVE_MS = 200
FIX = "Give the trainer's address: --bike tcp://HOST:PORT"


class Service(NamedTuple):
    type: str
    device_of: Callable[[AsyncServiceInfo], DiscoveredDevice | None]


@asynccontextmanager
async def browsing(services: Sequence[Service]) -> AsyncIterator[Look]:
    """Raises LinkError if discovery is switched off or cannot start."""
    announced: dict[str, DiscoveredDevice | None] = {}

    def on_change(zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange) -> None:
        announced.pop(name, None)
        if state_change is not ServiceStateChange.Removed and len(announced) < MAX_TRAINERS:
            announced[name] = None

    async def look() -> list[DiscoveredDevice]:
        # One a call, and the last in line after it, so that a name which never resolves starves no other.
        if name := next((name for name, device in announced.items() if device is None), None):
            device = await _resolve(mdns.zeroconf, services, name)
            if name in announced:
                del announced[name]
                announced[name] = device
        return [device for device in announced.values() if device]

    types = [service.type for service in services]
    async with _open() as mdns, AsyncServiceBrowser(mdns.zeroconf, types, handlers=[on_change]):
        yield look


def _open() -> AsyncZeroconf:
    interface = os.environ.get(SWITCH, "").strip().lower()
    if interface == "off":
        raise LinkError(f"Network discovery is switched off by {SWITCH}", FIX)
    try:
        return AsyncZeroconf([interface] if interface else InterfaceChoice.All, ip_version=IPVersion.V4Only)
    except (OSError, RuntimeError, ValueError, ZeroconfError) as error:
        raise LinkError(f"Network discovery cannot start ({one_line(str(error))})", FIX) from error


async def _resolve(zeroconf: Zeroconf, services: Sequence[Service], name: str) -> DiscoveredDevice | None:
    for service in services:
        with suppress(ZeroconfError):  # Another service's name, or one that breaks the rules of DNS-SD
            info = AsyncServiceInfo(service.type, name)
            await info.async_request(zeroconf, RESOLVE_MS)
            return service.device_of(info)
    return None


def announced_device(
    info: AsyncServiceInfo, abilities: frozenset[Ability], other_address: str
) -> DiscoveredDevice | None:
    hosts = info.parsed_addresses(IPVersion.V4Only)
    if not hosts or not info.port:
        return None
    address = network_address(hosts[0], info.port)
    name = shown_name(info.name.removesuffix(f".{info.type}"), address)
    return DiscoveredDevice(name, address, abilities=abilities, other_address=one_line(other_address) or None)


def announced_trainer(info: AsyncServiceInfo) -> DiscoveredDevice | None:
    text = info.decoded_properties
    services = [full_uuid(uuid) or "" for uuid in (text.get("ble-service-uuids") or "").split(",")]
    abilities = abilities_of(services) - {Ability.REMOTE} if any(services) else frozenset({Ability.FTMS})
    return announced_device(info, abilities, text.get("mac-address") or "")


TRAINERS = Service(SERVICE_TYPE, announced_trainer)
