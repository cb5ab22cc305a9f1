"""Reps on one game: a wait for the whistle, play, a verdict, and the pitch laid out again."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import NamedTuple

from profiles.match import MAX_SEED, MatchSetup
from sim.energy import FULL
from sim.game import AT_REST, Game
from sim.inputs import NO_BIKE, EngineInput
from sim.state import Match
from sim.view import Event
from trainer.drilling.cast import Actor
from trainer.drilling.drill import Luck, Verdict
from trainer.drilling.laying_out import hold_everyone
from trainer.drilling.play import Play
from trainer.drilling.stage import RESET_TICKS, Stage

CUE_TICKS = 3


class Rep(NamedTuple):
    number: int  # from 1
    verdict: Verdict
    hardness: float
    mirrored: bool
    start_tick: int
    end_tick: int
    tank: float  # 0-1, at the verdict
    pedalled: bool  # there was a bike


def next_seed(seeds: Luck) -> int:
    return int(seeds.between(0, MAX_SEED))


class Reps(Game, ABC):
    def __init__(self, setup: MatchSetup, state: Match, ids: Mapping[str, int], hardness: float) -> None:
        super().__init__(setup, state)
        self.ids, self.hardness = ids, hardness
        self.reps: list[Rep] = []
        self.lay_outs = 0
        self._actors: list[Actor] = []
        self._start_tick = 0

    def step(self, inputs: EngineInput = AT_REST, ticks: int = 1) -> list[Event]:
        """However the ticks are grouped, the same inputs give the same game."""
        state, events = self.state, []
        until = state.tick + ticks
        while state.tick < until:
            heard = inputs if self.stage is Stage.LIVE else _standing_still(inputs)
            happened = self._play(heard, min(until - state.tick, CUE_TICKS - state.tick % CUE_TICKS))
            self.play.events += happened
            events += happened
            if state.tick % CUE_TICKS == 0:
                self._cue()
        return events

    def copy(self) -> Game:  # type: ignore[override]
        """A plain game, which plays on past any verdict."""
        return Game(self.setup, self.state).copy()

    @abstractmethod
    def _lay_out_next(self) -> None:
        """Restages, and ends by calling `_wait_for_the_whistle`."""

    @abstractmethod
    def _start_rep(self) -> list[Actor]:
        """At the whistle. It makes `play` anew, and gives those who have steps to follow."""

    @abstractmethod
    def _verdict(self) -> Verdict | None: ...

    def _play(self, inputs: EngineInput, ticks: int) -> list[Event]:
        return super().step(inputs, ticks)

    def _wait_for_the_whistle(self, due_tick: int, side: int = 1) -> None:
        self.lay_outs += 1
        self.play = Play(self.state, self.ids, side)
        self.stage, self.due_tick = Stage.WAITING, due_tick

    def _cue(self) -> None:
        if self.stage is Stage.LIVE:
            for actor in self._actors:
                actor.carry_on()
            if verdict := self._verdict():
                self._end_rep(verdict)
        elif self.state.tick < self.due_tick:
            return
        elif self.stage is Stage.WAITING:
            self._start_tick, self._actors, self.stage = self.state.tick, self._start_rep(), Stage.LIVE
        else:
            self._lay_out_next()

    def _end_rep(self, verdict: Verdict) -> None:
        tick, number, is_mirrored = self.state.tick, len(self.reps) + 1, self.play.side < 0
        legs = self.play.you.burst / FULL, self.state.human.effort_pct != NO_BIKE
        self.reps.append(Rep(number, verdict, self.hardness, is_mirrored, self._start_tick, tick, *legs))
        hold_everyone(self.state)
        self.stage, self.due_tick = Stage.JUDGED, tick + RESET_TICKS


def _standing_still(inputs: EngineInput) -> EngineInput:
    """Between reps you may look about, open your body and pedal."""
    return EngineInput(
        body_x=inputs.body_x, body_y=inputs.body_y, gaze_deg=inputs.gaze_deg, effort_pct=inputs.effort_pct
    )
