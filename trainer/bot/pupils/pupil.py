"""What the scripted players of all drills share: late eyes, and a stick."""

import math
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Mapping
from typing import NamedTuple

from sim.codes import TICKS_PER_S, Request
from sim.view import PlayerView, Snapshot
from trainer.drilling.play import YOU

REACTION_S = 0.2
EASES_OFF_M = 1.5


class Intent(NamedTuple):
    """In pitch axes. The stick is at most 1 long."""

    stick_x: float = 0.0
    stick_y: float = 0.0
    sprint: bool = False
    request: Request = Request.NONE
    open_body: bool = False
    look_deg: float | None = None  # the head, left of the drill's view. None keeps it on the ball


class Pupil(ABC):
    """One object serves one rep. He knows where he is now, and everything else a reaction time ago."""

    reaction_s = REACTION_S

    def __init__(self, ids: Mapping[str, int]) -> None:
        self._ids = ids
        self._sights: deque[Snapshot] = deque()

    def act(self, snapshot: Snapshot) -> Intent:
        sights = self._sights
        sights.append(snapshot)
        while len(sights) > 1 and snapshot.tick - sights[1].tick >= self.reaction_s * TICKS_PER_S:
            sights.popleft()
        self.seen, self.you = sights[0], snapshot.players[self._ids[YOU]]
        return self.decide()

    @abstractmethod
    def decide(self) -> Intent: ...

    def player(self, name: str) -> PlayerView:
        return self.seen.players[self._ids[name]]

    def has_ball(self, name: str) -> bool:
        return self.seen.ball.owner == self._ids[name]

    def go_to(self, x: float, y: float, *, sprint: bool = False, request: Request = Request.NONE) -> Intent:
        dx, dy = x - self.you.x, y - self.you.y
        away_m = math.hypot(dx, dy)
        tilt = 1 / max(away_m, EASES_OFF_M)
        return Intent(dx * tilt, dy * tilt, sprint and away_m > EASES_OFF_M, request)

    def pass_to(self, mate: PlayerView) -> Intent:
        """Aimed at where he is by now."""
        x, y = mate.x + mate.vx * self.reaction_s, mate.y + mate.vy * self.reaction_s
        return self.go_to(x, y, request=Request.PASS)
