"""Resident memory, compared between two weighings in the same state."""

import asyncio
from statistics import median
from typing import NamedTuple

from tests.stress.real.family import STATION

MOST_GROWTH = 0.05
SAMPLES, SAMPLE_S = 20, 0.2
TOGETHER = "station and children"


class Weight(NamedTuple):
    at_s: float
    mb: dict[str, float]


async def weigh(ledger, family):
    samples = []
    for _ in range(SAMPLES):
        mb = {name: member.memory_info().rss / 1e6 for name, member in family.members().items()}
        samples.append(mb | {TOGETHER: sum(mb.values())})
        await asyncio.sleep(SAMPLE_S)
    medians = {name: median(sample.get(name, 0) for sample in samples) for name in samples[-1]}
    ledger.weights.append(Weight(ledger.now_s, medians))
    ledger.note(", ".join(f"{name} {mb:.1f} MB" for name, mb in medians.items()))


def judge(ledger):
    first, last = ledger.weights[0], ledger.weights[-1]
    for name in (STATION, TOGETHER):
        if last.mb[name] > first.mb[name] * (1 + MOST_GROWTH):
            ledger.breach("memory", f"{name} grew from {first.mb[name]:.1f} to {last.mb[name]:.1f} MB")


def table(weights):
    if len(weights) < 2:
        yield "\nMemory was not judged: the run ended before it had been weighed twice."
        return
    yield "\nResident MB"
    yield "".join(f"{weight.at_s / 60:8.1f}" for weight in weights) + "  growth  at minute"
    for name, first_mb in weights[0].mb.items():
        row = [weight.mb.get(name, 0) for weight in weights]
        yield "".join(f"{mb:8.1f}" for mb in row) + f"{row[-1] / first_mb - 1:+8.1%}  {name}"
