"""The patterns that the controllers can play."""

from collections.abc import Sequence
from typing import NamedTuple

from devices.headset.interface import Hand


class Pulse(NamedTuple):
    at_s: float
    amplitude: float
    seconds: float


class Pattern(NamedTuple):
    weight: int
    pulses: Sequence[Pulse]


class Haptic(NamedTuple):
    pattern: Pattern
    hands: Sequence[Hand] = tuple(Hand)
    strength: float = 1.0


CHECK = Pattern(3, [Pulse(0, 1.0, 0.15)])
ONE_HANDED_CHECKS = {
    "left": Pattern(3, [Pulse(0, 1.0, 0.3)]),
    "right": Pattern(3, [Pulse(at_s, 1.0, 0.05) for at_s in (0, 0.125, 0.25)]),
}
REP_VERDICTS = {  # a quick rising three for a rep won, and one long low hum for a rep lost
    True: Pattern(4, [Pulse(0, 0.4, 0.06), Pulse(0.15, 0.7, 0.06), Pulse(0.3, 1.0, 0.12)]),
    False: Pattern(4, [Pulse(0, 0.35, 0.7)]),
}
TACKLE = Pattern(2, [Pulse(0, 0.8, 0.1), Pulse(0.1, 0.5, 0.1), Pulse(0.2, 0.25, 0.2)])
KICK = Pattern(1, [Pulse(0, 0.65, 0.04)])
RECEPTION = Pattern(1, [Pulse(0, 0.4, 0.06)])
TOUCH = Pattern(0, [Pulse(0, 0.2, 0.02)])
