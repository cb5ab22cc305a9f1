"""Spaces out the commands to a trainer that refuses those which come too soon after another."""

import asyncio
import math

from devices.bike import clock

GAPS_S = (1.6, 3.1)
PROVEN_AFTER = 5  # Commands taken in a row, after which one refusal is put down to something else.
SUSPECTED_FOR = 3  # Refusals in a row


class Pace:
    """For one link. An outage refuses command after command; haste, the one that follows a success."""

    def __init__(self) -> None:
        self.gap_s = 0.0
        self._ended_at_s = self._accepted_at_s = self._began_at_s = -math.inf
        self._accepted, self._refused = PROVEN_AFTER, 0
        self._was_hasty = False

    @property
    def is_suspected(self) -> bool:
        """The last refusal may have been for haste alone."""
        return self._was_hasty and self._refused <= SUSPECTED_FOR

    async def wait(self) -> None:
        if (left_s := self._ended_at_s + self.gap_s - clock.monotonic()) > 0:
            await asyncio.sleep(left_s)

    async def __aenter__(self) -> None:
        """Around each command."""
        await self.wait()
        self._began_at_s = clock.monotonic()

    async def __aexit__(self, *_: object) -> None:
        self._ended_at_s = clock.monotonic()

    def accepted(self) -> None:
        self._accepted, self._refused, self._accepted_at_s = self._accepted + 1, 0, clock.monotonic()

    def doubt(self) -> None:
        """A refusal that need mean nothing, but that counts if another follows."""
        self._accepted = 0

    def refused(self) -> None:
        self._refused += 1
        if self._refused > 1:
            return
        longer_s = next((gap_s for gap_s in GAPS_S if gap_s > self.gap_s), -math.inf)
        self._was_hasty = self._began_at_s - self._accepted_at_s < longer_s
        if self._was_hasty and self._accepted < PROVEN_AFTER:
            self.gap_s, self._accepted = longer_s, PROVEN_AFTER
        elif self._was_hasty:
            self.doubt()
