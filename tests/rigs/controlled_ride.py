"""A rider on a simulated trainer, with the station's asking, and a record of what the trainer was told."""

import asyncio
import time
from contextlib import asynccontextmanager

from devices.bike import uuids
from devices.bike.control import ControlMode
from devices.bike.factory import open_bike
from devices.bike.options import BikeOptions
from devices.bike.simulated.backend import in_process_backend
from devices.bike.simulated.ftms import Firmware
from devices.bike.simulated.machine import Machine

ASK_EVERY_S = 0.1
FTMS = {uuids.FITNESS_MACHINE_SERVICE: uuids.INDOOR_BIKE_DATA}
FE_C = {uuids.FE_C_SERVICE: uuids.FE_C_DATA}
WAHOO = {uuids.CYCLING_POWER_SERVICE: uuids.CYCLING_POWER_MEASUREMENT}


class WatchedMachine(Machine):
    """`refusals` lists the AttErrors that the next writes get."""

    def __post_init__(self):
        super().__post_init__()
        self.written, self.loads_w, self.refusals = [], [], []
        self.links = 0
        self.reports = True
        self.pedal(100, 85)

    @property
    def opcodes(self):
        return [data[0] for data in self.written]

    @property
    def load_w(self):
        return self.brake.load_w()

    @property
    def is_light(self):
        return self.load_w < 5 and self.brake.mode is not ControlMode.ERG

    def connect(self, on_disconnect):
        taken = super().connect(on_disconnect)
        self.links += taken
        return taken

    def report(self, now_s):
        if self.reports:
            super().report(now_s)

    def write(self, uuid, data):
        if self.refusals:
            raise self.refusals.pop(0)
        super().write(uuid, data)
        self.written.append(data)
        self.loads_w.append(self.load_w)


def trainer(services=FTMS, kind=WatchedMachine, **firmware):
    return kind(
        characteristic_by_service=services, firmware=Firmware(**firmware), has_wahoo_control=services is WAHOO
    )


class ControlledRide:
    def __init__(self, bike):
        self.bike = bike
        self.load = None
        self.asking = True

    @property
    def problem(self):
        return self.bike.status.problem or ""

    @property
    def power_w(self):
        return self.bike.reading(time.monotonic()).power_w

    async def at(self, load, for_s=6):
        self.load = load
        await asyncio.sleep(for_s)

    async def keep_asking(self):
        while True:
            if self.asking:
                self.bike.ask(self.load, time.monotonic())
            await asyncio.sleep(ASK_EVERY_S)


@asynccontextmanager
async def running(bike, *machines):
    ride = ControlledRide(bike)
    async with asyncio.TaskGroup() as group:
        jobs = [bike.run(lambda: None), ride.keep_asking(), *(machine.run() for machine in machines)]
        tasks = [group.create_task(job) for job in jobs]
        yield ride
        for task in tasks:
            task.cancel()


@asynccontextmanager
async def ride_on(machine, mode="auto", sensors=(), **options):
    """Through the code that finds and reads a real bike. It has had two seconds to connect."""
    options = BikeOptions(control=ControlMode(mode), **options)
    backend = in_process_backend(machine, *sensors)
    bike = open_bike(machine.address, [sensor.address for sensor in sensors], options, backend)
    async with running(bike, machine, *sensors) as ride:
        await asyncio.sleep(2)
        yield ride
