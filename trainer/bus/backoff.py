"""How long to wait before connecting again."""

import random

FIRST_DELAY_S = 0.2
MAX_DELAY_S = 3.0
STABLE_S = 10.0


class Backoff:
    """Doubles to a cap, with jitter so that a gym's stations do not all return at once."""

    def __init__(self) -> None:
        self._ceiling_s = FIRST_DELAY_S

    def next_delay_s(self, connected_for_s: float) -> float:
        # A connection that is thrown out at once must not count as a success.
        if connected_for_s >= STABLE_S:
            self._ceiling_s = FIRST_DELAY_S
        delay_s = random.uniform(self._ceiling_s / 2, self._ceiling_s)
        self._ceiling_s = min(self._ceiling_s * 2, MAX_DELAY_S)
        return delay_s
