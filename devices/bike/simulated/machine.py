"""A smart trainer as its radio sees it, with no transport of its own."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from devices.bike import clock, uuids
from devices.bike.codecs.cycling_power import CRANK_COUNT_WRAPS_AT, CRANK_EVENT_WRAPS_AT_S, CyclingPower
from devices.bike.codecs.fe_c import FeC, Page
from devices.bike.codecs.indoor_bike import IndoorBikeData
from devices.bike.codecs.packet import Packet, PacketError
from devices.bike.control import ControlMode
from devices.bike.simulated.brake import Brake
from devices.bike.simulated.ftms import AttError, Firmware, FtmsControl
from devices.bike.simulated.wahoo import WahooControl

REPORT_EVERY_S = 1.0
ADVERTISE_EVERY_S = 0.05
DRAG_W_PER_MPS_CUBED = 0.26  # 200 W gives 33 km/h.
CRANK_TICKS_PER_S = 1024
ATT_READ_NOT_PERMITTED = 0x02
ATT_WRITE_NOT_PERMITTED = 0x03


def _trainer_services() -> dict[str, str]:
    return {
        uuids.FITNESS_MACHINE_SERVICE: uuids.INDOOR_BIKE_DATA,
        uuids.CYCLING_POWER_SERVICE: uuids.CYCLING_POWER_MEASUREMENT,
    }


@dataclass
class Machine:
    """Takes one connection at a time, and advertises only while it has none, as most trainers do.

    `characteristic_by_service` gives what it measures. FTMS and FE-C bring their controls with them.
    """

    name: str = "Simulated bike"
    address: str = "F2:00:00:00:B1:CE"
    signal_dbm: int = -50
    characteristic_by_service: dict[str, str] = field(default_factory=_trainer_services)
    firmware: Firmware = field(default_factory=Firmware)
    has_wahoo_control: bool = False

    def __post_init__(self) -> None:
        self.switched_on = True
        self.rider_follows_erg = True
        self.subscribers: dict[str, Callable[[bytes], None]] = {}
        self._on_disconnect: Callable[[], None] | None = None
        self._crank = _Crank()
        self.brake = Brake()
        self.ftms = FtmsControl(self.firmware, self.brake, self.subscribers)
        self.wahoo = WahooControl(self.brake, self.subscribers)
        self.pedal(0, 0.0)

    @property
    def advertising(self) -> bool:
        return self.switched_on and self._on_disconnect is None

    @property
    def gatt(self) -> dict[str, dict[str, list[str]]]:
        """Each service's characteristics, with their properties as bleak and BlueZ name them."""
        controls = {
            uuids.INDOOR_BIKE_DATA: self.ftms.characteristics,
            uuids.FE_C_DATA: {uuids.FE_C_CONTROL: ["write"]},
        }
        if self.has_wahoo_control:
            controls[uuids.CYCLING_POWER_MEASUREMENT] = {uuids.WAHOO_CONTROL: ["write", "indicate"]}
        return {
            service: {uuid: ["notify"], **controls.get(uuid, {})}
            for service, uuid in self.characteristic_by_service.items()
        }

    def connect(self, on_disconnect: Callable[[], None]) -> bool:
        """Whether the connection was taken."""
        if not self.advertising:
            return False
        self._on_disconnect = on_disconnect
        return True

    def disconnect(self) -> None:
        """End the link, from either side. Subscriptions end with it."""
        on_disconnect, self._on_disconnect = self._on_disconnect, None
        self.subscribers.clear()
        self.ftms.end_link()
        self.wahoo.is_unlocked = False
        if on_disconnect:
            on_disconnect()

    def read(self, uuid: str) -> bytes:
        """Raises AttError."""
        if uuid not in self.ftms.values:
            raise AttError(ATT_READ_NOT_PERMITTED)
        return self.ftms.values[uuid].encode()

    def write(self, uuid: str, data: bytes) -> None:
        """Raises AttError."""
        if uuid == uuids.CONTROL_POINT:
            self.ftms.write(data)
        elif uuid == uuids.WAHOO_CONTROL:
            self.wahoo.write(data)
        elif uuid == uuids.FE_C_CONTROL:
            with suppress(PacketError):
                self.brake.on_fe_c_page(FeC.parse(data))
        else:
            raise AttError(ATT_WRITE_NOT_PERMITTED)

    def pedal(self, power_w: int, cadence_rpm: float, heart_rate_bpm: int | None = None) -> None:
        self._power_w, self._cadence_rpm, self._heart_rate_bpm = power_w, cadence_rpm, heart_rate_bpm

    def report(self, now_s: float) -> None:
        """Send one packet on each subscribed characteristic."""
        self._crank.advance(self._cadence_rpm, now_s)
        if self.ftms.is_silent:
            return
        for characteristic, packet in self._measurements().items():
            if send := self.subscribers.get(characteristic):
                send(packet.encode())

    def _measurements(self) -> dict[str, Packet]:
        power_w, cadence_rpm = (0, 0.0) if self.ftms.is_asleep else (self._power_w, self._cadence_rpm)
        if self.brake.mode is ControlMode.ERG and power_w and self.rider_follows_erg:
            power_w = round(self.brake.value)  # Whoever pedals at all makes the target.
        return {
            uuids.INDOOR_BIKE_DATA: IndoorBikeData(
                speed_mps=(max(power_w, 0) / DRAG_W_PER_MPS_CUBED) ** (1 / 3),
                cadence_rpm=cadence_rpm,
                resistance_raw=self.ftms.reported_level,
                power_w=power_w,
                heart_rate_bpm=self._heart_rate_bpm or 0,  # What real trainers send with no strap.
            ),
            uuids.CYCLING_POWER_MEASUREMENT: CyclingPower(
                power_w=power_w, crank_revs=self._crank.count, crank_event_s=self._crank.event_s
            ),
            uuids.FE_C_DATA: FeC(
                page=Page.TRAINER_DATA, cadence_rpm=round(cadence_rpm), power_w=max(power_w, 0)
            ),
        }

    async def run(self) -> None:
        while True:
            self.report(clock.monotonic())
            await asyncio.sleep(REPORT_EVERY_S)


class _Crank:
    """Whole turns and the time of the last one, rolling over as a sensor's counters do."""

    def __init__(self) -> None:
        self.count = 0
        self.event_s = 0.0
        self._part_turn = 0.0
        self._advanced_at_s: float | None = None

    def advance(self, cadence_rpm: float, now_s: float) -> None:
        elapsed_s = 0.0 if self._advanced_at_s is None else now_s - self._advanced_at_s
        self._advanced_at_s = now_s
        turns, self._part_turn = divmod(self._part_turn + cadence_rpm / 60 * elapsed_s, 1)
        if turns:
            self.count = (self.count + int(turns)) % CRANK_COUNT_WRAPS_AT
            ticks = round((now_s - self._part_turn * 60 / cadence_rpm) * CRANK_TICKS_PER_S)
            self.event_s = ticks / CRANK_TICKS_PER_S % CRANK_EVENT_WRAPS_AT_S
