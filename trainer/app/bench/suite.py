"""Runs benchmarks one after another, and says how far it has got."""

import signal
import subprocess
import sys
from collections.abc import Sequence
from importlib import import_module

import aiohttp
import aiomqtt
import psutil

from trainer.app.bench.figures import CannotRunError, FailedError, Result
from trainer.app.bench.names import Benchmark
from trainer.app.bench.rigs.processes import forget_the_settings
from trainer.app.engine_compile import load_engine
from trainer.errors import UserError
from trainer.text import one_line

_FAILURES = (
    *(FailedError, UserError, OSError, subprocess.SubprocessError),
    *(psutil.Error, aiohttp.ClientError, aiomqtt.MqttError),
)


def run_benchmarks(names: Sequence[Benchmark]) -> list[Result]:
    forget_the_settings()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it too clears up on its way out

    load_engine()
    results = []
    for number, name in enumerate(names, 1):
        print(f"Measuring {name} ({number} of {len(names)})", file=sys.stderr, flush=True)
        results.append(_run(name))
    return results


def _run(name: Benchmark) -> Result:
    try:
        return Result(name, import_module(f"trainer.app.bench.{name}").measure())
    except CannotRunError as reason:
        return Result(name, skipped=str(reason))
    except _FAILURES as error:
        return Result(name, failed=one_line(str(error) or type(error).__name__))
