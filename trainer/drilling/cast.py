"""Takes each player through the steps of his role."""

from collections.abc import Sequence

from sim.codes import NOBODY, TICKS_PER_S, Behaviour, EventKind
from sim.pitch import distance
from sim.setup import LONG_AGO
from trainer.drilling.play import Play
from trainer.drilling.steps import ARRIVED_M, Step, play_freely

_STRIKES = (EventKind.PASS, EventKind.SHOT)


class Actor:
    def __init__(self, play: Play, name: str, steps: Sequence[Step]) -> None:
        self._play = play
        self._name = name
        self._player = play[name]
        self._to_come = iter(steps)
        self._begin_next()

    def carry_on(self) -> None:
        while self._is_over():
            self._begin_next()

    def _begin_next(self) -> None:
        play, part = self._play, self._player.part
        self._step = step = next(self._to_come, play_freely())
        self._began_tick = play.match.tick
        self._player.seen.tick = LONG_AGO
        part.behaviour, part.who = step.behaviour, NOBODY if step.who is None else play[step.who].id
        part.x, part.y = step.to(play) if callable(step.to) else (step.to[0], step.to[1] * play.side)
        part.pace_mps, part.seconds = step.pace_mps, step.seconds
        part.gap_m, part.ball_side = step.gap_m, step.ball_side
        if step.behaviour == Behaviour.SHOOT and step.seconds:
            level = play.match.teams[self._player.team].level
            level.tell_s = step.seconds  # type: ignore[misc]  # the engine's own copy, made for this rep

    def _is_over(self) -> bool:
        play, step, player = self._play, self._step, self._player
        if step.limit_s is not None and play.match.tick - self._began_tick >= step.limit_s * TICKS_PER_S:
            return True
        if step.test is not None and step.test(play):
            return True
        if step.behaviour in (Behaviour.RUN, Behaviour.CUT, Behaviour.TAKE_ON):
            return distance(player, player.part.x, player.part.y) < ARRIVED_M
        struck = play.last(*_STRIKES, by=self._name) if step.behaviour >= Behaviour.PASS else None
        return struck is not None and struck.tick > self._began_tick
