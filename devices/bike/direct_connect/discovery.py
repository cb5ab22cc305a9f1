"""Hearing trainers announce themselves by mDNS."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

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


@asynccontextmanager
async def browsing() -> AsyncIterator[Look]:
    """Raises LinkError if discovery is switched off or cannot start."""
    announced: dict[str, DiscoveredDevice | None] = {}

    def on_change(zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange) -> None:
        announced.pop(name, None)
        if state_change is not ServiceStateChange.Removed and len(announced) < MAX_TRAINERS:
            announced[name] = None

    async def look() -> list[DiscoveredDevice]:
        # One a call, and the last in line after it, so that a name which never resolves starves no other.
        if name := next((name for name, device in announced.items() if device is None), None):
            device = await _resolve(mdns.zeroconf, name)
            if name in announced:
                del announced[name]
                announced[name] = device
        return [device for device in announced.values() if device]

    async with _open() as mdns, AsyncServiceBrowser(mdns.zeroconf, SERVICE_TYPE, handlers=[on_change]):
        yield look


def _open() -> AsyncZeroconf:
    interface = os.environ.get(SWITCH, "").strip().lower()
    if interface == "off":
        raise LinkError(f"Network discovery is switched off by {SWITCH}", FIX)
    try:
        return AsyncZeroconf([interface] if interface else InterfaceChoice.All, ip_version=IPVersion.V4Only)
    except (OSError, RuntimeError, ValueError, ZeroconfError) as error:
        raise LinkError(f"Network discovery cannot start ({one_line(str(error))})", FIX) from error


async def _resolve(zeroconf: Zeroconf, name: str) -> DiscoveredDevice | None:
    with suppress(ZeroconfError):  # A name that breaks the rules of DNS-SD
        info = AsyncServiceInfo(SERVICE_TYPE, name)
        await info.async_request(zeroconf, RESOLVE_MS)
        return announced_trainer(info)
    return None


def announced_trainer(info: AsyncServiceInfo) -> DiscoveredDevice | None:
    hosts = info.parsed_addresses(IPVersion.V4Only)
    if not hosts or not info.port:
        return None
    address = network_address(hosts[0], info.port)
    text = info.decoded_properties
    services = [full_uuid(uuid) or "" for uuid in (text.get("ble-service-uuids") or "").split(",")]
    return DiscoveredDevice(
        shown_name(info.name.removesuffix(f".{SERVICE_TYPE}"), address),
        address,
        abilities=abilities_of(services) if any(services) else frozenset({Ability.FTMS}),
        other_address=one_line(text.get("mac-address") or "") or None,
    )
