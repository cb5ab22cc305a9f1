"""Simulated machines that are not trainers."""

from devices.bike import uuids
from devices.bike.codecs.heart_rate import HeartRate
from devices.bike.codecs.speed_cadence import SpeedCadence
from devices.bike.simulated.machine import Machine

POWER_METER = {uuids.CYCLING_POWER_SERVICE: uuids.CYCLING_POWER_MEASUREMENT}
FE_C_TRAINER = {uuids.FE_C_SERVICE: uuids.FE_C_DATA}
STRAP = {uuids.HEART_RATE_SERVICE: uuids.HEART_RATE_MEASUREMENT}
TREADMILL = {uuids.FITNESS_MACHINE_SERVICE: uuids.sig_uuid(0x2ACD), **STRAP}


class Strap(Machine):
    def __init__(self, bpm, name="Strap", address="F2:00:00:00:5A:01"):
        super().__init__(name, address, -30, STRAP)
        self.bpm = bpm

    def report(self, now_s):
        if send := self.subscribers.get(uuids.HEART_RATE_MEASUREMENT):
            send(HeartRate(heart_rate_bpm=self.bpm, contact=True).encode())


class SpeedSensor(Machine):
    """Each report is one second on by the sensor's own clock: four turns of the wheel, one of the crank."""

    def __init__(self):
        services = {uuids.SPEED_CADENCE_SERVICE: uuids.SPEED_CADENCE_MEASUREMENT}
        super().__init__("Speed sensor", "F2:00:00:00:5C:01", -30, services)
        self._reports = 0

    def report(self, now_s):
        self._reports += 1
        event_s = self._reports % 64
        packet = SpeedCadence(
            wheel_revs=4 * self._reports,
            wheel_event_s=event_s,
            crank_revs=self._reports,
            crank_event_s=event_s,
        )
        if send := self.subscribers.get(uuids.SPEED_CADENCE_MEASUREMENT):
            send(packet.encode())
