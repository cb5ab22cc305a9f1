"""Bytes to packets and back. Codecs know no transport and no clock, and keep no state."""

from devices.bike import uuids
from devices.bike.codecs.cycling_power import CyclingPower
from devices.bike.codecs.fe_c import FeC
from devices.bike.codecs.heart_rate import HeartRate
from devices.bike.codecs.indoor_bike import IndoorBikeData
from devices.bike.codecs.packet import Packet
from devices.bike.codecs.speed_cadence import SpeedCadence

# In order of preference, for a device that reports the same metric on several characteristics.
CODECS: dict[str, type[Packet]] = {
    uuids.INDOOR_BIKE_DATA: IndoorBikeData,
    uuids.CYCLING_POWER_MEASUREMENT: CyclingPower,
    uuids.FE_C_DATA: FeC,
    uuids.SPEED_CADENCE_MEASUREMENT: SpeedCadence,
    uuids.HEART_RATE_MEASUREMENT: HeartRate,
}
