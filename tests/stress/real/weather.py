"""The faults, and their schedule: storms that a seed settles, whatever the station does in them."""

import itertools
import random
from typing import NamedTuple

from tests.stress.common import bike, viewers
from tests.stress.real import disk, family, rider, runtime

LINK_DROPPED, CONTROL_TAKEN = "bike link dropped", "control taken by another app"
COMMANDS, INPUTS, NONSENSE = "flood of commands", "flood of inputs", "flood of nonsense"
PAGE_FLOOD = "flood from a page"
CLOCK_BACK, CLOCK_FORWARD = "wall clock stepped back", "wall clock stepped forward"

LASTING = [
    *(bike.AWAY, bike.REFUSING, bike.SILENT, bike.GARBLED, bike.TRUNCATED, bike.DOUBLED),
    *(bike.DENYING, bike.UNANSWERING, rider.RESTING, runtime.KILLED, runtime.FROZEN),
    *(family.BROKER_FROZEN, family.SUSPENDED, viewers.STALLED, disk.FULL),
]
SUDDEN = [
    *(LINK_DROPPED, CONTROL_TAKEN, family.BROKER_KILLED, family.HEADSET_KILLED),
    *(COMMANDS, INPUTS, NONSENSE, PAGE_FLOOD, CLOCK_BACK, CLOCK_FORWARD),
]
KINDS = LASTING + SUDDEN

STORM_SIZES = [len(KINDS), 3, 5]
FAULTS_PER_S = 0.9
LASTS_S = [0.5, 1, 2, 2, 3, 5, 9, 14]
LONG_S, LONG_SHARE = 35, 0.02  # longer than any of the product's time limits
SUDDEN_S = 0.5
YEAR_S = 365 * 86400


class Fault(NamedTuple):
    after_s: float  # the one before
    kind: str
    lasts_s: float
    step_s: float  # if it is of the wall clock


def storms(seed):
    """The kinds are dealt like cards. Small storms strike a ride under load, and whole packs a broken one."""
    luck = random.Random(seed)
    for size in itertools.cycle(STORM_SIZES):
        pack = [_draw(luck, kind) for kind in luck.sample(KINDS, len(KINDS))]
        yield from (pack[first : first + size] for first in range(0, len(pack), size))


def _draw(luck, kind):
    lasts_s = LONG_S if luck.random() < LONG_SHARE else luck.choice(LASTS_S)
    return Fault(
        luck.expovariate(FAULTS_PER_S),
        kind,
        lasts_s if kind in LASTING else SUDDEN_S,
        YEAR_S ** luck.random(),
    )
