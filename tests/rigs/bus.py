"""Small helpers for tests that talk MQTT."""

import asyncio
import contextlib
import json

import aiomqtt

from trainer.bus.messages import Event, Telemetry


def pass_event(tick):
    return Event(kind="pass", session="s", tick=tick, clock_s=0)


def telemetry(power_w):
    return Telemetry(power_w=power_w, cadence_rpm=88.4, heart_rate_bpm=None, head_yaw_deg=None, tank=0.5)


class Onlooker:
    """Someone else's MQTT client."""

    def __init__(self, client):
        self.client = client
        self.messages = []

    def heard(self, name):
        return [json.loads(m.payload) for m in self.messages if m.topic.value.endswith(f"/{name}")]

    def states(self):
        return [status["state"] for status in self.heard("status")]

    async def listen(self):
        with contextlib.suppress(aiomqtt.MqttError):
            async for message in self.client.messages:
                self.messages.append(message)


@contextlib.asynccontextmanager
async def onlooker(port, topic="trainer/#", **login):
    async with aiomqtt.Client("127.0.0.1", port, **login) as client:
        await client.subscribe(topic, qos=1)
        looker = Onlooker(client)
        listening = asyncio.create_task(looker.listen())
        try:
            yield looker
        finally:
            listening.cancel()
