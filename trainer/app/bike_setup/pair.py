"""Choosing a station's devices, and giving them up. Each function answers with a sentence for the rider."""

import asyncio

from devices.bike import uuids
from devices.bike.direct_connect.address import host_and_port, network_address
from devices.bike.discovered import Ability, DiscoveredDevice, is_network_address
from devices.bike.search import WAKE_FIX, Search
from devices.bike.transport import LinkError
from devices.remote.messages import BUTTONS_UUID
from devices.status import DeviceState
from profiles.settings import DeviceChoice, Settings
from trainer.app.bike_setup.radio import link_errors_to_the_user, real_transports
from trainer.app.config import bike_settings, pairing
from trainer.app.config.device_selection import as_nearby
from trainer.app.config.pairing import PairedDevice, PairedRemote, Pairing
from trainer.errors import UserError
from trainer.text import quoted

ABILITY_BY_DATA = {
    uuids.INDOOR_BIKE_DATA: Ability.FTMS,
    uuids.FE_C_DATA: Ability.FE_C,
    uuids.WAHOO_CONTROL: Ability.WAHOO,
    uuids.CYCLING_POWER_MEASUREMENT: Ability.POWER,
    uuids.SPEED_CADENCE_MEASUREMENT: Ability.SPEED_CADENCE,
    uuids.HEART_RATE_MEASUREMENT: Ability.HEART_RATE,
    BUTTONS_UUID: Ability.REMOTE,
}
TRAINERS = {Ability.FTMS, Ability.FE_C, Ability.WAHOO}
SEARCH_FIX = f"{WAKE_FIX}; then give the whole name or the address that `trainer bike scan` shows"


def pair(settings: Settings, wanted: str, role: str | None, power_scale: float | None) -> str:
    paired = pairing.load(settings.data_dir, settings.station)
    wanted = _checked(wanted)
    known = _remembered(paired, wanted)
    if power_scale and (role == "remote" or known in paired.remotes):
        raise UserError("A remote measures no power. Leave out --power-scale.")
    if role == "remote" and is_network_address(wanted):  # Nothing that it must say would prove it one.
        return _store(
            settings, paired, as_nearby(known) if known else DiscoveredDevice(wanted, wanted), role, None
        )
    confirms = known and not known.confirmed and as_nearby(known).is_at(wanted)
    # It may sleep through either.
    if known and (power_scale or confirms) and role in (None, paired.role(known)):
        return _store(settings, paired, as_nearby(known), paired.role(known), power_scale)
    with link_errors_to_the_user():
        device, abilities = asyncio.run(meet(wanted, SEARCH_FIX))
    known = paired.at(device.address) or known
    role = role or (paired.role(known) if known else None)
    role = _role(device, abilities, role, has_bike=paired.bike is not None)
    if known and not paired.at(device.address):  # A router or a new battery changed its address.
        power_scale = power_scale or known.power_scale
        pairing.forget(settings.data_dir, settings.station, known.address)
    return _store(settings, paired, device, role, power_scale)


def pair_met(settings: Settings, device: DiscoveredDevice, abilities: frozenset[Ability]) -> str:
    """Pairs what `meet` found, in the role that it has or that suits it."""
    paired = pairing.load(settings.data_dir, settings.station)
    known = paired.at(device.address)
    role = _role(device, abilities, paired.role(known) if known else None, has_bike=paired.bike is not None)
    return _store(settings, paired, device, role, None)


def confirm(settings: Settings, bike: DiscoveredDevice) -> str:
    """Pairs the bike that a station is reading."""
    paired = pairing.load(settings.data_dir, settings.station)
    return _store(settings, paired, bike, "bike", None)


def _store(
    settings: Settings, paired: Pairing, device: DiscoveredDevice, role: str, power_scale: float | None
) -> str:
    stored: PairedDevice
    if role == "remote":
        stored = PairedRemote(address=device.address, name=device.name, id=device.other_address)
        pairing.remember_remote(settings.data_dir, settings.station, stored)
    else:
        stored = pairing.remember(
            *(settings.data_dir, settings.station, device.address, device.name),
            as_sensor=role == "sensor",
            power_scale=power_scale,
        )
    sentence = f"{_label(stored)} is {'the bike' if role == 'bike' else f'a {role}'}"
    sentence += f" of the station {settings.station}"
    if stored.power_scale != 1:
        sentence += f", with its power multiplied by {stored.power_scale:g}"
    now = pairing.load(settings.data_dir, settings.station)
    if replaced := [_label(before) for before in paired.devices if not now.at(before.address)]:
        sentence += f", in place of {' and '.join(replaced)}"
    if role == "bike" and settings.bike != DeviceChoice.AUTO:
        sentence += f". Your settings choose the bike {quoted(settings.bike)} instead: make that auto"
    return f"{sentence}."


