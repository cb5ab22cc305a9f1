"""`trainer bench latency`, with each packet leaving a fake org.bluez and crossing D-Bus and bleak.

.ci/with-programs .venv/bin/python -m tests.benchmarks.bluetooth_latency
"""

import asyncio
import signal

from tests.rigs.bluez import fake_bluez
from tests.rigs.daemon import STATION, running_daemon
from tests.rigs.mosquitto import mosquitto
from trainer.app.bench.figures import Result
from trainer.app.bench.latency import time_packets
from trainer.app.bench.table import as_table
from trainer.app.engine_compile import load_engine


async def measure(name, *options):
    async with fake_bluez() as bluez:
        bike = "--bike", bluez.machine.address, "--control", "off"
        async with running_daemon(
            "--simulate", "--format", "11v11", *bike, *options, env=bluez.env
        ) as daemon:
            figures = await time_packets(bluez.machine, await daemon.address("MQTT"), STATION)
            await daemon.stop(signal.SIGTERM)
    return Result(name, figures)


async def main():
    built_in = await measure("built-in broker")
    with mosquitto() as broker:
        print(as_table([built_in, await measure("Mosquitto", "--broker", broker.url)]))


if __name__ == "__main__":
    load_engine()
    asyncio.run(main())
