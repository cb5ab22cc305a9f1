"""Ways to break the product on purpose, which the fault runs must notice."""

import asyncio
import os
import subprocess
from collections import deque
from contextlib import suppress

from devices.bike.control import controller
from devices.bike.control.governor import Governor
from devices.bike.interface import Load
from trainer.app.daemon.load_marker import LoadMarker
from trainer.bus.backoff import Backoff
from trainer.bus.outbox import SendQueue
from trainer.history.database.write_buffer import WriteBuffer
from trainer.review.library import library
from trainer.station.command_queue import CommandQueue
from trainer.station.inputs import devices
from trainer.station.session.ride import Ride


def keep_the_load_in_a_pause():
    Ride.pause = Ride.finish = lambda ride: None


def ignore_the_cap():
    ask = Governor.ask
    Governor.ask = lambda governor, load, now_s: ask(governor, load and Load(2 * load.watts), now_s)


def forget_the_load_at_exit():
    controller.LAST_WORD_S, LoadMarker.note = 0, lambda marker, may_be_heavy: None


def drop_seconds_when_a_write_fails():
    def put_back(write_buffer, taken):
        for session in write_buffer.sessions:
            del session.samples[session.stored_s :]
            session.changed = True

    WriteBuffer.put_back = put_back


def write_games_in_place():
    def write(path, content):
        with suppress(OSError), path.open("wb", buffering=0) as file:
            piece = len(content) // 10 + 1
            for first in range(0, len(content), piece):
                file.write(content[first : first + piece])
                os.fsync(file.fileno())  # where a kill or a disk error can come

    library.write_atomically = write


def ignore_commands_when_busy():
    hear = CommandQueue.on_command
    CommandQueue.on_command = lambda queue, payload: len(queue._waiting) > 3 or hear(queue, payload)


def never_reconnect_to_the_broker():
    Backoff.next_delay_s = lambda backoff, connected_for_s: 1e6


def keep_every_frame():
    kept, put = deque(), SendQueue.put
    SendQueue.put = lambda lane, to, payload: (kept.append(payload), put(lane, to, payload))


def trust_any_pose():
    devices._if_finite = lambda state: state


def leave_a_child_behind():
    subprocess.Popen(["sleep", "3600"])


def leak_with_every_message():
    kept, put = [], SendQueue.put
    SendQueue.put = lambda lane, to, payload: (kept.append(b"x" * 20_000), put(lane, to, payload))


def raise_in_a_callback():
    pause = Ride.pause
    Ride.pause = lambda ride: (asyncio.get_running_loop().call_soon(lambda: 1 / 0), pause(ride))
