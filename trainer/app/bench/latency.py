"""A bike's packet to an MQTT subscriber during an 11v11 match, beside a bare MQTT round trip."""

import asyncio
import json
import random
import time
from statistics import median

from devices.bike.simulated.machine import Machine
from sim.codes import DT
from trainer.app.bench.figures import Baseline, Figure, at_most, p99
from trainer.app.bench.rigs.network_bike import on_the_network
from trainer.app.bench.rigs.processes import SIMULATED_MATCH, STATION, TRAINER, running, until
from trainer.app.bench.rigs.subscriber import arrival_s, subscribed
from trainer.bus.loop import run_with_mqtt
from trainer.bus.topics import FRAME, TELEMETRY

PACKETS = 500
ECHO = "bench/echo"


def measure() -> list[Figure]:
    return run_with_mqtt(_measure())


async def _measure() -> list[Figure]:
    machine = Machine()
    async with on_the_network(machine) as address:
        with running(*TRAINER, *SIMULATED_MATCH, "--bike", address, "--control", "off") as station:
            return await time_packets(machine, await station.address("MQTT"))


async def time_packets(machine: Machine, broker_url: str, station: str = STATION) -> list[Figure]:
    telemetry, frame = TELEMETRY.path(station), FRAME.path(station)
    ours_ms, bare_ms = [], []
    async with subscribed(broker_url, telemetry, frame, ECHO) as client:
        await arrival_s(client, frame)
        await until(lambda: machine.subscribers, "the bike to be connected")
        for packet in range(PACKETS):
            power_w = 100 + packet % 200
            await asyncio.sleep(random.uniform(0, DT))  # so that packets meet every part of the tick
            machine.pedal(power_w, 90)
            machine.report(sent_s := time.monotonic())
            ours_ms.append(1000 * (await arrival_s(client, telemetry, power_w=power_w) - sent_s))
            await asyncio.sleep(random.uniform(0, DT))
            sent_s = time.monotonic()
            await client.publish(ECHO, json.dumps({"packet": packet}))
            bare_ms.append(1000 * (await arrival_s(client, ECHO, packet=packet) - sent_s))
    bare = "MQTT round trip"
    return [
        Figure("Bike to subscriber, median", median(ours_ms), "ms", Baseline(bare, median(bare_ms))),
        Figure("Bike to subscriber, p99", p99(ours_ms), "ms", Baseline(bare, p99(bare_ms)), at_most(25)),
    ]
