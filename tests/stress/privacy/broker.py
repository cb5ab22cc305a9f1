"""An MQTT 3.1.1 broker with wills, retained messages and the rights of systemd/mosquitto.acl."""

import socket
from contextlib import suppress
from functools import cache
from pathlib import Path

from paho.mqtt.client import topic_matches_sub

from tests.stress.virtual.broker import (
    CONNECT,
    PING,
    PUBLISH,
    SUBSCRIBE,
    UNSUBSCRIBE,
    Client,
    packet,
    split_text,
)

DISCONNECT = 14
ACL = Path(__file__).parents[3] / "systemd" / "mosquitto.acl"

matches = cache(topic_matches_sub)


@cache
def may(user, access, topic):
    rights, section = set(), None
    for line in ACL.read_text().splitlines():
        match line.split():
            case ["user", name]:
                section = name
            case ["pattern", right, pattern] if matches(pattern.replace("%u", user), topic):
                rights.add(right)
            case ["topic", right, pattern] if section == user and matches(pattern, topic):
                rights.add(right)
    return access in rights and "deny" not in rights


class _Client(Client):
    user = will = None

    def wants(self, topic):
        return any(matches(each, topic) for each in self.filters) and may(self.user, "read", topic)

    def deliver(self, topic, payload, *, is_retained=False):
        self.send(packet(0x30 | is_retained, len(topic).to_bytes(2) + topic.encode() + payload))


class Broker:
    def __init__(self, path, on_message):
        self.retained = {}
        self.cut_off = set()  # users whose network is down
        self._path, self._on_message = path, on_message
        self._listener, self._clients = None, []

    @property
    def is_up(self):
        return self._listener is not None

    @property
    def connections(self):
        return sum(bool(client.filters) for client in self._clients)

    def start(self, retained):
        self.retained = dict(retained)
        self._listener = socket.socket(socket.AF_UNIX)
        self._listener.bind(str(self._path))
        self._listener.listen()
        self._listener.setblocking(False)

    def kill(self):
        if self._listener:
            for end in (self._listener, *(client.end for client in self._clients)):
                end.close()
            self._path.unlink()
        self._listener, self._clients = None, []

    def serve(self):
        with suppress(BlockingIOError):
            while self._listener:
                end = self._listener.accept()[0]
                end.setblocking(False)
                self._clients.append(_Client(end))
        for client in list(self._clients):
            self._read(client)

    def _read(self, client):
        has_gone = True
        try:
            while client.user not in self.cut_off and (data := client.end.recv(1 << 18)):
                client.heard += data
        except OSError as error:
            has_gone = not isinstance(error, BlockingIOError)
        while taken := client.take_packet():
            self._handle_command(client, *taken)
        if has_gone:
            client.end.close()
            self._clients.remove(client)
            if client.will:
                self._publish(client.user, *client.will)
        elif client.unsent:
            client.send()

    def _handle_command(self, client, first, body):
        if (kind := first >> 4) == PUBLISH:
            topic, payload = split_text(body)
            if first & 6:
                client.send(packet(0x40, payload[:2]))
                payload = payload[2:]
            self._publish(client.user, topic, payload, first & 1)
        elif kind == CONNECT:
            self._connect(client, flags=body[7], texts=_texts(body[10:]))
        elif kind == SUBSCRIBE:
            self._subscribe(client, body[:2], _texts(body[2:], gap=1))
        elif kind == UNSUBSCRIBE:
            client.filters.difference_update(_texts(body[2:]))
            client.send(packet(0xB0, body[:2]))
        elif kind == PING:
            client.send(packet(0xD0, b""))
        elif kind == DISCONNECT:
            client.will = None

    def _connect(self, client, flags, texts):
        client.user = texts[-1]  # no password follows it
        if client.user in self.cut_off:
            return
        if flags & 4:
            client.will = texts[1], texts[2].encode(), flags & 32
        client.send(packet(0x20, bytes(2)))

    def _subscribe(self, client, packet_id, filters):
        client.filters.update(filters)
        client.send(packet(0x90, packet_id + bytes(len(filters))))
        for topic, payload in self.retained.items():
            if client.wants(topic) and any(matches(each, topic) for each in filters):
                client.deliver(topic, payload, is_retained=True)

    def _publish(self, user, topic, payload, retain):
        if not may(user, "write", topic):
            return
        if retain and payload:
            self.retained[topic] = payload
        elif retain:
            self.retained.pop(topic, None)
        self._on_message(topic, payload)
        for client in self._clients:
            if client.wants(topic):
                client.deliver(topic, payload)


def _texts(data, gap=0):
    texts = []
    while data:
        text, data = split_text(data)
        texts.append(text)
        data = data[gap:]
    return texts
