"""A station on a clock of the test's own, with devices that the test holds."""

import itertools
import json
from collections import defaultdict

from devices.bike.interface import BikeReading
from devices.status import DeviceState, DeviceStatus
from profiles.settings import Settings
from sim.codes import DT, TICKS_PER_S
from trainer.station.station import Station


class HeldBike:
    def __init__(self):
        self.status = DeviceStatus(DeviceState.SEARCHING)
        self.power_w = None

    def connect(self, power_w):
        self.status, self.power_w = DeviceStatus(DeviceState.CONNECTED, "Held bike"), power_w

    def reading(self, now_s):
        return BikeReading(self.power_w)


class HeldHeadset:
    def __init__(self, worn=None):
        self.status = DeviceStatus(DeviceState.SEARCHING)
        self.worn = worn
        self.scene = None

    def state(self, now_s):
        return self.worn

    def buzz(self, buzz):
        pass

    def show(self, scene):
        self.scene = scene


class StationRig:
    def __init__(self, bike=None, headset=None, opened=True, **settings):
        self.now_s = 1000.0
        self.sent = defaultdict(list)
        self.order = []
        self._ids = itertools.count()
        self.station = Station(Settings(**{"seed": 1} | settings), bike, headset, self._publish, self.now_s)
        if opened:
            self.station.open(self.now_s)
        self.now_s -= DT / 2  # halfway between deadlines, so that each step is exactly one tick

    def newest(self, topic):
        return self.sent[topic][-1]

    @property
    def you(self):
        frame = self.newest("frame")
        return frame.players[frame.you]

    def play(self, seconds, controls=None):
        for _ in range(round(seconds * TICKS_PER_S)):
            if controls is not None:
                self.station.hear_input(json.dumps(controls).encode(), self.now_s)
            self.now_s += DT
            self.station.advance(self.now_s)

    def play_until(self, condition, limit_s, controls=None):
        for _ in range(round(limit_s * TICKS_PER_S)):
            self.play(DT, controls)
            if condition():
                return
        raise AssertionError(f"not within {limit_s} s")

    def send(self, action, **fields):
        self.station.hear_command(json.dumps({"id": next(self._ids), "action": action} | fields).encode())

    def command(self, action, **fields):
        self.send(action, **fields)
        self.play(2 * DT)
        return self.newest("reply")

    def _publish(self, topic, message):
        assert isinstance(message, topic.model)
        self.sent[topic.name].append(message)
        self.order.append(topic.name)
