"""bleak's own BlueZ backend, against a fake org.bluez on a private bus."""

import asyncio
from contextlib import AsyncExitStack

import psutil
import pytest
from bleak import BleakScanner

from devices.bike import scan, search, source, uuids
from devices.bike.bluetooth import backend, connection, link
from devices.bike.bluetooth.connection import BluetoothTransport
from devices.bike.discovered import Ability, DiscoveredDevice
from devices.bike.factory import open_bike
from devices.bike.interface import BikeReading
from devices.bike.options import BikeOptions
from devices.bike.simulated.machine import Machine
from devices.bike.transport import LinkError
from devices.status import DeviceState, DeviceStatus
from tests.rigs.bluez import ABORTED, NO_ANSWER, fake_bluez, private_bus
from tests.rigs.sensors import SpeedSensor, Strap


def real_bike(wanted="auto", sensors=()):
    return open_bike(wanted, sensors, BikeOptions())


@pytest.fixture
async def start_bluez(riding, monkeypatch):
    async with AsyncExitStack() as stack:

        async def start(**options):
            rig = await stack.enter_async_context(fake_bluez(**options))
            monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", rig.env["DBUS_SYSTEM_BUS_ADDRESS"])
            rig.notify_power(180, 90)
            return rig

        yield start


@pytest.fixture
async def bluez(start_bluez):
    return await start_bluez()


async def test_a_ride_from_scan_to_release(bluez, riding):
    async with riding(real_bike(bluez.machine.name)) as ride:
        await ride.until(lambda: bluez.subscribed)
        bluez.notify_power(240, 92.5)
        await ride.until(lambda: BikeReading(240, 92.5) in ride.announced)
        assert ride.bike.status == DeviceStatus(DeviceState.CONNECTED, "Test trainer")
    assert bluez.machine.advertising


async def test_a_power_meter_gives_cadence_from_its_crank(start_bluez, riding):
    services = {uuids.CYCLING_POWER_SERVICE: uuids.CYCLING_POWER_MEASUREMENT}
    bluez = await start_bluez(machine=Machine(characteristic_by_service=services))
    bluez.notify_power(180, 200)
    async with riding(real_bike()) as ride:
        await ride.until(lambda: ride.reading == BikeReading(180, pytest.approx(200, abs=1)))


async def test_drops_are_recovered_and_leak_nothing(bluez, riding):
    async with riding(real_bike()) as ride:
        await ride.until_power(180)
        before = psutil.Process().num_fds(), len(asyncio.all_tasks())
        for power_w in range(200, 220):
            ride.announced.clear()
            bluez.machine.disconnect()
            bluez.notify_power(power_w, 90)
            await ride.until_power(power_w)
            assert BikeReading() in ride.announced
        assert psutil.Process().num_fds() <= before[0]
        assert len(asyncio.all_tasks()) <= before[1]


async def test_a_link_left_by_a_killed_program_is_taken_over(bluez, riding):
    bluez.connect_machine(bluez.machine)
    async with riding(real_bike(bluez.machine.address)) as ride:
        await ride.until_power(180)
        await ride.until(lambda: "WriteValue" in bluez.calls)  # It may have left a load on.
    assert "Connect" not in bluez.calls


async def test_a_bike_that_another_program_holds_is_not_written_to_unless_it_was_chosen(bluez, riding):
    bluez.connect_machine(bluez.machine)
    async with riding(real_bike()) as ride:
        await ride.until_problem("another program")
        await ride.until_power(180)
    assert "WriteValue" not in bluez.calls


async def test_a_link_made_at_the_second_try_is_kept(bluez, riding):
    bluez.failures["Connect"] = [ABORTED]
    async with riding(real_bike()) as ride:
        await ride.until(lambda: ride.bike.status.state is DeviceState.CONNECTED)
    assert bluez.calls.count("Connect") == 2


