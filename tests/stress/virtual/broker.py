"""Enough of an MQTT 3.1.1 broker to be killed and stalled. Real clients reach it over socket pairs."""

import asyncio
import socket
from contextlib import suppress

from paho.mqtt.client import topic_matches_sub

CONNECT, PUBLISH, SUBSCRIBE, UNSUBSCRIBE, PING = 1, 3, 8, 10, 12
GONE, STALLED = "broker gone", "broker stalled"


class LocalSocket(socket.socket):
    """Passes for TCP on loopback, whose windows and acknowledgements would run on the real clock."""

    def setsockopt(self, level, *option):
        if level != socket.IPPROTO_TCP:
            super().setsockopt(level, *option)

    def getsockname(self):
        return "127.0.0.1", 8080

    getpeername = getsockname

    def accept(self):
        accepted = LocalSocket(fileno=super().accept()[0].detach())
        size = socket.SOL_SOCKET, socket.SO_SNDBUF
        accepted.setsockopt(*size, self.getsockopt(*size) // 2)  # as TCP inherits it; Linux doubles it
        return accepted, self.getpeername()


def packet(first, body):
    head, left = bytearray([first]), len(body)
    while left > 127:
        head.append(left & 127 | 128)
        left >>= 7
    return bytes([*head, left]) + body


def split_text(data):
    end = 2 + int.from_bytes(data[:2])
    return data[2:end].decode(), data[end:]


class Client:
    def __init__(self, end):
        self.end, self.filters, self.heard, self.unsent = end, set(), b"", b""

    def send(self, data=b""):
        self.unsent += data
        with suppress(OSError):
            self.unsent = self.unsent[self.end.send(self.unsent) :]

    def wants(self, topic):
        return topic in self.filters or any(topic_matches_sub(f, topic) for f in self.filters if "+" in f)

    def take_packet(self):
        length = 0
        for index, byte in enumerate(self.heard[1:5]):
            length |= (byte & 127) << 7 * index
            if byte < 128:
                if len(self.heard) < (end := index + 2 + length):
                    break
                whole, self.heard = self.heard[:end], self.heard[end:]
                return whole[0], whole[index + 2 :]
        return None


class Broker:
    def __init__(self, ledger, on_message, on_loss):
        self._ledger, self._on_message, self._on_loss = ledger, on_message, on_loss
        self._loop = asyncio.get_running_loop()
        self._clients, self._retained = [], {}
        self._is_stalled = False
        socket.create_connection = self._accept

    def is_heard(self, topic):
        return not self._is_stalled and any(client.wants(topic) for client in self._clients)

    def publish(self, topic, payload):
        for client in self._clients:
            if client.wants(topic):
                client.send(packet(0x30, len(topic).to_bytes(2) + topic.encode() + payload))

    def hang_up(self):
        for client in list(self._clients):
            self._drop(client)

    def follow_faults(self):
        if self._ledger.has(GONE):
            self.hang_up()
            self._retained.clear()
        was_stalled, self._is_stalled = self._is_stalled, self._ledger.has(STALLED)
        for client in self._clients:
            if was_stalled != self._is_stalled:
                self._watch(client)
            if client.unsent:
                client.send()

    def _accept(self, *_, **__):
        if self._ledger.has(GONE):
            raise ConnectionRefusedError(111, "Connection refused")
        ours, theirs = socket.socketpair()
        ours.setblocking(False)
        self._clients.append(client := Client(ours))
        self._watch(client)
        return LocalSocket(fileno=theirs.detach())

    def _watch(self, client):
        if self._is_stalled:
            self._loop.remove_reader(client.end)
        else:
            self._loop.add_reader(client.end, self._read, client)

    def _drop(self, client):
        self._loop.remove_reader(client.end)
        client.end.close()
        self._clients.remove(client)
        self._on_loss(client.filters)

    def _read(self, client):
        data = b""
        with suppress(ConnectionError):
            data = client.end.recv(1 << 20)
        client.heard += data
        while taken := client.take_packet():
            self._handle_command(client, *taken)
        if not data:
            self._drop(client)

    def _handle_command(self, client, first, body):
        if (kind := first >> 4) == PUBLISH:
            topic, payload = split_text(body)
            if first & 6:
                client.send(packet(0x40, payload[:2]))
                payload = payload[2:]
            if first & 1:
                self._retained[topic] = payload
            self._on_message(topic, payload)
            self.publish(topic, payload)
        elif kind == SUBSCRIBE:
            self._subscribe(client, body[:2], body[2:])
        elif answer := {CONNECT: b"\x20\x02\0\0", PING: b"\xd0\0", UNSUBSCRIBE: b"\xb0\x02" + body[:2]}.get(
            kind
        ):
            client.send(answer)

    def _subscribe(self, client, packet_id, rest):
        added = []
        while rest:
            wanted, rest = split_text(rest)
            added.append(wanted)
            rest = rest[1:]
        client.filters.update(added)
        client.send(packet(0x90, packet_id + bytes(len(added))))
        for topic in (topic for topic in added if topic in self._retained):
            client.send(packet(0x31, len(topic).to_bytes(2) + topic.encode() + self._retained[topic]))
