import asyncio
import io

import pytest

from devices.headset import link
from devices.headset.interface import Buzz, Hand
from devices.headset.link import Recentre
from devices.headset.mailbox import Mailbox
from devices.headset.process import headset_process

# Reads nothing until its file appears, then names each command that it gets.
ECHO = """
import os, sys, time
from devices.headset import link
from devices.status import DeviceState, DeviceStatus
while not os.path.exists(sys.argv[1]):
    time.sleep(0.01)
while True:
    command = link.read_command(sys.stdin.buffer)
    name = repr(command[:1] if isinstance(command, bytes) else command)
    link.write(sys.stdout.buffer, link.Report(DeviceStatus(DeviceState.CONNECTED, name)))
"""


class WindowsLikeLoop(asyncio.SelectorEventLoop):
    """On Windows, the selector loop has neither subprocesses nor pipes."""

    _make_subprocess_transport = _make_read_pipe_transport = _make_write_pipe_transport = None


@pytest.mark.parametrize("command", [Buzz(Hand.LEFT, 1, 0.1), b"scene" * 20_000], ids=["buzz", "scene"])
def test_a_message_cut_short_anywhere_means_that_its_writer_has_gone(command):
    link.write(pipe := io.BytesIO(), command)
    whole = pipe.getvalue()
    assert link.read_command(io.BytesIO(whole)) == command
    for size in (*range(60), *range(-60, 0)):
        with pytest.raises(EOFError):
            link.read_command(io.BufferedReader(io.BytesIO(whole[:size])))


def test_a_stuck_child_holds_nobody_up_and_then_gets_the_buzz_before_the_newest_scene(tmp_path):
    buzz, last = Buzz(Hand.LEFT, 1, 0.1), b"\n"

    async def converse():
        async with headset_process("-c", ECHO, str(tmp_path / "go")) as child:
            for command in [b"a" * 2**20] * 50 + [b"b", buzz, Recentre(), last]:  # far more than a pipe holds
                child.send(command)
            (tmp_path / "go").touch()
            received = []
            while repr(last) not in received:
                received.append((await child.receive()).status.name)
        return received

    with asyncio.Runner(loop_factory=WindowsLikeLoop) as runner:
        received = runner.run(asyncio.wait_for(converse(), 60))
    assert received[-3:] == [repr(buzz), repr(Recentre()), repr(last)]
    assert len(received) <= 5


async def test_a_child_that_fails_is_known_by_its_last_words():
    async with headset_process("-c", "raise SystemExit('first\\nno such driver')") as child:
        with pytest.raises(EOFError):
            await child.receive()
        child.send(b"too late")
    assert child.failure == "no such driver"


def test_a_mailbox_is_bounded_and_gives_nothing_once_closed():
    mailbox = Mailbox(2)
    for number in range(5):
        mailbox.put(-number, urgent=False)
        mailbox.put(number)
    items = iter(mailbox)
    assert [next(items) for _ in range(3)] == [3, 4, -4]
    mailbox.put(5)
    mailbox.close()
    assert list(items) == []
