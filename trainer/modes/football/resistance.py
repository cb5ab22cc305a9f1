"""Turns the play into resistance that legs and a trainer can follow: warned efforts with rests between."""

import math

from profiles.names import IntensityName
from profiles.outrider import OUTRIDER
from sim.codes import Action, Call, Phase
from sim.constants import RUN_MPS
from sim.view import Snapshot
from trainer.bus.messages import EffortCue
from trainer.drilling.intervals import LOADS_S
from trainer.modes.football.load_budget import LoadBudget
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


def load_scale(intensity: IntensityName) -> float:
    """The loads in the profile are tempo's. The other intensities ask for them in proportion."""
    return OUTRIDER.intensity_factors[intensity] / OUTRIDER.intensity_factors[IntensityName.TEMPO]


class Intervals:
    """Football asks for a second here and there; a workout needs them joined up.

    The play says when an effort starts, and the budget whether there is room for one.
    """

    def __init__(self, intensity: IntensityName) -> None:
        self._scale = load_scale(intensity)
        self._budget = LoadBudget(OUTRIDER.intensity_factors[intensity])
        self._cue: EffortCue | None = None
        self._starts_s = 0.0
        self._called_s = 0.0
        self._rested_s = RULES.shortest_rest_s
        self._strained_s = -math.inf
        self._tick = 0

    def update(self, snapshot: Snapshot) -> ResistanceTarget:
        """Call it for each tick that is ridden, even one in which the game stands still."""
        self._follow_calls(snapshot)
        share = min(self._scale * self._tempo_share(snapshot), RULES.heaviest)
        self._budget.spend(share, max(snapshot.tick - self._tick, 1))
        self._tick = snapshot.tick
        return ResistanceTarget(share, self._cue)

    def _follow_calls(self, snapshot: Snapshot) -> None:
        now_s, call = snapshot.clock_s, self._call(snapshot)
        if call != Call.NONE:
            self._called_s = now_s
        if self._cue is not None and self._is_over(snapshot):
            worked_s = max(now_s - self._starts_s, 0.0)
            self._cue, self._rested_s = None, now_s + self._rest_after(worked_s)
        elif self._cue is None and call != Call.NONE and now_s >= self._rested_s and self._budget.left_s >= 0:
            self._cue, self._starts_s = CUES[call], now_s + RULES.warning_s

    def _call(self, snapshot: Snapshot) -> Call:
        """When the play has long passed him by, any attack calls for a run and any defence to get back."""
        is_overdue = self._budget.left_s > RULES.overdue_s and snapshot.phase == Phase.PLAY
        if snapshot.call != Call.NONE or not is_overdue or snapshot.human is None:
            return snapshot.call
        return Call.RUN if snapshot.possession == snapshot.players[snapshot.human].team else Call.RECOVER

    def _tempo_share(self, snapshot: Snapshot) -> float:
        now_s = snapshot.clock_s
        if snapshot.phase != Phase.PLAY:
            return RULES.dead_ball
        if _is_straining(snapshot):
            self._strained_s = now_s
        share = RULES.efforts[self._cue] if self._cue and now_s >= self._starts_s else RULES.routine
        return share + RULES.duel_or_sprint if now_s - self._strained_s < LINGERS_S else share

    def _is_over(self, snapshot: Snapshot) -> bool:
        worked_s = snapshot.clock_s - self._starts_s
        no_longer_needed = (
            worked_s >= RULES.shortest_effort_s and snapshot.clock_s - self._called_s > LINGERS_S
        )
        return snapshot.phase != Phase.PLAY or no_longer_needed or worked_s >= RULES.longest_effort_s

    @staticmethod
    def _rest_after(worked_s: float) -> float:
        """An effort that the whistle cut short earns only a short rest."""
        return RULES.shortest_rest_s * min(worked_s / RULES.shortest_effort_s, 1.0)


def _is_straining(snapshot: Snapshot) -> bool:
    if snapshot.human is None:
        return False
    you = snapshot.players[snapshot.human]
    return you.action in DUELS or math.hypot(you.vx, you.vy) > RUN_MPS
