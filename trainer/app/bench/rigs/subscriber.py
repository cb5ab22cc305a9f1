"""An MQTT client of the station that is being measured."""

import asyncio
import json
import socket
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import aiomqtt

from trainer.app.bench.rigs.processes import LIMIT_S


@asynccontextmanager
async def subscribed(url: str, *topics: str) -> AsyncIterator[aiomqtt.Client]:
    broker, no_delay = urlsplit(url), [(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)]
    assert broker.hostname is not None
    assert broker.port is not None
    async with aiomqtt.Client(
        broker.hostname, broker.port, timeout=LIMIT_S, socket_options=no_delay
    ) as client:
        for topic in topics:
            await client.subscribe(topic)
        yield client


async def arrival_s(client: aiomqtt.Client, topic: str, **fields: object) -> float:
    """When the next message with these fields comes."""
    async with asyncio.timeout(LIMIT_S):
        while True:
            message, at_s = await anext(client.messages), time.monotonic()
            if message.topic.value == topic and fields.items() <= json.loads(message.payload).items():
                return at_s
