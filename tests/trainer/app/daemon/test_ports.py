import socket
from contextlib import AsyncExitStack, asynccontextmanager

import pytest

from tests.rigs.mosquitto import free_port
from trainer.app.daemon.ports import UsualPort, serve
from trainer.bus.listen import listen_on_loopback
from trainer.errors import UserError


@asynccontextmanager
async def server(port):
    with listen_on_loopback(port, "--port") as listener:
        yield listener.getsockname()[1]


async def served(named, usual):
    async with AsyncExitStack() as stack:
        return await serve(stack, server, named, UsualPort(usual, "the page", "--port"))


@pytest.fixture
def taken():
    with socket.create_server(("127.0.0.1", 0)) as other:
        yield other.getsockname()[1]


async def test_the_usual_port_is_used_when_free(caplog):
    usual = free_port()
    assert await served(None, usual) == usual
    assert not caplog.messages


async def test_a_taken_usual_port_moves_and_says_where(taken, caplog):
    port = await served(None, taken)
    assert caplog.messages == [
        f"Port {taken} is taken, so the page is at {port} instead. Choose a port with --port."
    ]


async def test_a_named_port_never_moves(taken):
    with pytest.raises(UserError, match=f"{taken} is already in use"):
        await served(taken, free_port())
