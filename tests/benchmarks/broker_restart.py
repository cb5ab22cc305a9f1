"""How long a gym takes to come back after its broker: python -m tests.benchmarks.broker_restart

From the broker's return until the kiosk has every station's status and ratings, and every station the
kiosk's status. Needs Mosquitto.
"""

import asyncio
import contextlib
import time

from tests.rigs.mosquitto import gym_broker
from tests.rigs.waiting import until
from trainer.app.bench.figures import Figure, Result, at_most
from trainer.app.bench.table import as_table
from trainer.bus.client import Bus
from trainer.bus.fleet import FleetBus
from trainer.bus.messages import Ratings
from trainer.bus.topics import KIOSK, RATINGS, STATUS

STATIONS = [f"bike-{number}" for number in range(50)]
OUTAGES_S = (0, 2, 10)
TARGET_S = 5


async def measure(broker):
    heard, figures = set(), []
    kiosk = FleetBus(broker.address(KIOSK))
    for topic in (STATUS, RATINGS):
        kiosk.subscribe(topic, lambda name, *_, topic=topic: heard.add((name, topic.name)))
    async with contextlib.AsyncExitStack() as stack:
        await stack.enter_async_context(kiosk)
        for name in STATIONS:
            bus = Bus(broker.address(name), name, is_station=True)
            bus.publish(RATINGS, Ratings(session="s", final=True, look_source="head", habits=[]))
            bus.subscribe_kiosk(lambda online, name=name: online and heard.add((name, KIOSK)))
            await stack.enter_async_context(bus)
        await until(lambda: len(heard) == 3 * len(STATIONS))
        for outage_s in OUTAGES_S:
            broker.stop()
            await asyncio.sleep(outage_s)
            broker.start()
            heard.clear()
            back_at_s = time.monotonic()
            await until(lambda: len(heard) == 3 * len(STATIONS))
            took_s = time.monotonic() - back_at_s
            figures.append(
                Figure(f"All back, after {outage_s} s away", took_s, "s", target=at_most(TARGET_S))
            )
    return figures


if __name__ == "__main__":
    with gym_broker(*STATIONS) as rig:
        print(as_table([Result("broker_restart", asyncio.run(measure(rig)))]))
