"""A stand-in for systemd-logind on a private D-Bus. As with the real one, a lock is one end of a pipe."""

import os
import select
from contextlib import asynccontextmanager

from dbus_fast import Message
from dbus_fast.aio import MessageBus

from tests.rigs.bluez import private_bus

PATH, MANAGER = "/org/freedesktop/login1", "org.freedesktop.login1.Manager"


class FakeLogind:
    """`denied` lists the (what, mode) that it refuses."""

    def __init__(self, bus, address):
        self.env = {"DBUS_SYSTEM_BUS_ADDRESS": address}
        self.denied = []
        self._bus, self._pipes = bus, {}
        bus.add_message_handler(self._answer)

    @property
    def locks(self):
        hung_up, _, _ = select.select(self._pipes, [], [], 0)
        return {lock for pipe, lock in self._pipes.items() if pipe not in hung_up}

    def announce_sleep(self, is_starting):
        self._bus.send(Message.new_signal(PATH, MANAGER, "PrepareForSleep", "b", [is_starting]))

    def close(self):
        for pipe in self._pipes:
            os.close(pipe)

    def _answer(self, message):
        if (message.path, message.interface, message.member) != (PATH, MANAGER, "Inhibit"):
            return None
        what, _, _, mode = message.body
        if (what, mode) in self.denied:
            return Message.new_error(message, "org.freedesktop.DBus.Error.AccessDenied", "Permission denied")
        ours, theirs = os.pipe()
        self._pipes[ours] = what, mode
        sent = self._bus.send(Message.new_method_return(message, "h", [0], unix_fds=[theirs]))
        sent.add_done_callback(lambda _: os.close(theirs))
        return True


@asynccontextmanager
async def fake_logind():
    async with private_bus() as address:
        bus = await MessageBus(bus_address=address, negotiate_unix_fd=True).connect()
        rig = FakeLogind(bus, address)
        await bus.request_name("org.freedesktop.login1")
        try:
            yield rig
        finally:
            rig.close()
            bus.disconnect()
            await bus.wait_for_disconnect()
