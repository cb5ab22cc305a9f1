"""What a scan heard, beside what the station remembers."""

from dataclasses import dataclass

from devices.bike.discovered import Ability, DiscoveredDevice, one_line
from devices.bike.search import Search
from trainer.app.bike_setup.radio import real_transports
from trainer.app.config.device_selection import as_nearby
from trainer.app.config.pairing import PairedDevice, PairedRemote, Pairing
from trainer.app.terminal.columns import in_columns

SIGNAL_WORDS = ((-65, "strong"), (-80, "fair"))


@dataclass(frozen=True, slots=True)
class Row:
    name: str
    address: str
    heard: bool
    signal_dbm: int | None
    abilities: list[str]
    paired: str | None  # bike, sensor or remote
    power_scale: float | None
    confirmed: bool


def rows_of(heard: list[DiscoveredDevice], paired: Pairing) -> list[Row]:
    """In the order heard, and then the paired devices that were not."""
    transports = real_transports()
    searches = {known: Search(as_nearby(known), transports, "device") for known in paired.devices}

    def row(device: DiscoveredDevice, known: PairedDevice | None) -> Row:
        return Row(
            device.name,
            one_line(device.address),
            device in heard,
            device.signal_dbm,
            [ability.value for ability in Ability if ability in device.abilities],
            paired.role(known) if known else None,
            known.power_scale if known else None,
            known is not None and known.confirmed,
        )

    def is_same(known: PairedDevice, device: DiscoveredDevice) -> bool:
        if isinstance(known, PairedRemote):
            return device.other_address == known.id if known.id else device.is_at(known.address)
        return searches[known].names(device) and not device.is_remote

    return [
        *(row(device, next((k for k in searches if is_same(k, device)), None)) for device in heard),
        *(row(as_nearby(k), k) for k in searches if not any(is_same(k, device) for device in heard)),
    ]


def table(rows: list[Row]) -> str:
    """The name comes last, so that no name can push the columns about or pass for one."""
    lines = [
        ("ADDRESS", "SIGNAL", "OFFERS", "PAIRED", "NAME"),
        *((r.address, signal_in_words(r), ", ".join(r.abilities) or "-", _paired(r), r.name) for r in rows),
    ]
    return in_columns(lines)


def signal_in_words(row: Row) -> str:
    if not row.heard:
        return "not heard"
    if DiscoveredDevice(row.name, row.address).on_network:
        return "network"
    if row.signal_dbm is None:
        return "connected"
    word = next((word for least_dbm, word in SIGNAL_WORDS if row.signal_dbm >= least_dbm), "weak")
    return f"{row.signal_dbm} dBm {word}"


def _paired(row: Row) -> str:
    if row.paired and not row.confirmed:
        return "unconfirmed"
    return (row.paired or "-") + ("" if row.power_scale in (None, 1) else f" x{row.power_scale:g}")
