"""`trainer run` in a process of its own, and an MQTT client that shares no code with it."""

import asyncio
import contextlib
import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from collections import defaultdict
from pathlib import Path
from urllib.parse import urlsplit

import aiomqtt
import psutil

from tests.rigs.processes import Program
from tests.rigs.waiting import until

TRAINER = Path(sys.executable).with_name("trainer")
STATION = "test"
LIMIT_S = 60


class Daemon:
    def __init__(self, process, folder):
        self.process = process
        self._folder = folder
        self._children = []

    @property
    def out(self):
        return (self._folder / "out").read_text("utf-8")

    @property
    def err(self):
        return (self._folder / "err").read_text("utf-8")

    async def address(self, name):
        def find():
            assert self.process.returncode is None, "the daemon has exited"
            return re.search(rf"^{name}: (\S+)\s", self.out, re.M)

        return (await until(find, f"the {name} address"))[1]

    def note_children(self):
        self._children = psutil.Process(self.process.pid).children(recursive=True)
        return self._children

    def children_left(self):
        return [child for child in self._children if child.is_running()]

    async def exit_code(self):
        return await asyncio.wait_for(self.process.wait(), LIMIT_S)

    async def stop(self, signal_number):
        """Signal the whole process group, as a terminal's Ctrl-C does."""
        self.note_children()
        await self.process.signal_all(signal_number)
        return await self.exit_code()


@contextlib.asynccontextmanager
async def running_daemon(*options, env=None, command="run", program=(TRAINER,)):
    """It sees none of this machine's settings, Bluetooth or OpenXR, unless `env` sets them. None unsets."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        environment = {key: value for key, value in os.environ.items() if not key.startswith("TRAINER_")} | {
            "TRAINER_STATION": STATION,
            "TRAINER_MQTT_PORT": "0",
            "TRAINER_HTTP_PORT": "0",
            "TRAINER_DATA_DIR": name,
            "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={folder / 'no-bus'}",
            "FOOTBALL_TRAINER_MDNS": "off",
            "XR_RUNTIME_JSON": str(folder / "no-runtime.json"),
        }
        with (folder / "out").open("w") as out, (folder / "err").open("w") as err:
            process = Program(
                [*program, command, *map(str, options)],
                env={key: value for key, value in (environment | (env or {})).items() if value is not None},
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=err,
            )
        daemon = Daemon(process, folder)
        try:
            yield daemon
        except BaseException as error:
            error.add_note(f"The daemon said:\n{daemon.out}{daemon.err}")
            raise
        finally:
            if process.returncode is None:
                process.kill()
                await process.wait()


class Watcher:
    """`seen[topic]` lists every payload so far, and `arrived_s[topic]` when each came."""

    def __init__(self, client):
        self._client = client
        self.seen = defaultdict(list)
        self.arrived_s = defaultdict(list)

    def newest(self, topic):
        return self.seen[topic][-1]

    async def next(self, topic, wanted=lambda _: True, limit_s=LIMIT_S):
        """The first wanted message from now on."""
        return await self._find(topic, wanted, len(self.seen[topic]), limit_s)

    async def first(self, topic, wanted=lambda _: True, limit_s=LIMIT_S):
        """The first wanted message, be it past or to come."""
        return await self._find(topic, wanted, 0, limit_s)

    async def send(self, topic, message, qos=1):
        await self._client.publish(f"trainer/{STATION}/{topic}", json.dumps(message), qos)

    async def command(self, action, **settings):
        await self.first("status", lambda status: status["state"] == "online")  # so it is listening
        command_id = uuid.uuid4().hex
        await self.send("command", {"id": command_id, "action": action, **settings})
        return await self.first("reply", lambda reply: reply["id"] == command_id)

    async def listen(self):
        with contextlib.suppress(aiomqtt.MqttError):  # the embedded broker ends with its daemon
            async for message in self._client.messages:
                if not message.payload:  # a kiosk has cleared it
                    continue
                topic = message.topic.value.rpartition("/")[2]
                self.arrived_s[topic].append(time.monotonic())
                self.seen[topic].append(json.loads(message.payload))

    async def _find(self, topic, wanted, start, limit_s):
        def look():
            nonlocal start
            fresh, start = self.seen[topic][start:], len(self.seen[topic])
            return next(filter(wanted, fresh), None)

        return await until(look, f"a wanted `{topic}` message", limit_s)


@contextlib.asynccontextmanager
async def watching(url):
    broker = urlsplit(url)
    no_delay = [(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)]
    async with aiomqtt.Client(
        broker.hostname, broker.port, timeout=LIMIT_S, socket_options=no_delay
    ) as client:
        watcher = Watcher(client)
        await client.subscribe(f"trainer/{STATION}/#", qos=1)
        listening = asyncio.create_task(watcher.listen())
        try:
            yield watcher
        finally:
            listening.cancel()


async def stored_rides(folder):
    listing = await asyncio.create_subprocess_exec(
        TRAINER, "history", "list", "--json", "--data-dir", folder, stdout=asyncio.subprocess.PIPE
    )
    return json.loads((await listing.communicate())[0])
