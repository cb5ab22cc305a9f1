"""What a bike says: its packets, Direct Connect's frames, and a log of either."""

import json
from contextlib import suppress
from dataclasses import replace

from devices.bike import packet_log, uuids
from devices.bike.codecs import CODECS
from devices.bike.codecs.control_point import ControlReply
from devices.bike.codecs.heart_rate import HeartRate
from devices.bike.codecs.packet import PacketError
from devices.bike.codecs.speed_cadence import SpeedCadence
from devices.bike.direct_connect import framing
from devices.bike.direct_connect.framing import Deframer, Frame, FrameError, Kind
from devices.bike.meter import Calibration, Meter
from devices.bike.packet_log import Connect, Drop, Entry, Has, Notify, Read
from devices.bike.packet_log_reader import LogError, parse_log, read_log
from devices.bike.simulated.machine import Machine
from devices.bike.simulated.replay import ReplayedBike
from devices.bike.virtual_power import PowerCurve
from tests.stress.fuzz.mutations import in_text
from tests.stress.fuzz.target import Target
from trainer.app.cli.bike import DECODERS

_DECODERS = [*DECODERS.items(), (uuids.CONTROL_POINT, ControlReply)]
_GAPS_PER_S = 20


def _ride():
    """When, on which characteristic, and what."""
    machine = Machine()
    machine.pedal(200, 90, 140)
    said = []
    for uuid in CODECS:
        machine.subscribers[uuid] = lambda data, uuid=uuid: said.append((uuid, data))
    for second in range(3):
        machine.report(second)
        wheel = SpeedCadence(wheel_revs=4 * second, wheel_event_s=second)
        said.append((uuids.SPEED_CADENCE_MEASUREMENT, wheel.encode()))
        said.append((uuids.HEART_RATE_MEASUREMENT, HeartRate(heart_rate_bpm=140).encode()))
        yield from ((second, *each) for each in said)
        said.clear()
    yield from ((3, uuid, value.encode()) for uuid, value in machine.ftms.values.items())


def _meter():
    return Meter(CODECS, Calibration(4, 3500, PowerCurve((-50, 3, 0, 0.05))))


def _hear(meter, uuid, codec, data, now_s):
    try:
        packet = codec.parse(data)
    except PacketError:
        return
    json.dumps(packet.carried(), allow_nan=False)
    with suppress(PacketError):
        packet.encode()
    if uuid in CODECS:
        meter.feed(uuid, packet.sample(), now_s)
    reading = meter.reading(now_s)
    assert reading.power_w is None or 0 <= reading.power_w <= 3000
    assert reading.cadence_rpm is None or 0 <= reading.cadence_rpm <= 250
    assert reading.heart_rate_bpm is None or 20 <= reading.heart_rate_bpm <= 250


def packets(_folder):
    """An input is packets, each led by three bytes: its decoder, the time since the last, and its length."""

    def use(content):
        meter, now_s = _meter(), 0.0
        for _ in range(40):
            if len(content) < 3:
                break
            kind, gap, size = content[:3]
            now_s += gap / _GAPS_PER_S
            _hear(meter, *_DECODERS[kind % len(_DECODERS)], content[3 : 3 + size], now_s)
            content = content[3 + size :]
        assert meter.reading(now_s + 4).power_w is None, "watts outlive their packet"

    records = [(uuid, bytes([list(DECODERS).index(uuid), 5, len(data)]) + data) for _, uuid, data in _ride()]
    seeds = [b"".join(record for each, record in records if each == uuid) for uuid in DECODERS]
    return Target([*filter(None, seeds), b"".join(record for _, record in records)], use)


def direct_connect(_folder):
    """An input is the size of each read, then the stream."""

    def use(content):
        size, stream = sum(content[:1]) + 1, content[1:]
        deframer, meter = Deframer(), _meter()
        frames = [f for at in range(0, len(stream), size) for f in deframer.feed(stream[at : at + size])]
        assert frames == Deframer().feed(stream), "where the reads fall changes the frames"
        whole = b"".join(frame.encode() for frame in frames)
        assert stream.startswith(whole)
        assert len(stream) - len(whole) < framing.HEADER.size + framing.MAX_BODY_BYTES
        for now_s, frame in enumerate(frames[:40]):
            if frame.kind == Kind.LIST_SERVICES:
                list(map(framing.with_uuid, framing.listed_services(frame.body)))
            elif frame.kind == Kind.LIST_CHARACTERISTICS:
                list(map(framing.with_uuid, framing.listed_characteristics(frame.body)))
            elif frame.kind == Kind.NOTIFICATION:
                uuid, data = framing.split_uuid(frame.body)
                if uuid in DECODERS:
                    _hear(meter, uuid, DECODERS[uuid], data, now_s)

    service, characteristic = map(framing.with_uuid, (uuids.sig_uuid(0x1826), uuids.INDOOR_BIKE_DATA))
    frames = [
        Frame(Kind.LIST_SERVICES, 1, body=service),
        Frame(Kind.LIST_CHARACTERISTICS, 2, body=service + characteristic + b"\x04"),
        *(Frame(Kind.NOTIFICATION, body=framing.with_uuid(uuid, data)) for _, uuid, data in _ride()),
    ]
    return Target(
        [b"\x07" + b"".join(f.encode() for f in frames[:count]) for count in (2, 8)], use, FrameError
    )


def _written(entries):
    return packet_log.header() + "".join(map(packet_log.line_of, entries))


def packet_logs(folder):
    path = folder / "bike.log"

    def use(content):
        path.write_bytes(content)
        entries, meter = read_log(path), _meter()
        assert ReplayedBike(path).reading(0).power_w is None
        rounded = [replace(entry, at_s=round(entry.at_s, 3)) for entry in entries]
        assert parse_log(_written(entries)) == rounded
        for entry in entries[:40]:
            if isinstance(event := entry.event, Notify) and event.characteristic in CODECS:
                _hear(meter, event.characteristic, CODECS[event.characteristic], event.data, entry.at_s)

    said = (Entry(at_s, 1, (Notify if uuid in CODECS else Read)(uuid, data)) for at_s, uuid, data in _ride())
    entries = [Entry(0, 1, Connect("A bike")), Entry(0, 1, Has(tuple(CODECS))), *said, Entry(4, 1, Drop())]
    return Target([_written(entries).encode()], use, LogError, in_text)
