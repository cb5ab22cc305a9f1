"""How much faster than the clock `trainer script` plays a match, in CPU time and with its start."""

import json
import math
import subprocess

import psutil

from sim.codes import TICKS_PER_S
from trainer.app.bench.figures import FailedError, Figure, at_least
from trainer.app.bench.rigs.processes import TRAINER, scratch

SECONDS = 600
TICKS_A_LINE = 6


def measure() -> list[Figure]:
    with scratch() as folder:
        command = [*TRAINER, "script", "--seed", "1", "--data-dir", str(folder)]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as script:
            assert script.stdin is not None
            assert script.stdout is not None
            for number in range(SECONDS * TICKS_PER_S // TICKS_A_LINE):
                script.stdin.write(_line(number))
                script.stdin.flush()
                if not script.stdout.readline():
                    raise FailedError("The script ended early.")
            cpu_s = sum(psutil.Process(script.pid).cpu_times()[:2])
            script.communicate()
    return [Figure("8v8, six ticks to a line", SECONDS / cpu_s, "x real time", target=at_least(40))]


def _line(number: int) -> bytes:
    """Head, stick and watts all change on every one."""
    controls = {"look_deg": 100 * math.sin(number / 4), "move": {"forward": math.sin(number / 50)}}
    line = {"ticks": TICKS_A_LINE, "power_w": 180 + number % 40, "input": controls}
    return f"{json.dumps(line)}\n".encode()
