"""A phone, a station's own screen or the wall. All that it is sent goes to the oracle."""

import itertools
import json

from tests.stress.privacy.browser import Browser, Link

_ids = itertools.count()


class Page:
    def __init__(self, world, server, on_data, turn=None):
        """With a `turn` it is the phone of whoever has that one."""
        self.server, self.turn = server, turn
        self.link = None
        self._world, self._on_data = world, on_data
        self._browser = Browser(world.folder / f"{server}.page", is_phone=turn is not None)
        self._replies = {}

    @property
    def is_linked(self):
        return self.link is not None and not self.link.is_over

    def scan(self, own_screen):
        link = own_screen.ask("GET", "/invitations").json()["invitations"][0]["link"]
        joined = self.ask("POST", "/join", Authorization=f"Bearer {link.partition('#join=')[2]}")
        if joined.is_ok:
            self._browser.headers["Cookie"] = joined.cookie()

    def open_link(self):
        """As on reloading."""
        if self.link:
            self.link.close()
        self.link = Link(self._browser, self._hear)
        self._world.connections.append(self.link)

    def begin(self, method, path, body=b"", **headers):
        self._world.connections.append(request := self._browser.request(method, path, body, **headers))
        return request

    def finish(self, request):
        self._world.wait_until(lambda: request.is_over)
        self._on_data(self, request.body)
        return request

    def ask(self, method, path, body=b"", **headers):
        return self.finish(self.begin(method, path, body, **headers))

    def send(self, action, **fields):
        self._world.wait_until(lambda: self.link.is_open or self.link.is_over)
        command_id = f"{next(_ids) % 10**6:06}"
        self.link.send({"topic": "command", "payload": {"id": command_id, "action": action} | fields})
        return command_id

    def reply_to(self, command_id):
        """Empty if the link ended first."""
        self._world.wait_until(lambda: command_id in self._replies or self.link.is_over)
        return self._replies.pop(command_id, {})

    def _hear(self, message):
        if message.startswith(b'{"topic":"reply"'):
            reply = json.loads(message)["payload"]
            self._replies[reply["id"]] = reply
        self._on_data(self, message)
