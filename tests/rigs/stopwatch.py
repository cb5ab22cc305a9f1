"""Times noted inside a running daemon and its headset process. Each note is a time and a duration."""

import asyncio
import os
import struct
import time
from functools import cache
from pathlib import Path

FOLDER_VARIABLE = "STOPWATCH_FOLDER"
RENDERER = f"{__name__}:timed_renderer"
DAEMON_SETUP = f"from {__name__} import time_the_station; time_the_station()"

_NOTE = struct.Struct("dd")


def read(folder, kind):
    return list(_NOTE.iter_unpack((folder / kind).read_bytes()))


def time_the_station():
    """`tick` is when each began, and how late. `pass` is the start of each tick that played one to you."""
    from trainer.station.session.session import Session
    from trainer.station.station import Station

    advance, play_tick, began_s = Station.advance, Session.play_tick, 0.0

    def timed_advance(station, now_s):
        nonlocal began_s
        began_s, late_s = now_s, now_s - station.deadline_s
        advance(station, now_s)
        if late_s >= 0:
            _note("tick", now_s, late_s)

    def timed_play_tick(session, *inputs):
        haptics = play_tick(session, *inputs)
        if session.activity.cues.buzz:
            _note("pass", began_s)
        return haptics

    Station.advance, Session.play_tick = timed_advance, timed_play_tick


def timed_renderer(gl, *arguments):
    """`frame` is when each was prepared. `haptic` is each xrApplyHapticFeedback of a CHECK!, and its cost."""
    import xr

    from trainer.headset.renderer.renderer import MatchRenderer
    from trainer.modes.haptics import CHECK

    renderer = MatchRenderer(gl, *arguments)
    prepare, apply = renderer.prepare, xr.apply_haptic_feedback

    def timed_prepare(now_s, head):
        _note("frame", time.monotonic())
        prepare(now_s, head)

    def timed_apply(session, target, vibration):
        called_s = time.monotonic()
        apply(session, target, vibration)
        if vibration.duration == round(CHECK.pulses[0].seconds * 1e9):
            _note("haptic", called_s, time.monotonic() - called_s)

    renderer.prepare, xr.apply_haptic_feedback = timed_prepare, timed_apply
    return renderer


async def bare_timer(period_s=1 / 60):
    """`bare` is what this machine does to a timer with nothing to do, noted as `tick` is."""
    deadline_s = time.monotonic()
    while True:
        await asyncio.sleep(deadline_s - time.monotonic())
        now_s = time.monotonic()
        _note("bare", now_s, now_s - deadline_s)
        deadline_s += period_s * (1 + (now_s - deadline_s) // period_s)


def _note(kind, at_s, duration_s=0.0):
    _file(kind).write(_NOTE.pack(at_s, duration_s))


@cache
def _file(kind):
    return Path(os.environ[FOLDER_VARIABLE], kind).open("ab", buffering=0)


if __name__ == "__main__":
    asyncio.run(bare_timer())
