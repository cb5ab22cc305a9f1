"""Link drops through bleak's own BlueZ backend, with control on, beside bleak alone finding the same bike.

python -m tests.benchmarks.reconnect [DROPS]
"""

import asyncio
import gc
import logging
import os
import random
import sys
import time

import numpy as np
import psutil
from bleak import BleakClient, BleakScanner

from devices.bike import uuids
from devices.bike.control import ControlMode
from devices.bike.factory import open_bike
from devices.bike.interface import Load
from devices.bike.options import BikeOptions
from tests.rigs.bluez import fake_bluez
from tests.rigs.waiting import until
from trainer.app.bench.figures import Baseline, Figure, Result, at_most
from trainer.app.bench.table import as_table

DROPS = 200
WARM_UP_DROPS = 10
BASELINE_RUNS = 10
TARGET_S = 3
TICK_S = 1 / 60
LONG_OUTAGE_EVERY = 25  # These outlast one scan.
UNSET = -1.0


async def bare_bleak_s(machine):
    await asyncio.sleep(random.random())  # The bike reports once a second.
    started_s, heard = time.monotonic(), asyncio.Event()
    async with BleakClient(await BleakScanner.find_device_by_address(machine.address)) as client:
        await client.start_notify(uuids.INDOOR_BIKE_DATA, lambda *_: heard.set())
        await heard.wait()
        return time.monotonic() - started_s


async def tick(bike):
    while True:
        bike.ask(Load(150, hold=True), time.monotonic())
        await asyncio.sleep(TICK_S)


async def drop(bike, machine, outage_s):
    """Seconds from the drop until power is unknown, and from the return until a load and a reading."""

    def power_w():
        return bike.reading(time.monotonic()).power_w

    await until(lambda: machine.brake.load_w() > 20, "the load to come on")
    machine.switched_on = False
    machine.disconnect()
    dropped_s = time.monotonic()
    await until(lambda: power_w() is None, "the power to go")
    cleared_s = time.monotonic() - dropped_s
    await asyncio.sleep(outage_s)
    machine.brake.set(ControlMode.ERG, UNSET)
    machine.switched_on = True
    returned_s = time.monotonic()

    async def after_s(condition, what):
        await until(condition, what)
        return time.monotonic() - returned_s

    return cleared_s, *await asyncio.gather(
        after_s(lambda: machine.brake.value != UNSET, "control"),
        after_s(lambda: power_w() is not None, "a reading"),
    )


def held(bluez):
    bluez.calls.clear()
    gc.collect()
    process = psutil.Process()
    return {
        "descriptors": process.num_fds(),
        "tasks": len(asyncio.all_tasks()),
        "allocated blocks": sys.getallocatedblocks(),
        "resident KiB": process.memory_info().rss // 1024,
    }


async def main(drops):
    async with fake_bluez() as bluez, asyncio.TaskGroup() as tasks:
        os.environ.update(bluez.env)
        machine = bluez.machine
        machine.pedal(180, 90)
        baseline = [await bare_bleak_s(machine) for _ in range(BASELINE_RUNS)]
        bike = open_bike(machine.address, (), BikeOptions(control=ControlMode.ERG))
        running = [tasks.create_task(bike.run(lambda: None)), tasks.create_task(tick(bike))]
        for _ in range(WARM_UP_DROPS):
            await drop(bike, machine, 0)
        runs = np.zeros((drops, 3))  # Filled in place, so that the results are not counted as growth.
        before = held(bluez)
        for number in range(1, drops + 1):
            outage_s = random.uniform(0, 0.4) if number % LONG_OUTAGE_EVERY else random.uniform(5, 6)
            runs[number - 1] = await drop(bike, machine, outage_s)
        after = held(bluez)
        for task in running:
            task.cancel()
    cleared_s, control_s, reading_s = runs.T
    alone = Baseline("bleak alone", max(baseline))
    return [
        Figure(f"{drops} drops: to no power, worst", max(cleared_s), "s"),
        Figure("Return to control, worst", max(control_s), "s", alone, at_most(TARGET_S)),
        Figure("Return to a reading, worst", max(reading_s), "s", alone, at_most(TARGET_S)),
        *(Figure(f"Then held: {name}", after[name], "", Baseline("before", before[name])) for name in before),
    ]


if __name__ == "__main__":
    random.seed(1)
    logging.getLogger("bleak").setLevel(logging.ERROR)
    figures = asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else DROPS))
    print(as_table([Result("reconnect", figures)]))
