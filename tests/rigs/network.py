"""A network namespace of the test's own, in which addresses other than loopback's lead nowhere else."""

import contextlib
import ctypes
import fcntl
import os
import socket
import ssl
import struct
from pathlib import Path

import aiohttp
import pytest

from trainer.web.auth.self_signed import FILE_NAME

STATION_ADDRESS = "192.168.77.2"

_CLONE_NEWNET = 0x40000000
_SET_FLAGS, _SET_ADDRESS, _SET_NETMASK = 0x8914, 0x8916, 0x891C
_UP = 1


@contextlib.contextmanager
def private_network(*addresses):
    """This thread, and whatever it starts, sees only loopback and these addresses."""
    libc = ctypes.CDLL(None)
    with Path("/proc/thread-self/ns/net").open() as home:
        if libc.unshare(_CLONE_NEWNET) != 0:
            reason = "needs root, to make a network namespace"
            pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
        try:
            _configure(_SET_FLAGS, "lo", struct.pack("H", _UP))
            for number, address in enumerate(addresses):
                add_address(address, number)
            yield
        finally:
            assert libc.setns(home.fileno(), _CLONE_NEWNET) == 0


def add_address(address, number):
    """Only inside `private_network`."""
    for request, value in ((_SET_ADDRESS, address), (_SET_NETMASK, "255.255.255.0")):
        _configure(request, f"lo:{number}", struct.pack("HH4s", socket.AF_INET, 0, socket.inet_aton(value)))


def _configure(request, interface, value):
    with socket.socket() as handle:
        fcntl.ioctl(handle, request, struct.pack("16s24s", interface.encode(), value))


def device(address=None, **options):
    """An HTTP client with cookies of its own, as a phone is."""
    connector = aiohttp.TCPConnector(local_addr=address and (address, 0), **options)
    return aiohttp.ClientSession(connector=connector, cookie_jar=aiohttp.CookieJar(unsafe=True))


def trusting(data_dir):
    """The certificate that the server with this folder has made for itself, as strictly as Python can."""
    context = ssl.create_default_context(cafile=data_dir / FILE_NAME)
    context.verify_flags |= ssl.VERIFY_X509_STRICT
    return context


def bearer(token):
    return {"Authorization": f"Bearer {token}"}
