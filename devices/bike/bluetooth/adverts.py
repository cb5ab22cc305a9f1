"""What a device has said of itself, gathered over its adverts."""

from bleak.backends.device import BLEDevice
from bleak.backends.scanner import AdvertisementData

from devices.bike import uuids
from devices.bike.discovered import Ability, DiscoveredDevice, abilities_of, shown_name

INDOOR_BIKE_TYPE = 1 << 5
OTHER_MACHINE_TYPES = INDOOR_BIKE_TYPE - 1
FAINTEST_DBM = -127  # With no measurement BlueZ and Windows give this, and macOS gives 127.


class Adverts:
    """Only BlueZ merges an advert with its scan response, and keeps both from one scan to the next."""

    def __init__(self, handle: BLEDevice) -> None:
        self.handle = handle
        self._name: str | None = None
        self._signal_dbm = FAINTEST_DBM
        self._abilities: frozenset[Ability] = frozenset()
        self._is_other_machine = False

    def on_advert(self, advert: AdvertisementData) -> DiscoveredDevice:
        self._name = self.handle.name or advert.local_name or self._name
        if FAINTEST_DBM < advert.rssi < -FAINTEST_DBM:
            self._signal_dbm = advert.rssi
        self._abilities |= abilities_of([*advert.service_uuids, *advert.service_data])
        if machine := advert.service_data.get(uuids.FITNESS_MACHINE_SERVICE):
            self._is_other_machine = _is_other_machine(machine)
        abilities = self._abilities & {Ability.HEART_RATE} if self._is_other_machine else self._abilities
        address = self.handle.address
        return DiscoveredDevice(shown_name(self._name, address), address, self._signal_dbm, abilities)


def _is_other_machine(service_data: bytes) -> bool:
    """Treadmills and rowers advertise FTMS too. Some say what they are: a byte of flags, then type bits."""
    types = int.from_bytes(service_data[1:3], "little")
    return bool(types & OTHER_MACHINE_TYPES) and not types & INDOOR_BIKE_TYPE
