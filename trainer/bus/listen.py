"""Listening sockets, which only this machine can reach unless the network is asked for."""

import errno
import socket
import sys

from trainer.errors import UserError

LOOPBACK = "127.0.0.1"
EVERY_NETWORK = "0.0.0.0"


def listen_on_loopback(port: int, option: str) -> socket.socket:
    return listen(LOOPBACK, port, option)


def listen(host: str, port: int, option: str) -> socket.socket:
    """Port 0 picks a free one. `option` is the flag that the user changes if the port cannot be had."""
    fix = f"choose another with {option} (0 picks a free one)"
    if not 0 <= port <= 65535:
        raise UserError(f"There is no port {port}: {fix}.")
    try:
        if port and sys.platform != "linux":
            _refuse_overlap(port)
        return socket.create_server((host, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise UserError(
                f"Port {port} is already in use: stop the program that has it, or {fix}."
            ) from None
        raise UserError(f"Cannot listen on port {port} ({error.strerror}): {fix}.") from None


def _refuse_overlap(port: int) -> None:
    """Windows and macOS would let one program have a port on loopback while another has it everywhere."""
    for host in (LOOPBACK, EVERY_NETWORK):
        with socket.socket() as probe:  # it never listens, so no firewall asks about it
            if sys.platform != "win32":  # connections that are closing do not count
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((host, port))
