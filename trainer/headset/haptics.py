"""What the controllers let the rider feel. One pattern plays at a time, and the weightier one wins."""

import math
from collections import deque
from collections.abc import Sequence

from devices.headset.interface import Buzz, Hand
from profiles.comfort import Layout
from trainer.modes.haptics import Pattern

_ONLY_HAND = {Layout.LEFT_ONLY: [Hand.LEFT], Layout.RIGHT_ONLY: [Hand.RIGHT]}


class Haptics:
    def __init__(self) -> None:
        self.layout = Layout.LEFT_RIGHT
        self._coming: deque[tuple[float, Buzz]] = deque()  # never more than one pattern's
        self._weight = 0
        self._ends_s = -math.inf

    def play(self, pattern: Pattern, hands: Sequence[Hand], now_s: float, strength: float = 1.0) -> None:
        if strength <= 0 or (now_s < self._ends_s and pattern.weight < self._weight):
            return
        last = pattern.pulses[-1]
        self._weight, self._ends_s = pattern.weight, now_s + last.at_s + last.seconds
        self._coming = deque(
            (now_s + pulse.at_s, Buzz(hand, pulse.amplitude * strength, pulse.seconds))
            for pulse in pattern.pulses
            for hand in _ONLY_HAND.get(self.layout, hands)
        )

    def take_due(self, now_s: float) -> list[Buzz]:
        due = []
        while self._coming and self._coming[0][0] <= now_s:
            due.append(self._coming.popleft()[1])
        return due
