"""Control through bleak's own BlueZ backend, against a fake org.bluez on a private bus."""

from devices.bike.control import ControlMode, controller, governor
from devices.bike.factory import open_bike
from devices.bike.interface import Load
from devices.bike.options import BikeOptions
from devices.bike.simulated.ftms import AttError
from tests.rigs.bluez import fake_bluez
from tests.rigs.controlled_ride import running, trainer
from tests.rigs.waiting import until


async def test_an_inherited_load_a_refusal_a_drop_and_a_shutdown(riding, monkeypatch):
    monkeypatch.setattr(controller, "STEP_S", 0.02)
    monkeypatch.setattr(governor, "RISE_S", 0.5)
    machine = trainer()
    async with fake_bluez(machine) as bluez:
        monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", bluez.env["DBUS_SYSTEM_BUS_ADDRESS"])
        bluez.connect_machine(machine)  # As a killed daemon leaves it.
        machine.brake.set(ControlMode.ERG, 350)
        async with running(open_bike(machine.address, [], BikeOptions())) as ride:
            await until(lambda: machine.is_light)
            machine.refusals, ride.load = [AttError(0x81)], Load(60, hold=True)
            await until(lambda: ride.power_w == 60)
            assert machine.loads_w[2:] == sorted(machine.loads_w[2:])  # The refusal did not restart the ramp.
            before = len(machine.loads_w)
            machine.disconnect()
            await until(lambda: 0 in machine.loads_w[before:] and machine.load_w == 60)
        assert (machine.is_light, machine.advertising) == (True, True)
