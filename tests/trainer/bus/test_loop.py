import asyncio
import socket

from trainer.bus.loop import run_with_mqtt


def test_a_socket_that_closes_before_it_is_watched_is_not_an_error():
    async def close_too_soon():
        loop, faults = asyncio.get_running_loop(), []
        loop.set_exception_handler(lambda _, fault: faults.append(fault))
        with socket.socket() as link:
            loop.call_soon(loop.add_writer, link.fileno(), lambda: None)
        await asyncio.sleep(0)
        return faults

    assert run_with_mqtt(close_too_soon()) == []
