"""A page's link without a browser, either way. Both answer as aiohttp's WebSocket does."""

import contextlib
import json
from types import SimpleNamespace


def over_socket(client, url):
    return client.ws_connect(f"{url}ws")


@contextlib.asynccontextmanager
async def over_requests(client, url):
    async with client.get(f"{url}link", raise_for_status=True) as stream:
        link = RequestLink(client, stream)
        link.address = f"{url}link/{(await link.next_event())['data']}"
        yield link


LINKS = (over_socket, over_requests)


class RequestLink:
    def __init__(self, client, stream):
        self._client, self._stream = client, stream
        self.address = self.reason = None
        self.closed = False

    async def next_event(self):
        lines = (await self._stream.content.readuntil(b"\n\n")).decode().strip().split("\n")
        return dict(line.split(": ", 1) for line in lines if ": " in line)

    async def send_str(self, text):
        async with self._client.post(self.address, data=text) as answer:
            if not answer.ok:
                raise ConnectionResetError(answer.status)

    async def send_json(self, message):
        await self.send_str(json.dumps(message))

    async def receive_json(self):
        return json.loads((await anext(self)).data)

    def __aiter__(self):
        return self

    async def __anext__(self):
        event = await self.next_event()
        if "data" in event and "event" not in event:
            return SimpleNamespace(data=event["data"])
        self.closed, self.reason = True, event.get("data")
        raise StopAsyncIteration
