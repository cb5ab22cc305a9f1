"""What the rider feels of the football."""

from collections.abc import Iterable, Iterator

from devices.headset.interface import Hand
from profiles.comfort import Layout
from sim.codes import KICKS, EventKind, Foot
from sim.view import Event
from trainer.bus import messages
from trainer.modes.haptics import (
    CHECK,
    KICK,
    ONE_HANDED_CHECKS,
    RECEPTION,
    REP_VERDICTS,
    TACKLE,
    TOUCH,
    Haptic,
)

_OWN = {
    EventKind.TOUCH: TOUCH,
    **dict.fromkeys(KICKS, KICK),
    **dict.fromkeys(
        (EventKind.RECEPTION, EventKind.RECOVERY, EventKind.MISCONTROL, EventKind.BLOCK), RECEPTION
    ),
}
_COLLISIONS = (EventKind.TACKLE, EventKind.FOUL)
_HANDS_OF = {Foot.LEFT: [Hand.LEFT], Foot.RIGHT: [Hand.RIGHT], Foot.NONE: list(Hand)}


def check(side: messages.Side, strength: float, layout: Layout) -> Haptic:
    return Haptic(ONE_HANDED_CHECKS[side] if layout.is_one_handed else CHECK, [Hand(side)], strength)


def of_events(events: Iterable[Event], you: int | None, better_foot: Hand) -> Iterator[Haptic]:
    for event in events if you is not None else ():
        if event.kind in _COLLISIONS and you in (event.player, event.other):
            yield Haptic(TACKLE)
        elif event.player == you and event.kind in _OWN:
            is_dribble = event.kind == EventKind.TOUCH and event.foot == Foot.NONE
            yield Haptic(_OWN[event.kind], [better_foot] if is_dribble else _HANDS_OF[event.foot])


def of_verdicts(news: Iterable[messages.Message]) -> Iterator[Haptic]:
    for told in news:
        if isinstance(told, messages.Event) and told.success is not None:
            yield Haptic(REP_VERDICTS[told.success])