def forget(settings: Settings, wanted: str | None) -> list[str]:
    """None is every device."""
    paired = pairing.load(settings.data_dir, settings.station)
    if wanted is None:
        devices = paired.devices
    elif known := _remembered(paired, _checked(wanted)):
        devices = (known,)
    else:
        raise UserError(f"{quoted(wanted)} is not paired. {what_is_paired(settings)}")
    for device in devices:
        pairing.forget(settings.data_dir, settings.station, device.address)
    return [f"Forgot {_label(device)}." for device in devices] or [what_is_paired(settings)]


def what_is_paired(settings: Settings) -> str:
    devices = pairing.load(settings.data_dir, settings.station).devices
    return f"The station {settings.station} has {', '.join(map(_label, devices)) or 'no paired devices'}."


def parse_scale(text: str) -> float:
    try:
        scale = float(text.replace(",", "."))
    except ValueError:
        scale = 0.0
    if not pairing.MIN_POWER_SCALE <= scale <= pairing.MAX_POWER_SCALE:
        raise UserError(
            f"--power-scale: {quoted(text)} is not a factor from {pairing.MIN_POWER_SCALE:g} to "
            f"{pairing.MAX_POWER_SCALE:g}. Give 0.9 for a bike that reads a ninth too high, or 2 to double."
        )
    return scale


def _checked(wanted: str) -> str:
    wanted = wanted.strip()
    if not wanted or wanted.lower() in set(DeviceChoice) or bike_settings.replay_file(wanted):
        raise UserError(f"{quoted(wanted)} is not a device. Give a name or address from `trainer bike scan`.")
    bike_settings.check_bike(wanted)
    return network_address(*host_and_port(wanted)) if is_network_address(wanted) else wanted


def _remembered(paired: Pairing, wanted: str) -> PairedDevice | None:
    matches = [device for device in paired.devices if as_nearby(device).answers_to(wanted)]
    if len(matches) > 1:
        addresses = " or ".join(device.address for device in matches)
        raise UserError(f"Several paired devices are called {quoted(wanted)}. Give its address: {addresses}.")
    return matches[0] if matches else None


async def meet(
    wanted: DiscoveredDevice | str, search_fix: str
) -> tuple[DiscoveredDevice, frozenset[Ability]]:
    """Connects, since many devices do not advertise what they measure."""
    if isinstance(wanted, DiscoveredDevice) and wanted.on_network and wanted.is_remote:
        return wanted, wanted.abilities  # A search would go by its name, which other phones share.
    transports = real_transports()
    try:
        device = await Search(wanted, transports, "device").find(is_taken=lambda _: False)
    except LinkError as error:
        raise LinkError(
            error.problem, search_fix if error.state is DeviceState.SEARCHING else error.fix
        ) from None
    if device.is_held:
        return device, device.abilities  # To let go of it might end someone's ride.
    if device.on_network and (device.is_remote or device.abilities & TRAINERS):
        return device, device.abilities  # A station that is reading it has its one connection.
    async with transports.to(device).connect(device) as link:
        return device, frozenset(a for uuid, a in ABILITY_BY_DATA.items() if uuid in link.characteristics)


def _role(
    device: DiscoveredDevice, abilities: frozenset[Ability], asked: str | None, *, has_bike: bool
) -> str:
    """A power meter or a speed sensor stands in for the bike only while there is none."""
    if not abilities:
        raise UserError(
            f"{device.name} offers no power, speed, cadence or heart rate. Choose another from "
            "`trainer bike scan`."
        )
    if asked == "remote" and Ability.REMOTE not in abilities:
        raise UserError(f"{device.name} offers no OpenBikeControl buttons. Leave out --as.")
    if abilities == {Ability.REMOTE}:
        if asked not in (None, "remote"):
            raise UserError(f"{device.name} has only buttons. Pair it with --as remote.")
        return "remote"
    if abilities == {Ability.HEART_RATE}:
        if asked == "bike":
            raise UserError(f"{device.name} measures only heart rate. Pair it with --as sensor.")
        return "sensor"
    return asked or ("bike" if abilities & TRAINERS or not has_bike else "sensor")


def _label(device: PairedDevice) -> str:
    name = as_nearby(device).name
    return name if name == device.address else f"{name} ({device.address})"
