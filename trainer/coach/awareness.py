"""What the rider has looked at lately, and so which shoulder needs checking."""

from collections import deque
from collections.abc import Sequence

from sim.codes import TICKS_PER_S
from sim.view import PlayerView
from trainer.bus.messages import Side
from trainer.coach.geometry import bearing_deg, distance_m
from trainer.coach.head import Head, side_of

FRESH_TICKS = 2 * TICKS_PER_S
WATCHED_SHARE = 0.55
ARRIVING_TICKS = TICKS_PER_S // 3


class Awareness:
    def __init__(self) -> None:
        self.names_no_opponent = False  # the side to check must give no answer away
        self._tick = 0
        self._ball_in_sight: deque[bool] = deque(maxlen=FRESH_TICKS)
        self._looked_tick: dict[Side, int] = {}
        self._seen_tick: dict[int, int] = {}
        self._unseen: list[tuple[float, Side]] = []

    def observe(
        self,
        tick: int,
        head: Head,
        you: PlayerView,
        others: Sequence[PlayerView],
        view_deg: float,
        ball_deg: float,
    ) -> None:
        self._tick = tick
        self._ball_in_sight.append(head.resting or head.sees(ball_deg))
        if not self._looked_tick:
            self._looked_tick = {"left": tick, "right": tick}
        if head.side:
            self._looked_tick[head.side] = tick
        self._unseen = []
        for other in others:
            other_deg = bearing_deg(you, other, view_deg)
            if head.sees(other_deg):
                self._seen_tick[other.id] = tick
            elif other.team != you.team and not self.has_seen(other.id):
                self._unseen.append((distance_m(you, other), side_of(other_deg)))

    def has_seen(self, player: int) -> bool:
        return player in self._seen_tick and self._tick - self._seen_tick[player] <= FRESH_TICKS

    def has_watched_ball(self) -> bool:
        seen = list(self._ball_in_sight)
        return sum(seen) >= WATCHED_SHARE * len(seen) and any(seen[-ARRIVING_TICKS:])

    def stale_sides(self) -> list[Side]:
        return [side for side, tick in self._looked_tick.items() if self._tick - tick >= FRESH_TICKS]

    def side_to_check(self) -> Side:
        """The one stale side; else that of the nearest unseen opponent; else the one left longer."""
        stale = self.stale_sides()
        if len(stale) == 1:
            return stale[0]
        if self._unseen and not self.names_no_opponent:
            return min(self._unseen)[1]
        return min(self._looked_tick, key=self._looked_tick.__getitem__)
