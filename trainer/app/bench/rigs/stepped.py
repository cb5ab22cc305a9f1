"""A real station on a clock of our own, with a steady rider, so that its work can be timed tick by tick."""

import json
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

from pydantic import BaseModel

from devices.bike.interface import BikeReading, Load
from devices.headset.interface import Buzz, HeadsetState
from devices.status import DeviceState, DeviceStatus
from profiles.settings import Settings
from sim.codes import DT
from trainer.app.bench.figures import FailedError
from trainer.app.bench.rigs.processes import LIMIT_S
from trainer.bus.topics import M, Topic
from trainer.history.database.ride_recorder import RideRecorder
from trainer.station.station import Station


class _Bike:
    status = DeviceStatus(DeviceState.CONNECTED, "Steady bike")

    def reading(self, now_s: float) -> BikeReading:
        return BikeReading(190, 90.0, 140)

    def ask(self, load: Load | None, now_s: float) -> None:
        pass

    async def run(self, on_reading: Callable[[], None]) -> None:
        pass


class _Headset:
    status = DeviceStatus(DeviceState.CONNECTED, "Steady headset")

    def __init__(self) -> None:
        self.worn, self.scene = HeadsetState(), b""

    def state(self, now_s: float) -> HeadsetState:
        return self.worn

    def show(self, scene: bytes) -> None:
        self.scene = scene

    def buzz(self, buzz: Buzz) -> None:
        pass

    def recentre(self) -> None:
        pass

    async def run(self) -> None:
        pass


class SteppedStation:
    def __init__(self, folder: Path, disk: ThreadPoolExecutor, recorder: RideRecorder) -> None:
        self.headset = _Headset()
        self.sent: list[BaseModel] = []
        self.now_s = 0.0
        settings = Settings(seed=1, data_dir=folder)
        self.station = Station(settings, _Bike(), self.headset, self._publish, disk, recorder, self.now_s)
        self.station.open(self.now_s)
        self.now_s -= DT / 2  # halfway between deadlines, so that each step is exactly one tick

    def tick(self) -> float:
        """The milliseconds of this thread's CPU that it took."""
        self.now_s += DT
        started_s = time.thread_time()
        self.station.advance(self.now_s)
        return 1000 * (time.thread_time() - started_s)

    def kick_off(self) -> None:
        start = {"id": "bench", "action": "start", "mode": "outrider", "format": "11v11"}
        self.station.on_command(json.dumps(start).encode())
        deadline_s = time.monotonic() + LIMIT_S
        while self.station.phase != "playing":
            if time.monotonic() > deadline_s:
                raise FailedError("The match did not start.")
            self.tick()

    def _publish(self, topic: Topic[M], message: M) -> None:
        message.model_dump_json()  # as the bus would
        self.sent.append(message)


@contextmanager
def stepped_station(folder: Path) -> Iterator[SteppedStation]:
    with ThreadPoolExecutor() as disk, closing(RideRecorder(folder)) as recorder:
        stepped = SteppedStation(folder, disk, recorder)
        try:
            yield stepped
        finally:
            stepped.station.close(stepped.now_s)
