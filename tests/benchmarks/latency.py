"""Bike notification to MQTT subscriber, during a match, beside a bare MQTT round trip.

    python -m tests.benchmarks.latency

Each packet leaves a fake org.bluez, crosses D-Bus, bleak, the daemon and the broker, and is timed at a
separate client. Needs dbus-daemon and Mosquitto.
"""

import asyncio
import random
import signal
import statistics
import time

from tests.rigs.bluez import fake_bluez
from tests.rigs.daemon import running_daemon, watching
from tests.rigs.mosquitto import mosquitto
from tests.rigs.waiting import until
from trainer.warmup import warm_up

PACKETS = 500
TARGET_P99_MS = 25


async def arrival_s(watcher, topic, power_w, since):
    def find():
        pairs = zip(watcher.seen[topic][since:], watcher.arrived_s[topic][since:], strict=True)
        return next((at_s for message, at_s in pairs if message["power_w"] == power_w), None)

    return await until(find, f"{power_w} W on `{topic}`")


async def delay_ms(watcher, topic, send, power_w):
    await asyncio.sleep(random.uniform(0, 0.02))  # so that packets meet every part of the tick
    since, sent_s = len(watcher.seen[topic]), time.monotonic()
    await send(power_w)
    return 1000 * (await arrival_s(watcher, topic, power_w, since) - sent_s)


async def measure(name, *options):
    async with (
        fake_bluez() as bike,
        running_daemon("--simulate", "--bike", "auto", "--format", "11v11", *options, env=bike.env) as daemon,
        watching(await daemon.address("MQTT")) as watcher,
    ):

        async def pedal(power_w):
            bike.notify_power(power_w, 90)

        async def echo(power_w):
            await watcher.send("echo", {"power_w": power_w}, qos=0)

        await watcher.first("frame")
        await until(lambda: bike.subscribed, "the bike to be connected")
        await watcher.next("telemetry", lambda telemetry: telemetry["power_w"] is not None)
        ours, bare = [], []
        for packet in range(PACKETS):
            ours.append(await delay_ms(watcher, "telemetry", pedal, 100 + packet % 200))
            bare.append(await delay_ms(watcher, "echo", echo, packet))
        await daemon.stop(signal.SIGTERM)
    print(f"{name}, {PACKETS} packets (target: p99 at most {TARGET_P99_MS} ms)")
    for label, delays in (("bike to subscriber", ours), ("bare MQTT round trip", bare)):
        percentiles = statistics.quantiles(delays, n=100, method="inclusive")
        p50, p99 = percentiles[49], percentiles[98]
        print(f"  {label:<22}p50 {p50:5.1f}   p99 {p99:5.1f}   max {max(delays):5.1f} ms")


async def main():
    await measure("Embedded broker")
    with mosquitto() as broker:
        await measure("Mosquitto", "--broker", broker.url)


if __name__ == "__main__":
    warm_up()
    asyncio.run(main())
