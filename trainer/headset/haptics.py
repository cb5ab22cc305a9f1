"""What the controllers let the rider feel. One pattern plays at a time, and the weightier one wins."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from devices.headset.interface import Buzz, Hand
from profiles.comfort import Layout
from sim.codes import KICKS, EventKind, Foot
from sim.view import Event
from trainer.bus import messages
from trainer.bus.messages import Side


class Pulse(NamedTuple):
    at_s: float
    amplitude: float
    seconds: float


class Pattern(NamedTuple):
    weight: int
    pulses: Sequence[Pulse]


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

_OWN = {
    EventKind.TOUCH: TOUCH,
    **dict.fromkeys(KICKS, KICK),
    **dict.fromkeys(
        (EventKind.RECEPTION, EventKind.RECOVERY, EventKind.MISCONTROL, EventKind.BLOCK), RECEPTION
    ),
}
_COLLISIONS = (EventKind.TACKLE, EventKind.FOUL)
_HANDS_OF = {Foot.LEFT: [Hand.LEFT], Foot.RIGHT: [Hand.RIGHT], Foot.NONE: list(Hand)}
_ONLY_HAND = {Layout.LEFT_ONLY: [Hand.LEFT], Layout.RIGHT_ONLY: [Hand.RIGHT]}


class Haptics:
    def __init__(self) -> None:
        self.layout = Layout.LEFT_RIGHT
        self._coming: deque[tuple[float, Buzz]] = deque()  # never more than one pattern's
        self._weight = 0
        self._ends_s = -math.inf

    def check(self, side: Side, strength: float, now_s: float) -> None:
        pattern = ONE_HANDED_CHECKS[side] if self.layout.is_one_handed else CHECK
        self.play(pattern, [Hand(side)], now_s, strength)

    def on_events(self, events: Iterable[Event], you: int | None, better_foot: Hand, now_s: float) -> None:
        for event in events if you is not None else ():
            if event.kind in _COLLISIONS and you in (event.player, event.other):
                self.play(TACKLE, list(Hand), now_s)
            elif event.player == you and event.kind in _OWN:
                is_dribble = event.kind == EventKind.TOUCH and event.foot == Foot.NONE
                self.play(_OWN[event.kind], [better_foot] if is_dribble else _HANDS_OF[event.foot], now_s)

    def on_news(self, news: Iterable[messages.Message], now_s: float) -> None:
        for told in news:
            if isinstance(told, messages.Event) and told.success is not None:
                self.play(REP_VERDICTS[told.success], list(Hand), now_s)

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
