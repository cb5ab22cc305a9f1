"""A fake org.bluez on a private D-Bus, with a simulated machine in range.

bleak's own BlueZ backend runs against it unchanged, in any process that has the rig's `env`.
"""

import asyncio
import tempfile
import time
from collections import defaultdict
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path

from dbus_fast import Message, MessageType, Variant
from dbus_fast.aio import MessageBus

from devices.bike.simulated.machine import ADVERTISE_EVERY_S, Machine
from tests.rigs.programs import require

ADAPTER = "/org/bluez/hci0"
OBJECT_MANAGER = "org.freedesktop.DBus.ObjectManager"
PROPERTIES = "org.freedesktop.DBus.Properties"
SIGNATURES = {
    **dict.fromkeys(["Address", "Alias", "Name", "UUID"], "s"),
    **dict.fromkeys(["Adapter", "Device", "Service"], "o"),
    **dict.fromkeys(["Connected", "Paired", "Powered", "Primary", "ServicesResolved"], "b"),
    **dict.fromkeys(["Flags", "Roles", "UUIDs"], "as"),
    "RSSI": "n",
    "Value": "ay",
}
NO_ANSWER = "no answer"


class FakeBlueZ:
    """`failures[method]` lists the D-Bus errors (or NO_ANSWER) that the method's next calls get."""

    def __init__(self, bus, address, machine):
        self.env = {"DBUS_SYSTEM_BUS_ADDRESS": address}
        self.machine = machine
        self.failures = defaultdict(list)
        self.calls = []
        self.discovering = False
        self.advertises_services = True
        self._bus = bus
        self._device = f"{ADAPTER}/dev_{machine.address.replace(':', '_')}"
        self._objects = {}
        self.plug_in_adapter()
        bus.add_message_handler(self._answer)

    @property
    def subscribed(self):
        return set(self.machine.subscribers) == set(self.machine.characteristic_by_service.values())

    def notify_power(self, power_w, cadence_rpm):
        """Send these values at once. The machine then repeats them each second."""
        self.machine.pedal(power_w, cadence_rpm)
        self.machine.report(time.monotonic())

    def plug_in_adapter(self):
        self._add(ADAPTER, "Adapter1", Powered=True, Roles=["central"])

    def unplug_adapter(self):
        self.power_adapter(False)
        self._remove_under(ADAPTER)

    def power_adapter(self, powered):
        if not powered:
            self.discovering = False
            self.machine.disconnect()
        self._change(ADAPTER, Powered=powered)

    def crash_and_restart(self):
        """Lose the link and every object without a signal, as a killed bluetoothd does."""
        self._objects.clear()
        self.machine.disconnect()
        self.plug_in_adapter()

    def connect_machine(self):
        """Connect as BlueZ does, in its order: the link, the GATT objects, then ServicesResolved."""
        if not self.machine.connect(self._on_disconnect):
            return False
        self._discover()
        self._change(self._device, Connected=True, UUIDs=list(self.machine.characteristic_by_service))
        for index, (service_uuid, uuid) in enumerate(self.machine.characteristic_by_service.items(), 1):
            # bleak slices handles out of these paths.
            service = f"{self._device}/service{16 * index:04x}"
            self._add(service, "GattService1", UUID=service_uuid, Device=self._device, Primary=True)
            path = f"{service}/char{16 * index + 1:04x}"
            self._add(path, "GattCharacteristic1", UUID=uuid, Service=service, Flags=["notify"])
        self._change(self._device, ServicesResolved=True)
        return True

    async def advertise(self):
        while True:
            if self.discovering and self.machine.advertising:
                self._discover()
                self._change(self._device, RSSI=self.machine.signal_dbm)
            await asyncio.sleep(ADVERTISE_EVERY_S)

    def _discover(self):
        if self._device not in self._objects:
            self._add(
                self._device,
                "Device1",
                Address=self.machine.address,
                Name=self.machine.name,
                Alias=self.machine.name,
                Adapter=ADAPTER,
                UUIDs=list(self.machine.characteristic_by_service) if self.advertises_services else [],
                Connected=False,
                ServicesResolved=False,
                Paired=False,
            )

    def _on_disconnect(self):
        if self._device in self._objects:
            self._change(self._device, ServicesResolved=False, Connected=False)
            self._remove_under(f"{self._device}/")

    def _answer(self, call):
        if call.message_type is not MessageType.METHOD_CALL:
            return None
        self.calls.append(call.member)
        error = self.failures[call.member].pop(0) if self.failures[call.member] else self._perform(call)
        if error == NO_ANSWER:
            return True
        if error:
            return Message.new_error(call, error, f"{call.member} failed")
        if call.member == "GetManagedObjects":
            tree = {path: {interface: values} for path, (interface, values) in self._objects.items()}
            return Message.new_method_return(call, "a{oa{sa{sv}}}", [tree])
        return Message.new_method_return(call)

    def _perform(self, call):
        """Act on a call, and give the name of its error if it has one."""
        if call.path != "/" and call.path not in self._objects:
            return "org.freedesktop.DBus.Error.UnknownObject"
        match call.member:
            case "StartDiscovery" | "StopDiscovery":
                self.discovering = call.member == "StartDiscovery"
            case "Connect" if self.discovering:
                return "org.bluez.Error.InProgress"
            case "Connect":
                return None if self.connect_machine() else "org.bluez.Error.Failed"
            case "Disconnect":
                self.machine.disconnect()
            case "StartNotify":
                uuid = self._objects[call.path][1]["UUID"].value
                self.machine.subscribers[uuid] = partial(self._notify, call.path)
            case "GetManagedObjects" | "SetDiscoveryFilter":
                pass
            case _:
                return "org.freedesktop.DBus.Error.UnknownMethod"
        return None

    def _notify(self, path, data):
        self._change(path, Value=data)

    def _add(self, path, kind, **values):
        interface, variants = self._objects[path] = f"org.bluez.{kind}", _variants(values)
        self._signal("/", OBJECT_MANAGER, "InterfacesAdded", "oa{sa{sv}}", [path, {interface: variants}])

    def _change(self, path, **values):
        interface, variants = self._objects[path]
        variants.update(_variants(values))
        self._signal(path, PROPERTIES, "PropertiesChanged", "sa{sv}as", [interface, _variants(values), []])

    def _remove_under(self, prefix):
        for path in sorted((path for path in self._objects if path.startswith(prefix)), reverse=True):
            interface, _ = self._objects.pop(path)
            self._signal("/", OBJECT_MANAGER, "InterfacesRemoved", "oas", [path, [interface]])

    def _signal(self, *parts):
        self._bus.send(Message.new_signal(*parts))


