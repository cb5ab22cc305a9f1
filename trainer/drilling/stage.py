"""Where a run of reps has got to."""

from enum import StrEnum

from sim.codes import TICKS_PER_S

RESET_TICKS = 3 * TICKS_PER_S // 2  # from a verdict to the next lay-out


class Stage(StrEnum):
    WAITING = "waiting"  # laid out, until the whistle
    LIVE = "live"
    JUDGED = "judged"  # the ball runs on for a moment
