"""A station on a clock of the test's own, with devices that the test holds."""

import itertools
import json
import tempfile
import uuid
from collections import defaultdict
from concurrent.futures import Executor, Future
from pathlib import Path

from devices.bike.interface import BikeReading
from devices.status import DeviceState, DeviceStatus
from profiles.settings import Settings
from sim.codes import DT, TICKS_PER_S
from trainer.history.database.ride_recorder import RideRecorder
from trainer.history.records.client import RecordsClient
from trainer.station.station import Station


class HeldBike:
    def __init__(self):
        self.status = DeviceStatus(DeviceState.SEARCHING)
        self.power_w = self.load = None

    def connect(self, power_w):
        self.status, self.power_w = DeviceStatus(DeviceState.CONNECTED, "Held bike"), power_w

    def reading(self, now_s):
        return BikeReading(self.power_w)

    def ask(self, load, now_s):
        self.load = load


class HeldHeadset:
    def __init__(self, worn=None):
        self.status = DeviceStatus(DeviceState.SEARCHING)
        self.worn = worn
        self.scene = None
        self.buzzes = []
        self.recentres = 0

    def state(self, now_s):
        return self.worn

    def buzz(self, buzz):
        self.buzzes.append(buzz)

    def recentre(self):
        self.recentres += 1

    def show(self, scene):
        self.scene = scene


class HeldDisk(Executor):
    """Does each job at once, or while `is_stuck` not until `catch_up`."""

    def __init__(self):
        self.is_stuck = False
        self._jobs = []

    def submit(self, job, *arguments, **keywords):
        self._jobs.append((future := Future(), lambda: job(*arguments, **keywords)))
        if not self.is_stuck:
            self.catch_up()
        return future

    def catch_up(self):
        while self._jobs:
            future, job = self._jobs.pop(0)
            try:
                future.set_result(job())
            except Exception as error:
                future.set_exception(error)


class StationRig:
    """A test with a rider gives a `data_dir`. A guest's is never made."""

    def __init__(self, bike=None, headset=None, opened=True, handlebar=None, **settings):
        self.now_s = 1000.0
        self.sent = defaultdict(list)
        self.order = []
        self._ids = itertools.count()
        chosen = Settings(**{"seed": 1, "data_dir": Path(tempfile.gettempdir(), uuid.uuid4().hex)} | settings)
        self.disk, self.recorder = HeldDisk(), RideRecorder(chosen.data_dir, retry_s=0.02)
        self.records = RecordsClient(chosen)
        self.station = Station(
            *(chosen, bike, headset, self._publish, self.disk, self.recorder, self.now_s, self.records),
            handlebar=handlebar,
        )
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
                self.station.on_input(json.dumps(controls).encode(), self.now_s)
            self.now_s += DT
            self.station.advance(self.now_s)

    def play_until(self, condition, limit_s, controls=None):
        for _ in range(round(limit_s * TICKS_PER_S)):
            self.play(DT, controls)
            if condition():
                return
        raise AssertionError(f"not within {limit_s} s")

    def close(self):
        self.station.close(self.now_s)
        self.recorder.close()
        self.records.upload_queue.recorder.close()

    def send(self, action, **fields):
        self.station.on_command(json.dumps({"id": next(self._ids), "action": action} | fields).encode())

    def command(self, action, **fields):
        self.send(action, **fields)
        self.play(2 * DT)
        return self.newest("reply")

    def _publish(self, topic, message):
        assert isinstance(message, topic.model)
        self.sent[topic.name].append(message)
        self.order.append(topic.name)


def pedalled(power_w=150, **arguments):
    """A rig whose rider is on a connected bike, and that bike."""
    bike = HeldBike()
    bike.connect(power_w)
    return StationRig(bike, **arguments), bike
