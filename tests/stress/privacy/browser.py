"""A browser's HTTP and WebSocket bytes, on sockets that never wait."""

import json
import re
import socket
from contextlib import suppress

SERVER, PORT = "192.0.2.1", 8080
TEXT, CLOSE, PING, PONG = 1, 8, 9, 10
_UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": 13,
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


class Connection:
    def __init__(self, browser, method, path, body, headers):
        self.is_over, self.heard = False, b""
        self._end = socket.socket(socket.AF_UNIX)
        headers = browser.headers | {"Content-Length": len(body), "Connection": "close"} | headers
        head = [f"{method} {path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
        try:
            if browser.is_phone:
                self._end.bind("")  # the system picks a name
            self._end.connect(str(browser.socket_path))
            self._end.setblocking(False)
            self._end.sendall("\r\n".join([*head, "", ""]).encode() + body)
        except OSError:
            self.close()

    def close(self):
        self.is_over = True
        self._end.close()

    def read(self):
        try:
            while data := self._end.recv(1 << 18):
                self.heard += data
        except OSError as error:
            if isinstance(error, BlockingIOError):
                return
        self.close()


class Request(Connection):
    @property
    def is_ok(self):
        return self.heard.startswith(b"HTTP/1.1 2")

    @property
    def body(self):
        return self.heard.partition(b"\r\n\r\n")[2]

    def json(self):
        return json.loads(self.body)

    def cookie(self):
        return re.search(rb"Set-Cookie: ([^;]*)", self.heard)[1].decode()


class Link(Connection):
    """A page's WebSocket."""

    def __init__(self, browser, on_message):
        super().__init__(browser, "GET", "/ws", b"", _UPGRADE)
        self.is_open = False
        self._on_message = on_message

    def send(self, message):
        self._send(TEXT, json.dumps(message).encode())

    def read(self):
        super().read()
        if not self.is_open and b"\r\n\r\n" in self.heard:
            head, _, self.heard = self.heard.partition(b"\r\n\r\n")
            self.is_open = head.startswith(b"HTTP/1.1 101")
            if not self.is_open:
                self.close()
        while self.is_open and (frame := self._take_frame()):
            kind, content = frame
            if kind == TEXT:
                self._on_message(content)
            elif kind == PING:
                self._send(PONG, content)
            elif kind == CLOSE:
                self.close()

    def _take_frame(self):
        heard = self.heard
        if len(heard) < 2:
            return None
        start = {126: 4, 127: 10}.get(heard[1], 2)
        end = start + (int.from_bytes(heard[2:start]) if start > 2 else heard[1])
        if len(heard) < end:
            return None
        self.heard = heard[end:]
        return heard[0] & 15, heard[start:end]

    def _send(self, kind, content):
        size = bytes([0x80 | len(content)]) if len(content) < 126 else b"\xfe" + len(content).to_bytes(2)
        with suppress(OSError):
            self._end.send(bytes([0x80 | kind]) + size + bytes(4) + content)


class Browser:
    """On the server's own computer, or else a phone on its network."""

    def __init__(self, socket_path, *, is_phone):
        self.socket_path, self.is_phone = socket_path, is_phone
        self.headers = {"Host": f"{SERVER if is_phone else '127.0.0.1'}:{PORT}"}

    def request(self, method, path, body=b"", **headers):
        return Request(
            self, method, path, body if isinstance(body, bytes) else json.dumps(body).encode(), headers
        )