@pytest.mark.slow
async def test_a_bike_is_free_once_released_though_bluez_takes_its_time(bluez, riding):
    bluez.disconnects_after_s = 2.2
    async with riding(real_bike()) as ride:
        await ride.until_power(180)
    assert bluez.machine.advertising


async def test_a_bike_that_advertises_no_service_is_found_by_name(bluez, riding):
    bluez.advertises_services = False
    async with riding(real_bike()) as ride:
        await ride.until_problem("No bike was found")
    async with riding(real_bike("test trainer")) as ride:
        await ride.until_power(180)


async def test_stopping_mid_scan_stops_the_scan(bluez, riding, monkeypatch):
    monkeypatch.setattr(search, "SCAN_S", 60)
    monkeypatch.setattr(search, "COMPARE_S", 60)
    async with riding(real_bike()) as ride:
        await ride.until(lambda: bluez.discovering)
    assert not bluez.discovering


async def test_stopping_before_the_scan_is_acknowledged_stops_it_too(bluez, riding, monkeypatch):
    start = BleakScanner.start

    async def acknowledged_late(scanner):
        """Until BlueZ's answer is read, bleak has nothing to stop."""
        await start(scanner)
        stop, scanner._backend._stop = scanner._backend._stop, None
        await asyncio.sleep(0.2)
        scanner._backend._stop = stop

    monkeypatch.setattr(BleakScanner, "start", acknowledged_late)
    async with riding(real_bike()) as ride:
        await ride.until(lambda: bluez.discovering)
    assert not bluez.discovering


async def test_no_system_bus_is_retried_until_there_is_one(start_bluez, riding):
    async with riding(real_bike()) as ride:
        status = await ride.until_problem("no system D-Bus")
        assert (status.state, "--bike sim" in status.fix) == (DeviceState.DOWN, True)
        await start_bluez()
        await ride.until_power(180)


async def test_no_bluetooth_service(riding, monkeypatch):
    async with private_bus() as address:
        monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", address)
        async with riding(real_bike()) as ride:
            assert "start bluetooth" in (await ride.until_problem("service is not running")).fix


async def test_permission_denied_by_the_bus(start_bluez, riding):
    await start_bluez(policy='<deny send_destination="org.bluez"/>')
    async with riding(real_bike()) as ride:
        assert "usermod" in (await ride.until_problem("Permission")).fix


async def test_the_adapter_is_unplugged_and_switched_off_mid_ride(bluez, riding):
    async with riding(real_bike()) as ride:
        await ride.until_power(180)
        bluez.unplug_adapter()
        assert "Plug in" in (await ride.until_problem("No Bluetooth Low Energy adapter")).fix
        bluez.plug_in_adapter()
        await ride.until_power(180)
        bluez.power_adapter(False)
        assert "power on" in (await ride.until_problem("switched off")).fix
        assert ride.reading == BikeReading()
        bluez.power_adapter(True)
        await ride.until_power(180)


async def test_a_crash_of_bluez_is_outlived(bluez, riding, monkeypatch):
    monkeypatch.setattr(source, "QUIET_LINK_S", 0.2)
    monkeypatch.setattr(source, "DEAD_LINK_S", 0.3)
    async with riding(real_bike()) as ride:
        await ride.until_power(180)
        bluez.crash_and_restart()
        bluez.notify_power(190, 90)
        await ride.until_power(190)


