"""One kiosk follows many stations through Mosquitto: how far behind its page is, and whose frames it took.

.ci/with-programs .venv/bin/python -m tests.benchmarks.kiosk [STATIONS] [PITCHES] [SECONDS]

Each station has a connection of its own and replays a simulated match at the real rates. The time of sending
stands in for the watts, the ball's x and the clock, and is read back from the page's WebSocket.
"""

import asyncio
import json
import multiprocessing
import re
import select
import socket
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil

from tests.rigs.kiosk import running_kiosk, wall_page
from tests.rigs.mosquitto import mosquitto
from tests.rigs.waiting import until
from trainer.bus.topics import FRAME, SESSION, STATUS, TELEMETRY

STATIONS, PITCHES, SECONDS = 200, 25, 20
RECORDED_S = 10
SETTLE_S = 2
TARGET_S = 1.0
STAMP = 987654321
STAMPS_PER_S = 100
_STAMPED = {
    "telemetry": lambda message: message | {"power_w": STAMP},
    "frame": lambda message: message | {"ball": message["ball"] | {"x_m": STAMP}},
    "session": lambda message: message | {"clock_s": STAMP},
    "status": lambda message: message,
}


def record():
    from tests.rigs.station import pedalled

    rig, _ = pedalled()
    rig.command("start")
    rig.play(RECORDED_S)
    rig.close()
    sent = {name: [each.model_dump(mode="json") for each in rig.sent[name]] for name in _STAMPED}
    sent["session"] = [each for each in sent["session"] if each["phase"] == "playing"]
    sent["status"] = sent["status"][-1:]
    return {
        name: [json.dumps(_STAMPED[name](each), separators=(",", ":")).encode() for each in messages]
        for name, messages in sent.items()
    }


def _packet(kind, body):
    """MQTT by hand: no client library here sends 8,000 messages a second and leaves a core for the kiosk."""
    length, left = bytearray(), len(body)
    while left > 127:
        length.append(left % 128 + 128)
        left //= 128
    return bytes([kind, *length, left]) + body


def _text(text):
    return len(text).to_bytes(2) + text.encode()


def _publish(topic, name, payload, number):
    packet_id = (number % 65535 + 1).to_bytes(2) if topic.qos else b""
    return _packet(0x30 | topic.qos << 1 | topic.retain, _text(topic.path(name)) + packet_id + payload)


def replay(port, names, recorded, began_s, sent):
    """A beat is stamped with when it was due, so that a late sender counts against the kiosk."""
    links = [socket.create_connection(("127.0.0.1", port)) for _ in names]
    for name, link in zip(names, links, strict=True):
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        link.sendall(_packet(0x10, _text("MQTT") + b"\x04\x02\x00\x3c" + _text(name)))
        link.sendall(_publish(STATUS, name, recorded["status"][0], 0))
    beat = int((time.monotonic() - began_s) * FRAME.rate_hz)
    while True:
        beat += 1
        time.sleep(max(0, began_s + beat / FRAME.rate_hz - time.monotonic()))
        stamp = str(beat * STAMPS_PER_S // FRAME.rate_hz).encode()
        payloads = {
            topic: recorded[topic.name][beat % len(recorded[topic.name])].replace(str(STAMP).encode(), stamp)
            for topic in (FRAME, TELEMETRY, SESSION)
        }
        for index, (name, link) in enumerate(zip(names, links, strict=True)):
            due = [topic for topic in payloads if (beat + index) % (FRAME.rate_hz // topic.rate_hz) == 0]
            link.sendall(b"".join(_publish(topic, name, payloads[topic], beat) for topic in due))
        sent.value += len(names)
        for link in select.select(links, [], [], 0)[0]:
            link.recv(4096)  # acknowledgements


class Ages:
    """At each update, the age of everything on the page, so that a station which is skipped counts too."""

    def __init__(self, page, began_s):
        self._page, self._began_s = page, began_s
        self.of = {"watts": [], "pitches": []}
        self.ever_grey = set()

    def note(self, update, at_s):
        now_s, page = at_s - self._began_s, self._page
        self.of["watts"] += [now_s - each["power_w"] / STAMPS_PER_S for each in page.meters.values()]
        self.of["pitches"] += [now_s - each["ball"][0] / STAMPS_PER_S for each in page.pitches.values()]
        self.ever_grey |= {name for name, presence in page.presences().items() if presence != "live"}


def _running_and_queueing_s(process):
    return np.array(Path(f"/proc/{process.pid}/schedstat").read_text().split()[:2], float) / 1e9


async def follow(broker, folder, names, watched, seconds, began_s, sent):
    async with running_kiosk(broker.url, folder) as kiosk, wall_page(await kiosk.address("Page")) as page:
        await page.watch(*watched)
        await until(lambda: len(page.meters) == len(names) and len(page.pitches) == len(watched), "them all")
        await asyncio.sleep(SETTLE_S)
        ages, process = Ages(page, began_s), psutil.Process(kiosk.process.pid)
        page.on_update, page.received_bytes, sent_before = ages.note, 0, sent.value
        spent_s, resident = _running_and_queueing_s(process), process.memory_info().rss
        await asyncio.sleep(seconds)
        print(f"{len(names)} stations sent {(sent.value - sent_before) / seconds:.0f} frames a second")
        for what, each in ages.of.items():
            median_s, p99_s, worst_s = np.percentile(each, [50, 99, 100])
            verdict = "met" if worst_s < TARGET_S else "MISSED"
            print(
                f"  {what:<8} behind by median {median_s:.2f}  p99 {p99_s:.2f}  max {worst_s:.2f} s", end=""
            )
            print(f"  (under {TARGET_S:.0f} s: {verdict})")
        print(f"  ever greyed out: {len(ages.ever_grey)} stations")
        running, queueing = (_running_and_queueing_s(process) - spent_s) / seconds
        print(f"  kiosk: on a core {running:.0%} of the time and waiting for one {queueing:.0%};", end=" ")
        print(f"{resident / 2**20:.0f} MB growing to {process.memory_info().rss / 2**20:.0f} MB")
        print(f"  page: {page.received_bytes / seconds / 1000:.0f} kB a second")


def main(stations=STATIONS, pitches=PITCHES, seconds=SECONDS):
    names = [f"bike-{number}" for number in range(1, stations + 1)]
    recorded, watched = record(), names[:pitches]
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "subscriptions.log")
        with mosquitto(["allow_anonymous true", "log_type subscribe", f"log_dest file {log}"]) as broker:
            began_s, sent = time.monotonic(), multiprocessing.Value("q")
            sender = multiprocessing.Process(
                target=replay, args=(broker.port, names, recorded, began_s, sent)
            )
            sender.start()
            try:
                asyncio.run(follow(broker, folder, names, watched, seconds, began_s, sent))
            finally:
                sender.kill()
        taken = set(re.findall(r"trainer/(\S+)/(?:frame|#|\+)$", log.read_text(), re.M))
    verdict = "exactly those" if taken == set(watched) else f"NOT those: {sorted(taken ^ set(watched))}"
    print(f"  frames taken, by the broker's log: of {len(taken)} stations; {len(watched)} shown, {verdict}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
