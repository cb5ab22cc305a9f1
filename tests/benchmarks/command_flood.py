"""A station's answer to 500 commands at once over a slow link: python -m tests.benchmarks.command_flood

The delay is between the station and Mosquitto. A `pause` comes early in the flood, where it is obeyed.
"""

import asyncio
import logging
import time
from itertools import pairwise

from tests.rigs.daemon import running_daemon, watching
from tests.rigs.mosquitto import mosquitto
from tests.rigs.slow_link import slow_link
from trainer.app.bench.figures import Figure, Result, at_least, at_most
from trainer.app.bench.table import as_table

COMMANDS = 500
ROUND_TRIPS_MS = (20, 35, 70)
WATCH_S = 10


async def measure(broker, round_trip_ms):
    async with (
        slow_link(broker.port, round_trip_ms / 2000) as link,
        running_daemon("--simulate", "--broker", f"mqtt://127.0.0.1:{link.port}"),
        watching(broker.url) as watcher,
    ):
        await watcher.next("session", lambda session: session["phase"] == "playing")
        began_s = time.monotonic()
        await asyncio.gather(
            *(
                watcher.send("command", {"id": number, "action": "pause" if number == 10 else "skip"})
                for number in range(COMMANDS)
            )
        )
        await asyncio.sleep(began_s + WATCH_S - time.monotonic())
        sessions_s = [began_s, *(at_s for at_s in watcher.arrived_s["session"] if at_s > began_s)]
        gap_s = max(later - earlier for earlier, later in pairwise([*sessions_s, time.monotonic()]))
        replies, last_s = len(watcher.seen["reply"]), watcher.arrived_s["reply"][-1] - began_s
    return [
        Figure(f"{round_trip_ms} ms: longest wait for `session`", gap_s, "s", target=at_most(1.5)),
        Figure("Replies", replies, f"of {COMMANDS}", target=at_least(COMMANDS)),
        Figure("To the last reply", last_s, "s"),
    ]


if __name__ == "__main__":
    logging.getLogger("mqtt").setLevel(logging.ERROR)  # aiomqtt would warn of each command that waits
    figures = []
    for milliseconds in ROUND_TRIPS_MS:
        with mosquitto() as rig:
            figures += asyncio.run(measure(rig, milliseconds))
    print(as_table([Result("command_flood", figures)]))
