"""A run of reps as an interval session: how long each rest is, and when the bike gets heavy."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from profiles.energy import ENERGY
from profiles.outrider import OUTRIDER
from sim.codes import TICKS_PER_S

if TYPE_CHECKING:
    from trainer.drilling.reps import Rep

EASY = 0.55  # of FTP
READING_S = 8  # time to read a brief or a verdict
SHORTEST_REST_S = 15
SET_REPS = 5
BREAK_S = 45
LOADS_S = 2  # before the whistle, since a trainer takes about this long to change its load
WARNS_S = LOADS_S + OUTRIDER.resistance.warning_s


def rest_ticks(reps: Sequence["Rep"]) -> int:
    """From the pitch being laid out to the whistle. It knows no watts, which a saved game does not keep."""
    return round(_rest_s(reps) * TICKS_PER_S)


def _rest_s(reps: Sequence["Rep"]) -> float:
    if not reps or not reps[-1].pedalled:
        return READING_S
    last = reps[-1]
    earned_s = OUTRIDER.resistance.rest_per_effort * (last.end_tick - last.start_tick) / TICKS_PER_S
    refills_s = (1 - last.tank) * ENERGY.tank_fill_s / EASY
    return max(earned_s, refills_s, SHORTEST_REST_S if len(reps) % SET_REPS else BREAK_S)
