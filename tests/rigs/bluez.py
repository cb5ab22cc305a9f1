"""A fake org.bluez on a private D-Bus, with simulated machines in range.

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

from devices.bike.simulated.ftms import AttError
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
    "ServiceData": "a{sv}",
    "Value": "ay",
}
NO_ANSWER = "no answer"
ABORTED = "le-connection-abort-by-local"
FAILED = "org.bluez.Error.Failed"


class RefusedError(Exception):
    """With the name of a D-Bus error."""


class FakeBlueZ:
    """`failures[method]` lists the D-Bus errors (or NO_ANSWER or ABORTED) that its next calls get."""

    def __init__(self, bus, address, machine, others):
        self.env = {"DBUS_SYSTEM_BUS_ADDRESS": address, "FOOTBALL_TRAINER_MDNS": "off"}
        self.machine = machine
        self.machines = {_path(one): one for one in (machine, *others)}
        self.failures = defaultdict(list)
        self.calls = []
        self.overlaps = 0
        self.service_data = defaultdict(dict)
        self.discovering = False
        self.disconnects_after_s = 0  # The real one takes 2 s.
        self.advertises_services = True
        self._bus = bus
        self._objects = {}
        self.plug_in_adapter()
        bus.add_message_handler(self._answer)

    @property
    def subscribed(self):
        return set(self.machine.subscribers) >= set(self.machine.characteristic_by_service.values())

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
            self._disconnect_all()
        self._change(ADAPTER, Powered=powered)

    def crash_and_restart(self):
        """Lose the link and every object without a signal, as a killed bluetoothd does."""
        self._objects.clear()
        self._disconnect_all()
        self.plug_in_adapter()

    def connect_machine(self, machine):
        """Connect as BlueZ does, in its order: the link, the GATT objects, then ServicesResolved."""
        device = _path(machine)
        if not machine.connect(partial(self._on_disconnect, device)):
            return False
        self._discover(machine)
        self._change(device, Connected=True, UUIDs=list(machine.gatt))
        for index, (service_uuid, characteristics) in enumerate(machine.gatt.items(), 1):
            # bleak slices handles out of these paths.
            service = f"{device}/service{16 * index:04x}"
            self._add(service, "GattService1", UUID=service_uuid, Device=device, Primary=True)
            for handle, (uuid, flags) in enumerate(characteristics.items(), 16 * index + 1):
                path = f"{service}/char{handle:04x}"
                self._add(path, "GattCharacteristic1", UUID=uuid, Service=service, Flags=flags)
        self._change(device, ServicesResolved=True)
        return True

    async def advertise(self):
        while True:
            for device, machine in self.machines.items():
                if self.discovering and machine.advertising:
                    self._discover(machine)
                    self._change(device, RSSI=machine.signal_dbm)
            await asyncio.sleep(ADVERTISE_EVERY_S)

    def _disconnect_all(self):
        for machine in self.machines.values():
            machine.disconnect()

    def _discover(self, machine):
        if _path(machine) not in self._objects:
            self._add(
                _path(machine),
                "Device1",
                Address=machine.address,
                Name=machine.name,
                Alias=machine.name,
                Adapter=ADAPTER,
                UUIDs=list(machine.gatt) if self.advertises_services else [],
                ServiceData={
                    uuid: Variant("ay", data) for uuid, data in self.service_data[machine.address].items()
                },
                Connected=False,
                ServicesResolved=False,
                Paired=False,
            )

    def _on_disconnect(self, device):
        if device in self._objects:
            self._change(device, ServicesResolved=False, Connected=False)
            self._remove_under(f"{device}/")

    def _answer(self, call):
        if call.message_type is not MessageType.METHOD_CALL:
            return None
        self.calls.append(call.member)
        try:
            if self.failures[call.member]:
                raise RefusedError(self.failures[call.member].pop(0))
            return Message.new_method_return(call, *self._perform(call))
        except RefusedError as refusal:
            name = str(refusal)
            if name == ABORTED:  # A link that comes up and at once goes down, as beside busy Wi-Fi.
                self._change(call.path, Connected=True)
                self._change(call.path, Connected=False)
                return Message.new_error(call, FAILED, ABORTED)
            return name == NO_ANSWER or Message.new_error(call, name, f"{call.member} failed")
        except AttError as error:
            return Message.new_error(call, FAILED, f"Operation failed with ATT error: {error.code:#04x}")

    def _perform(self, call):
        """Act on a call, and give its answer's signature and body if it has any."""
        if call.path == "/" and call.member == "GetManagedObjects":
            tree = {path: {interface: values} for path, (interface, values) in self._objects.items()}
            return "a{oa{sa{sv}}}", [tree]
        if call.path not in self._objects:
            raise RefusedError("org.freedesktop.DBus.Error.UnknownObject")
        machine = self.machines.get(call.path.partition("/service")[0])
        match call.member:
            case "StartDiscovery" | "Connect" if self.discovering:
                self.overlaps += 1
                raise RefusedError("org.bluez.Error.InProgress")
            case "StartDiscovery" | "StopDiscovery":
                self.discovering = call.member == "StartDiscovery"
            case "Connect":
                if not self.connect_machine(machine):
                    raise RefusedError(FAILED)
            case "Disconnect" if self.disconnects_after_s:
                asyncio.get_running_loop().call_later(self.disconnects_after_s, machine.disconnect)
            case "Disconnect":
                machine.disconnect()
            case "StopNotify":
                machine.subscribers.pop(self._objects[call.path][1]["UUID"].value, None)
            case "StartNotify" | "ReadValue" | "WriteValue":
                return self._use_characteristic(machine, call)
            case member if member != "SetDiscoveryFilter":
                raise RefusedError("org.freedesktop.DBus.Error.UnknownMethod")
        return ()

    def _use_characteristic(self, machine, call):
        uuid = self._objects[call.path][1]["UUID"].value
        if call.member == "ReadValue":
            return "ay", [machine.read(uuid)]
        if call.member == "WriteValue":
            machine.write(uuid, bytes(call.body[0]))
        else:
            machine.subscribers[uuid] = partial(self._notify, call.path)
        return ()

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


def _path(machine):
    return f"{ADAPTER}/dev_{machine.address.replace(':', '_')}"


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
async def fake_bluez(machine=None, policy="", others=()):
    async with AsyncExitStack() as stack:
        address = await stack.enter_async_context(private_bus(policy))
        bus = await MessageBus(bus_address=address).connect()
        stack.push_async_callback(bus.wait_for_disconnect)
        stack.callback(bus.disconnect)
        rig = FakeBlueZ(bus, address, machine or Machine(name="Test trainer"), others)
        await bus.request_name("org.bluez")
        for job in (*(one.run() for one in rig.machines.values()), rig.advertise()):
            stack.callback(asyncio.create_task(job).cancel)
        yield rig
