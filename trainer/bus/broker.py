"""The embedded broker, seen from the daemon: a child process that is restarted if it dies or freezes."""

import asyncio
import contextlib
import logging
import socket
import sys
from collections.abc import AsyncIterator

from trainer.bus.address import BrokerAddress
from trainer.bus.listen import LOOPBACK, listen_on_loopback

RESTART_DELAY_S = 0.5
EXIT_LIMIT_S = 2.0
BEAT_S = 1.0
# Counted, not timed, so that a daemon which was itself suspended does not blame its child.
MISSED_BEATS, MISSED_FIRST_BEATS = 5, 60

log = logging.getLogger(__name__)


@contextlib.asynccontextmanager
async def embedded_broker(port: int) -> AsyncIterator[BrokerAddress]:
    """Serve MQTT on loopback; port 0 picks a free one.

    The daemon owns the listening socket, so nobody waits for the child to start: early clients queue on it,
    and the port stays the same across a restart.
    """
    with listen_on_loopback(port, "--mqtt-port") as listener:
        supervisor = asyncio.create_task(_supervise(await _spawn(listener), listener))
        try:
            await asyncio.sleep(0)  # a task cancelled before it starts would not stop its child
            yield BrokerAddress(LOOPBACK, listener.getsockname()[1])
        finally:
            supervisor.cancel()
            await asyncio.wait([supervisor])


async def _spawn(listener: socket.socket) -> asyncio.subprocess.Process:
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "trainer.bus.broker_child", str(listener.fileno()), str(BEAT_S)),
        pass_fds=[listener.fileno()],
        stdin=asyncio.subprocess.PIPE,  # it closes however the daemon ends, and the child follows
        stdout=asyncio.subprocess.PIPE,
        start_new_session=True,  # Ctrl-C must leave the broker up for the daemon's last messages
    )


async def _supervise(child: asyncio.subprocess.Process, listener: socket.socket) -> None:
    try:
        while True:
            if await _freezes(child):
                child.kill()
                await child.wait()
                log.warning("The embedded broker stopped answering; restarting it.")
            else:
                log.warning("The embedded broker ended with code %d; restarting it.", await child.wait())
            await asyncio.sleep(RESTART_DELAY_S)
            child = await _spawn(listener)
    finally:
        await _stop(child)


async def _freezes(child: asyncio.subprocess.Process) -> bool:
    """Listens to its beats for as long as they come. False if it ends."""
    assert child.stdout is not None
    chances = MISSED_FIRST_BEATS
    while chances:
        try:
            async with asyncio.timeout(BEAT_S):
                if not await child.stdout.read(4096):
                    return False
            chances = MISSED_BEATS
        except TimeoutError:
            chances -= 1
    return child.returncode is None


async def _stop(child: asyncio.subprocess.Process) -> None:
    assert child.stdin is not None
    child.stdin.close()
    try:
        await asyncio.wait_for(child.wait(), EXIT_LIMIT_S)
    except TimeoutError:
        child.kill()
        await child.wait()