def _variants(values):
    return {name: Variant(SIGNATURES[name], value) for name, value in values.items()}


@asynccontextmanager
async def private_bus(policy=""):
    """The address of a D-Bus of our own, which starts no services and denies only what `policy` does."""
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder, "bus.conf")
        await asyncio.to_thread(
            config.write_text,
            f"""<busconfig><listen>unix:path={folder}/bus</listen><auth>EXTERNAL</auth>
            <policy context="default">
            <allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/>{policy}
            </policy></busconfig>""",
        )
        daemon = await asyncio.create_subprocess_exec(
            require("dbus-daemon"),
            f"--config-file={config}",
            "--nofork",
            "--print-address",
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.DEVNULL,
        )
        try:
            address = (await daemon.stdout.readline()).decode().strip()
            assert address, "dbus-daemon did not start"
            yield address
        finally:
            daemon.terminate()
            await daemon.wait()


@asynccontextmanager
async def fake_bluez(machine=None, policy=""):
    async with AsyncExitStack() as stack:
        address = await stack.enter_async_context(private_bus(policy))
        bus = await MessageBus(bus_address=address).connect()
        stack.push_async_callback(bus.wait_for_disconnect)
        stack.callback(bus.disconnect)
        rig = FakeBlueZ(bus, address, machine or Machine(name="Test trainer"))
        await bus.request_name("org.bluez")
        for job in (rig.machine.run(), rig.advertise()):
            stack.callback(asyncio.create_task(job).cancel)
        yield rig