@pytest.mark.parametrize(
    ("method", "error", "problem"),
    [
        ("StartDiscovery", "org.bluez.Error.InProgress", "adapter is busy"),
        ("StartDiscovery", "org.bluez.Error.Failed", "scan failed ([org.bluez.Error.Failed]"),
        ("Connect", "org.bluez.Error.InProgress", "adapter is busy"),
        ("Connect", "org.bluez.Error.Failed", "Could not connect to Test trainer"),
        ("Connect", NO_ANSWER, "Could not connect to Test trainer (timed out)"),
        ("StartNotify", "org.bluez.Error.Failed", "refused to send its data"),
        ("StartNotify", NO_ANSWER, "refused to send its data (timed out)"),
    ],
)
async def test_a_fault_is_named_then_recovered(bluez, riding, monkeypatch, method, error, problem):
    monkeypatch.setattr(connection, "CONNECT_TIMEOUT_S", 0.4)
    monkeypatch.setattr(link, "CALL_TIMEOUT_S", 0.2)
    bluez.failures[method] = [error] * 100
    async with riding(real_bike()) as ride:
        assert (await ride.until_problem(problem)).state is DeviceState.DOWN
        bluez.failures.clear()
        await ride.until_power(180)


async def test_one_refused_characteristic_of_two_still_rides(bluez, riding):
    bluez.failures["StartNotify"] = ["org.bluez.Error.NotAuthorized"]
    async with riding(real_bike()) as ride:
        await ride.until_power(180)
    assert bluez.calls.count("Connect") == 1


async def test_an_unanswered_disconnect_does_not_hang_a_shutdown(bluez, riding, monkeypatch):
    monkeypatch.setattr(backend, "RELEASE_TIMEOUT_S", 0.2)
    bluez.failures["Disconnect"] = [NO_ANSWER]
    async with asyncio.timeout(20), riding(real_bike()) as ride:
        await ride.until_power(180)
    assert ride.bike.status.state is DeviceState.OFF


async def test_sensors_share_one_scan_and_a_missing_one_does_not_hold_up_the_bike(
    start_bluez, riding, monkeypatch
):
    monkeypatch.setattr(search, "SCAN_S", 60)
    strap, speed = Strap(150), SpeedSensor()
    bluez = await start_bluez(others=[strap, speed])
    async with riding(real_bike(sensors=["Missing", "Strap", speed.address])) as ride:
        for _ in range(3):
            await ride.until(lambda: ride.reading == BikeReading(180, 60, 150))
            for machine in bluez.machines.values():
                machine.disconnect()
            await ride.until(lambda: ride.reading.power_w is None)
    assert (bluez.overlaps, bluez.discovering) == (0, False)


async def test_a_scan_lists_signal_and_abilities_and_knows_a_rower_by_its_service_data(start_bluez):
    rower = Machine("Rower", "F2:00:00:00:00:07", -70)
    bluez = await start_bluez(others=[Strap(60), rower])
    bluez.service_data[rower.address] = {uuids.FITNESS_MACHINE_SERVICE: b"\x01\x10\x00"}
    bluez.service_data[bluez.machine.address] = {uuids.FITNESS_MACHINE_SERVICE: b"\x01\x20\x00"}
    assert [(device.name, device.signal_dbm, device.abilities) for device in await scan.scan(0.2)] == [
        ("Strap", -30, {Ability.HEART_RATE}),
        ("Test trainer", -50, {Ability.FTMS, Ability.POWER}),
        ("Rower", -70, set()),
    ]


async def test_a_link_reads_and_gives_att_codes_and_times_out(bluez, monkeypatch):
    transport = BluetoothTransport(backend.Backend())
    device = await search.Search(
        DiscoveredDevice("", bluez.machine.address), search.Transports(transport), "bike"
    ).find(bool)
    async with transport.connect(device) as connected:
        assert await connected.read(uuids.POWER_RANGE) == bluez.machine.read(uuids.POWER_RANGE)
        with pytest.raises(LinkError, match="ATT error 0xfd") as unsubscribed:
            await connected.write(uuids.CONTROL_POINT, b"\0")
        assert unsubscribed.value.att_code == 0xFD
        monkeypatch.setattr(link, "CALL_TIMEOUT_S", 0.05)
        bluez.failures["WriteValue"] = ["org.bluez.Error.InProgress"] * 1000
        with pytest.raises(LinkError, match="timed out"):
            await connected.write(uuids.CONTROL_POINT, b"\0")
