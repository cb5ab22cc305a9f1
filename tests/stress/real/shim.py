"""The two changes to the daemon: a wall clock of its own that the run can step, and a hasty painter."""

import mmap
import struct
import time
from pathlib import Path

from tests.stress.common.wall_clock import set_wall_clock

STEP = struct.Struct("d")
RENDERER = "tests.stress.real.painter:HastyRenderer"


class Shim:
    """`sabotage` is a function that breaks the product on purpose, run in the daemon."""

    def __init__(self, folder, sabotage):
        from tests.rigs.headset import rendered_by  # it brings pytest, which the daemon should not carry

        self._file = folder / "wall-clock-step"
        self._file.write_bytes(STEP.pack(0))
        calls = [f"from {__name__} import take_over; take_over({str(self._file)!r})"]
        if sabotage:
            calls.append(f"from {sabotage.__module__} import {sabotage.__name__} as sabotage; sabotage()")
        self.env = rendered_by(RENDERER, folder, "; ".join(calls))

    def set_step(self, seconds):
        with self._file.open("r+b") as file:
            file.write(STEP.pack(seconds))


def take_over(path):
    import trainer.app.daemon.main  # noqa: F401

    with Path(path).open("rb") as file:
        step = mmap.mmap(file.fileno(), STEP.size, access=mmap.ACCESS_READ)
    real_time = time.time
    set_wall_clock(lambda: real_time() + STEP.unpack(step)[0])
