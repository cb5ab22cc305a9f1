"""Browsers on the real gateway's WebSocket: one that reads, and any number that do not."""

from contextlib import suppress

STALLED = "viewers stalled"
MOST_STALLED = 6

_HANDSHAKE = (
    b"GET /ws HTTP/1.1\r\nHost: 127.0.0.1:8080\r\nOrigin: http://127.0.0.1:8080\r\nUpgrade: websocket\r\n"
    b"Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


class Viewers:
    def __init__(self, ledger, new_socket, address):
        self._ledger, self._new_socket, self._address = ledger, new_socket, address
        self._stalled, self._reading = [], None

    def stall_one(self):
        if len(self._stalled) < MOST_STALLED:
            self._stalled.append(self._open())

    def flood(self, payloads):
        """From a viewer that has stalled, so that the answers pile up as well."""
        frames = b"".join(b"\x81\xfe" + len(each).to_bytes(2) + bytes(4) + each for each in payloads)
        with suppress(OSError, IndexError):
            self._stalled[-1].send(frames)

    def is_served(self):
        """Whether a new viewer has been sent live figures. Ask until it has."""
        self._reading = self._reading or self._open()
        with suppress(BlockingIOError):
            heard = self._reading.recv(1 << 20)
            if (is_served := b'"topic":"telemetry"' in heard) or not heard:
                self._reading.close()
                self._reading = None
                return is_served
        return False

    def follow_faults(self):
        while self._stalled and not self._ledger.has(STALLED):
            self._stalled.pop().close()

    def _open(self):
        viewer = self._new_socket()
        with suppress(OSError):  # the gateway has closed
            viewer.connect(self._address)
            viewer.send(_HANDSHAKE)
        viewer.setblocking(False)
        return viewer
