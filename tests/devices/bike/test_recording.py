import asyncio
import errno
import io
import time

import pytest

from devices.bike import packet_log, uuids
from devices.bike.bluetooth.connection import BluetoothTransport
from devices.bike.discovered import DiscoveredDevice
from devices.bike.interface import BikeReading, Load
from devices.bike.options import BikeOptions
from devices.bike.packet_log import Connect, Drop, Notify, Read
from devices.bike.packet_log_reader import parse_log, read_log
from devices.bike.recording import PacketRecorder, without_address
from devices.bike.search import Transports
from devices.bike.simulated.backend import in_process_backend
from devices.bike.simulated.machine import Machine
from devices.bike.simulated.replay import ENDED, ReplayedBike
from devices.bike.transport import LinkError
from devices.bike.virtual_power import PowerCurve
from tests.rigs.sensors import SpeedSensor, Strap
from tests.rigs.skipping_clock import on_a_skipping_clock


async def record(file, machines, seconds, sensors=(), meanwhile=None):
    recording = PacketRecorder(file, Transports(BluetoothTransport(in_process_backend(*machines))), print)
    jobs = [machine.run() for machine in machines] + ([meanwhile] if meanwhile else [])
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        await recording.run(machines[0].name, sensors, seconds)
    finally:
        for task in tasks:
            task.cancel()
    return recording


async def replay(path, options=None):
    """Each reading that was announced, with its time."""
    bike, readings = ReplayedBike(path, options), []
    task = asyncio.create_task(
        bike.run(lambda: readings.append((time.monotonic(), bike.reading(time.monotonic()))))
    )
    for _ in range(1000):
        bike.ask(Load(300), time.monotonic())
        await asyncio.sleep(0.1)
        if bike.status == ENDED:
            break
    assert (bike.status, task.done()) == (ENDED, False)
    task.cancel()
    return readings


@on_a_skipping_clock
async def test_a_ride_with_a_strap_and_a_drop_is_only_read_and_plays_back(tmp_path):
    trainer, path = Machine("Trainer B1CE"), tmp_path / "ride.log"
    trainer.write = lambda *_: pytest.fail("a recording must not write")
    trainer.pedal(150, 80)

    async def drop_and_push():
        await asyncio.sleep(7.5)
        trainer.pedal(300, 100)
        trainer.disconnect()

    with path.open("w") as file:
        machines = [trainer, Strap(141)]
        await record(file, machines, 10, ["Strap", machines[1].address], drop_and_push())

    entries = read_log(path)
    links = [(entry.device, entry.event) for entry in entries if isinstance(entry.event, Connect | Drop)]
    assert links == [(1, Connect("Trainer")), (2, Connect("Strap")), (1, Drop()), (1, Connect("Trainer"))]
    for uuid in (uuids.MACHINE_FEATURE, uuids.POWER_RANGE, uuids.LEVEL_RANGE):
        assert Read(uuid, trainer.read(uuid)) in [entry.event for entry in entries]
    assert trainer.advertising

    readings = [reading for _, reading in await replay(path)]
    assert readings.index(BikeReading(150, 80, 141)) < readings.index(BikeReading(None, None, 141), 4)
    assert BikeReading(300, 100, 141) in readings
    assert readings[-1] == BikeReading()


@on_a_skipping_clock
async def test_a_replay_keeps_the_pace_and_loses_no_packet_to_connecting_or_a_long_silence(tmp_path):
    times_s = [500, 500.25, 502, 545, 545.5]
    lines = [f"{at_s} 3 notify 2a63 4 0000{watts:02x}00\n" for watts, at_s in enumerate(times_s, 101)]
    (path := tmp_path / "cut.log").write_text(packet_log.header() + "".join(lines))
    began_s = time.monotonic()
    heard = [(at_s, reading.power_w) for at_s, reading in await replay(path) if reading.power_w]
    assert [watts for _, watts in heard] == [101, 102, 103, 104, 105]
    assert [at_s - began_s for at_s, _ in heard] == pytest.approx([t - 500 for t in times_s], abs=0.1)


@on_a_skipping_clock
async def test_a_speed_sensor_replays_through_the_riders_curve(tmp_path):
    with (path := tmp_path / "wheel.log").open("w") as file:
        await record(file, [SpeedSensor()], 4)
    readings = await replay(path, BikeOptions(curve=PowerCurve.parse("0,10,0,0")))
    assert any(reading.power_w for _, reading in readings)


@on_a_skipping_clock
async def test_a_missing_bike_ends_it_and_a_missing_sensor_is_told_once(capsys):
    asleep, file = Machine(), io.StringIO()
    asleep.switched_on = False
    with pytest.raises(LinkError, match="was not found"):
        await record(file, [asleep], 20)
    assert file.getvalue() == ""

    assert (await record(file, [Machine()], 20, ["Strap"])).packets >= 40
    assert capsys.readouterr().out.count('"Strap" was not found') == 1


@on_a_skipping_clock
async def test_a_recording_stops_while_its_log_can_still_be_read(monkeypatch):
    class FullDisk(io.StringIO):
        def write(self, text):
            if self.tell() > 600:
                raise OSError(errno.ENOSPC, "No space left on device")
            return super().write(text)

    assert (await record(FullDisk(), [Machine()], 60)).cut_short == "No space left on device"
    monkeypatch.setattr(packet_log, "MAX_LOG_BYTES", 800)
    recording = await record(file := io.StringIO(), [Machine()], 60)
    assert "at most" in recording.cut_short
    assert len(file.getvalue()) <= 800
    assert recording.packets == sum(isinstance(entry.event, Notify) for entry in parse_log(file.getvalue()))


@pytest.mark.parametrize(
    ("name", "address", "kept"),
    [
        ("KICKR CORE 5A2B", "F2:00:11:22:5A:2B", "KICKR CORE"),
        ("Bike f2-00-11-22-5a-2b v2", "F2:00:11:22:5A:2B", "Bike  v2"),
        ("FS-225A2B", "F2:00:11:22:5A:2B", "FS-"),
        ("tcp://gym.lan:36866", "tcp://gym.lan:36866", ""),
        ("tcp://gym.lan", "tcp://gym.lan", ""),
        ("Trainer 10.0.0.4", "tcp://10.0.0.4:36866", "Trainer"),
    ],
)
def test_a_name_loses_the_address_in_it(name, address, kept):
    assert without_address(name, DiscoveredDevice(name, address)) == kept
