"""Turns the play into resistance that legs and a trainer can follow: warned efforts with rests between."""

import math

from profiles.outrider import OUTRIDER
from sim.codes import Action, Call, Phase
from sim.constants import RUN_MPS
from sim.view import Snapshot
from trainer.bus.messages import EffortCue
from trainer.drilling.intervals import LOADS_S
from trainer.modes.interface import ResistanceTarget

CUES: dict[Call, EffortCue] = {
    Call.PRESS: "press",
    Call.RUN: "run",
    Call.RECOVER: "recover",
    Call.RECEIVE: "receive",
}
DUELS = (Action.SHIELD, Action.JOCKEY, Action.TACKLE)
LINGERS_S = LOADS_S  # nothing is asked of a trainer for less time than it takes to answer
RULES = OUTRIDER.resistance


class Intervals:
    """Football asks for a second here and there; a workout needs them joined up."""

    def __init__(self) -> None:
        self._cue: EffortCue | None = None
        self._starts_s = 0.0
        self._called_s = 0.0
        self._rested_s = RULES.shortest_rest_s
        self._strained_s = -math.inf

    def update(self, snapshot: Snapshot) -> ResistanceTarget:
        now_s = snapshot.clock_s
        if snapshot.call != Call.NONE:
            self._called_s = now_s
        if self._cue is not None and self._is_over(snapshot):
            worked_s = max(now_s - self._starts_s, 0.0)
            self._cue, self._rested_s = None, now_s + self._rest_after(worked_s)
        elif self._cue is None and snapshot.call != Call.NONE and now_s >= self._rested_s:
            self._cue, self._starts_s = CUES[snapshot.call], now_s + RULES.warning_s
        if snapshot.phase != Phase.PLAY:
            return ResistanceTarget(RULES.dead_ball)
        if _is_straining(snapshot):
            self._strained_s = now_s
        share = RULES.efforts[self._cue] if self._cue and now_s >= self._starts_s else RULES.routine
        if now_s - self._strained_s < LINGERS_S:
            share += RULES.duel_or_sprint
        return ResistanceTarget(min(share, RULES.heaviest), self._cue)

    def _is_over(self, snapshot: Snapshot) -> bool:
        worked_s = snapshot.clock_s - self._starts_s
        no_longer_needed = (
            worked_s >= RULES.shortest_effort_s and snapshot.clock_s - self._called_s > LINGERS_S
        )
        return snapshot.phase != Phase.PLAY or no_longer_needed or worked_s >= RULES.longest_effort_s

    @staticmethod
    def _rest_after(worked_s: float) -> float:
        """An effort that the whistle cut short earns only a short rest."""
        earned = min(worked_s / RULES.shortest_effort_s, 1.0)
        return max(RULES.shortest_rest_s * earned, RULES.rest_per_effort * worked_s)


def _is_straining(snapshot: Snapshot) -> bool:
    if snapshot.human is None:
        return False
    you = snapshot.players[snapshot.human]
    return you.action in DUELS or math.hypot(you.vx, you.vy) > RUN_MPS
