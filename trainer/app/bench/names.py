"""The benchmarks. Each is the module of that name, whose `measure` gives its figures."""

from enum import StrEnum


class Benchmark(StrEnum):
    ENGINE = "engine"
    TICK = "tick"
    SCRIPT = "script"
    SITUATIONS = "situations"
    FRAME = "frame"
    START = "start"
    LATENCY = "latency"
    STATION = "station"
    VIEWERS = "viewers"
    KIOSK = "kiosk"
    GAMES = "games"
    HISTORY = "history"
    TRAINING = "training"
    COMPILING = "compiling"


# A first compile takes a minute by itself, and happens once on a computer.
USUAL = tuple(name for name in Benchmark if name is not Benchmark.COMPILING)
