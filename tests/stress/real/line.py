"""An MQTT client that shares no code with the station, and comes back after every outage."""

import asyncio
import json
import math
from contextlib import suppress
from urllib.parse import urlsplit

import aiomqtt

from tests.rigs.daemon import STATION

HEARD = ("status", "session", "telemetry", "reply")
RETRY_S = 0.2
PATIENCE_S = 120  # longer than the broker is ever frozen


class Line:
    def __init__(self, url, hear):
        self._broker, self._hear = urlsplit(url), hear
        self._outbox = None

    def send(self, topic, payload):
        """Never waits. It is lost if the connection is."""
        if self._outbox:
            self._outbox.put_nowait((f"trainer/{STATION}/{topic}", payload))

    async def run(self):
        while True:
            with suppress(aiomqtt.MqttError):
                await self._converse()
            await asyncio.sleep(RETRY_S)

    async def _converse(self):
        async with aiomqtt.Client(
            self._broker.hostname, self._broker.port, timeout=PATIENCE_S, keepalive=PATIENCE_S
        ) as client:
            await client.subscribe([(f"trainer/{STATION}/{topic}", 1) for topic in HEARD])
            self._outbox = asyncio.Queue()
            sending = asyncio.create_task(self._keep_sending(client, self._outbox))
            try:
                async for message in client.messages:
                    self._hear(message.topic.value.rpartition("/")[2], json.loads(message.payload))
            finally:
                self._outbox = None
                sending.cancel()

    async def _keep_sending(self, client, outbox):
        """All that waits goes at once, or a flood would be a trickle."""
        client.pending_calls_threshold = math.inf
        with suppress(aiomqtt.MqttError):
            while True:
                waiting = [await outbox.get(), *(outbox.get_nowait() for _ in range(outbox.qsize()))]
                await asyncio.gather(*(client.publish(*each) for each in waiting))
