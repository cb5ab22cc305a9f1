"""What is fuzzed, and what counts as a fault."""

import importlib
import logging
import resource
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

SLOWEST_S = 5  # of processor time, for one input

_MODULES = {
    "bike": ("packets", "direct-connect", "packet-logs"),
    "games": ("game-bytes", "game-parts"),
    "files": ("workouts", "fit-workouts", "clips", "vendors", "profiles", "pairing", "settings"),
    "messages": ("commands", "kiosk", "records"),
}
NAMES = {name: module for module, names in _MODULES.items() for name in names}


class Target(NamedTuple):
    seeds: list[bytes]
    use: Callable  # reads an input and puts it to its next use, asserting what must hold
    refusal: type | tuple = ()  # the one error that it may raise
    mutate: Callable | None = None  # knows the format; gives None where it cannot help


def load(name, folder):
    module = importlib.import_module(f"tests.stress.fuzz.{NAMES[name]}")
    return getattr(module, name.replace("-", "_"))(folder)


class _Swallowed(logging.Handler):
    """A service that catches everything and logs it has still failed."""

    def __init__(self):
        super().__init__()
        self.errors = []

    def emit(self, record):
        if record.exc_info:
            self.errors.append(record.exc_info[1])


class Verdicts:
    """It goes on past a fault, and keeps the first input that fails at each place."""

    def __init__(self, name, target, findings):
        self._name, self._target, self._findings = name, target, findings
        self._began_s, self._slowest_s = time.process_time(), 0.0
        self._runs = self._refused = 0
        self._swallowed = _Swallowed()
        self.faults = set()

    @property
    def cpu_s(self):
        return time.process_time() - self._began_s

    def judge(self, content):
        self._runs += 1
        began_s = time.process_time()
        logging.root.addHandler(self._swallowed)
        try:
            self._target.use(content)
        except self._target.refusal:
            self._refused += 1
        except Exception as error:
            self._keep(content, error)
        logging.root.removeHandler(self._swallowed)
        while self._swallowed.errors:
            self._keep(content, self._swallowed.errors.pop())
        took_s = time.process_time() - began_s
        self._slowest_s = max(self._slowest_s, took_s)
        if took_s > SLOWEST_S:
            self._keep(content, TimeoutError(f"it took {took_s:.1f} s"))

    def _keep(self, content, error):
        frames = traceback.extract_tb(error.__traceback__)
        place = type(error), *((frame.filename, frame.lineno) for frame in frames[-3:])
        if place not in self.faults:
            self.faults.add(place)
            path = Path(self._findings, f"{self._name}-{len(self.faults)}")
            path.write_bytes(content)
            print(f"Fault, kept as {path}:", "".join(traceback.format_exception(error, limit=-4)), flush=True)

    def __str__(self):
        peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
        return (
            f"{self._name}: {self._runs:,} inputs in {self.cpu_s:.0f} s, {self._refused:,} refused, "
            f"slowest {self._slowest_s:.2f} s, peak {peak_mb:.0f} MB, faults: {len(self.faults)}"
        )
