"""Stations that replay one recorded match at the real rates, each on a connection of its own.

The time of sending stands in for the watts, the ball's x and the clock, so that a page shows its own age.
"""

import json
import select
import socket
import time
from collections.abc import Sequence
from typing import Any

from sim.codes import TICKS_PER_S
from trainer.app.bench.rigs.processes import scratch
from trainer.app.bench.rigs.steady_rider import TICK, steady_rider
from trainer.bus.listen import LOOPBACK
from trainer.bus.topics import FRAME, SESSION, STATUS, TELEMETRY, Topic

Recorded = dict[str, list[bytes]]

RECORDED_S = 10
STAMPS_PER_S = 100
BEATS_PER_S = 30
_STAMP = 987654321
_LIVE: tuple[Topic[Any], ...] = (FRAME, TELEMETRY, SESSION)


def record() -> Recorded:
    with scratch() as folder, steady_rider(folder) as (station, _):
        station.start()
        ticks = [station.play(TICK) for _ in range(RECORDED_S * TICKS_PER_S)]
    sent = {
        topic.name: [each.model_dump(mode="json") for tick in ticks for each in tick.get(topic.name, ())]
        for topic in (*_LIVE, STATUS)
    }
    stamped = {
        TELEMETRY.name: [each | {"power_w": _STAMP} for each in sent[TELEMETRY.name]],
        FRAME.name: [each | {"ball": each["ball"] | {"x_m": _STAMP}} for each in sent[FRAME.name]],
        SESSION.name: [
            each | {"clock_s": _STAMP} for each in sent[SESSION.name] if each["phase"] == "playing"
        ],
        STATUS.name: sent[STATUS.name][-1:],
    }
    return {
        name: [json.dumps(each, separators=(",", ":")).encode() for each in messages]
        for name, messages in stamped.items()
    }


def replay(port: int, names: Sequence[str], recorded: Recorded, began_s: float) -> None:
    """For ever. A beat is stamped with when it was due, so that a late sender counts against the kiosk."""
    links = [socket.create_connection((LOOPBACK, port)) for _ in names]
    for name, link in zip(names, links, strict=True):
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        link.sendall(_packet(0x10, _text("MQTT") + b"\x04\x02\x00\x3c" + _text(name)))
        link.sendall(_publish(STATUS, name, recorded[STATUS.name][0], 0))
    beat = int((time.monotonic() - began_s) * BEATS_PER_S)
    while True:
        beat += 1
        time.sleep(max(0, began_s + beat / BEATS_PER_S - time.monotonic()))
        payloads = [(topic, _stamped(recorded[topic.name], beat)) for topic in _LIVE]
        for index, (name, link) in enumerate(zip(names, links, strict=True)):
            due = (each for each in payloads if (beat + index) % (BEATS_PER_S // (each[0].rate_hz or 1)) == 0)
            link.sendall(b"".join(_publish(topic, name, payload, beat) for topic, payload in due))
        for link in select.select(links, [], [], 0)[0]:
            link.recv(4096)  # acknowledgements


def _stamped(payloads: Sequence[bytes], beat: int) -> bytes:
    return payloads[beat % len(payloads)].replace(
        b"%d" % _STAMP, b"%d" % (beat * STAMPS_PER_S // BEATS_PER_S)
    )


def _publish(topic: Topic[Any], name: str, payload: bytes, number: int) -> bytes:
    packet_id = (number % 65535 + 1).to_bytes(2) if topic.qos else b""
    return _packet(0x30 | topic.qos << 1 | topic.retain, _text(topic.path(name)) + packet_id + payload)


def _packet(kind: int, body: bytes) -> bytes:
    """MQTT by hand: no client library here sends 8,000 messages a second and leaves a core for the kiosk."""
    length, left = bytearray(), len(body)
    while left > 127:
        length.append(left % 128 + 128)
        left //= 128
    return bytes([kind, *length, left]) + body


def _text(text: str) -> bytes:
    return len(text).to_bytes(2) + text.encode()
