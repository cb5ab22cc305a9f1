"""The embedded broker, seen from the daemon: a child process that is restarted if it dies or freezes."""

import asyncio
import contextlib
import logging
import socket
import subprocess
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor

from devices.child_process import give_socket, start_python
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
        supervisor = asyncio.create_task(_supervise(_spawn(listener), listener))
        try:
            await asyncio.sleep(0)  # a task cancelled before it starts would not stop its child
            yield BrokerAddress(LOOPBACK, listener.getsockname()[1])
        finally:
            supervisor.cancel()
            await asyncio.wait([supervisor])


def _spawn(listener: socket.socket) -> subprocess.Popen[bytes]:
    return start_python("-m", "trainer.bus.broker_child", str(BEAT_S), shared=listener)


async def _supervise(child: subprocess.Popen[bytes], listener: socket.socket) -> None:
    reader = ThreadPoolExecutor(1, "broker-beats")  # its own, so that other work cannot hold up a beat
    try:
        while True:
            reader.submit(give_socket, child, listener)
            if await _freezes(child, reader):
                child.kill()
                await _stop(child)
                log.warning("The embedded broker stopped answering; restarting it.")
            else:
                log.warning("The embedded broker ended with code %d; restarting it.", await _stop(child))
            await asyncio.sleep(RESTART_DELAY_S)
            child = _spawn(listener)
    finally:
        await _stop(child)
        reader.shutdown(wait=False)


async def _freezes(child: subprocess.Popen[bytes], reader: ThreadPoolExecutor) -> bool:
    """Listens to its beats for as long as they come. False if it ends."""
    assert child.stdout is not None
    chances = MISSED_FIRST_BEATS
    while True:
        beat = asyncio.get_running_loop().run_in_executor(reader, child.stdout.read, 1)
        while not (await asyncio.wait([beat], timeout=BEAT_S))[0]:
            if not (chances := chances - 1):
                return child.poll() is None
        if not beat.result():
            return False
        chances = MISSED_BEATS


async def _stop(child: subprocess.Popen[bytes]) -> int:
    """Its exit code."""

    def end() -> int:
        assert child.stdin is not None
        with child:
            child.stdin.close()
            try:
                child.wait(EXIT_LIMIT_S)
            except subprocess.TimeoutExpired:
                child.kill()
        return child.returncode

    return await asyncio.to_thread(end)
