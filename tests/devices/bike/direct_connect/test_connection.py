import asyncio
from contextlib import aclosing

import psutil
import pytest

from devices.bike import scan, search, uuids
from devices.bike.bluetooth.connection import BluetoothTransport
from devices.bike.control import ControlMode
from devices.bike.direct_connect import discovery, link
from devices.bike.direct_connect.connection import DirectConnectTransport
from devices.bike.discovered import Ability, DiscoveredDevice
from devices.bike.factory import open_bike
from devices.bike.interface import BikeReading, Load
from devices.bike.options import BikeOptions, Remembered
from devices.bike.simulated.backend import in_process_backend
from devices.bike.simulated.machine import Machine
from devices.bike.transport import LinkError
from devices.status import DeviceState
from tests.rigs.direct_connect import LOOPBACK, announced, announcement, direct_connect
from tests.rigs.processes import posix_only


@pytest.fixture
async def server(riding):
    async with direct_connect() as rig:
        rig.machine.pedal(180, 90)
        yield rig


def bike_at(server):
    return open_bike(server.address, (), BikeOptions())


@pytest.mark.parametrize("chunk_bytes", [1, 23, 65536])
async def test_a_controlled_ride_however_tcp_cuts_the_frames(riding, chunk_bytes):
    async with direct_connect(chunk_bytes=chunk_bytes) as server:
        server.machine.pedal(180, 90, 140)
        async with riding(bike_at(server)) as ride:
            await ride.until(lambda: ride.reading == BikeReading(180, 90, 140))
            await ride.under_load(Load(150, hold=True), lambda: server.machine.brake.load_w() > 15)
            assert server.machine.brake.mode is ControlMode.ERG
        assert (server.machine.brake.load_w() < 10, server.connections) == (True, 1)


@posix_only
async def test_dropped_sockets_clear_the_reading_recover_and_leak_nothing(riding, server):
    async with riding(bike_at(server)) as ride:
        await ride.until_power(180)
        before = psutil.Process().num_fds(), len(asyncio.all_tasks())
        for power_w, drop in enumerate([server.machine.disconnect, server.reset] * 2):
            ride.announced.clear()
            server.send(b"\x01\x06\x00")  # Half a header must not spoil the next link.
            await asyncio.sleep(0)
            drop()
            await ride.until(lambda: BikeReading() in ride.announced)
            server.machine.pedal(power_w, 90)
            await ride.until_power(power_w)
        assert psutil.Process().num_fds() <= before[0]
        assert len(asyncio.all_tasks()) <= before[1]


async def test_a_dropped_socket_is_not_put_down_to_radio_range(riding, server):
    async with riding(bike := bike_at(server)) as ride:
        await ride.until_power(180)
        server.reset()
        await ride.until(lambda: "Wi-Fi" in (bike.status.fix or ""))


async def test_a_pulled_cable_is_noticed_though_no_socket_closes(riding, server, monkeypatch):
    monkeypatch.setattr(link, "PROBE_AFTER_S", 0.03)
    monkeypatch.setattr(link, "CALL_TIMEOUT_S", 0.1)
    async with riding(bike_at(server)) as ride:
        await ride.until_power(180)
        server.answers = False
        await ride.until_problem("does not answer")
        server.answers = True
        await ride.until_power(180)


async def test_a_trainer_that_is_off_or_taken_is_waited_for(riding):
    async with direct_connect() as server:
        server.machine.connect(lambda: None)
        async with riding(bike_at(server)) as ride:
            assert "other app" in (await ride.until_problem("closed the connection")).fix
    async with riding(bike_at(server)) as ride:
        assert (await ride.until_problem("refused the connection")).state is DeviceState.SEARCHING
        async with direct_connect(port=server.port):
            await ride.until_power(0)


@pytest.mark.parametrize(
    ("junk", "cause"),
    [
        (b"HTTP/1.1 400", "version 72"),
        (b"\x01\x06\0\0\xff\xff", "65535 bytes"),
        (b"\x01\x06\0\0\0\0", "UUID"),
    ],
)
async def test_calls_fail_with_the_cause(server, junk, cause):
    async with DirectConnectTransport().connect(DiscoveredDevice("Trainer", server.address)) as connected:
        server.send(b"\x01\x63\0\0\0\1x" + b"\x01\x03\xee\0\0\0")  # An unknown kind, and a stray reply
        assert await connected.read(uuids.POWER_RANGE) == server.machine.read(uuids.POWER_RANGE)
        with pytest.raises(LinkError, match=r"refused to write \(code 5\)"):
            await connected.write(uuids.POWER_RANGE, b"\0")
        server.send(junk)
        with pytest.raises(LinkError, match=f"does not speak Direct Connect.*{cause}"):
            await connected.read(uuids.POWER_RANGE)
        assert connected.dropped.is_set()


async def test_mdns_finds_one_trainer_on_two_transports_and_follows_it(riding, server, monkeypatch):
    monkeypatch.setenv(discovery.SWITCH, LOOPBACK)
    monkeypatch.setattr(search, "COMPARE_S", 20)
    machine = server.machine
    # Another run of this test may be announcing on the same loopback.
    machine.name, machine.address = (
        f"Trainer {server.port}",
        f"F2:00:00:00:{server.port.to_bytes(2).hex(':')}",
    )
    async with announced(server):
        survey = scan.Scan([DirectConnectTransport(), BluetoothTransport(in_process_backend(machine))])
        async with asyncio.timeout(20), aclosing(survey.looks()) as looks:
            heard = []
            while not any(device.on_network for device in heard):
                heard = [device for device in await anext(looks) if device.name == machine.name]
        abilities = {Ability.FTMS, Ability.POWER}
        assert heard == [DiscoveredDevice(machine.name, server.address, -50, abilities, machine.address)]

        before_its_lease_ended = Remembered(f"tcp://{LOOPBACK}:1", machine.name, power_scale=0.5)
        async with riding(open_bike("auto", (), BikeOptions(remembered_bike=before_its_lease_ended))) as ride:
            await ride.until_power(90)


@posix_only
async def test_with_discovery_off_a_remembered_trainer_is_tried_where_it_was(riding, server, monkeypatch):
    monkeypatch.setattr(discovery, "AsyncZeroconf", None)
    options = BikeOptions(remembered_bike=Remembered(server.address, "Mine"))
    async with riding(open_bike("auto", (), options, in_process_backend(Machine()))) as ride:
        await ride.until_power(180)
    with pytest.raises(LinkError, match="no system D-Bus"):
        await scan.scan(20)


@pytest.mark.parametrize(
    ("services", "abilities"),
    [
        ("0x1818, 0x180D", {Ability.POWER, Ability.HEART_RATE}),
        (f"junk,{uuids.CYCLING_POWER_SERVICE.upper()}", {Ability.POWER}),
        ("180d", {Ability.HEART_RATE}),
        (b"\xff", {Ability.FTMS}),
        (None, {Ability.FTMS}),
    ],
)
def test_abilities_as_makers_write_them(services, abilities):
    trainer = discovery.announced_trainer(announcement("KICKR 1", 9, ble_service_uuids=services))
    assert trainer == DiscoveredDevice("KICKR 1", f"tcp://{LOOPBACK}:9", None, abilities)
