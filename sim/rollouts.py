"""Many futures of one moment: copies of a game that differ only in their luck, played side by side."""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from sim.game import Game
from sim.inputs import EngineInput
from sim.interpreting import is_interpreted, wait_for_the_compile
from sim.state import Match
from sim.step import play_compiled_until, play_until
from sim.structs import as_array


class Futures:
    def __init__(self, game: Game, seeds: Sequence[int]) -> None:
        memory = bytearray(game.state_bytes) * len(seeds)
        self._matches = (cast(Any, Match) * len(seeds)).from_buffer(memory)
        self._tick = game.state.tick
        self.states: NDArray[Any] = np.frombuffer(memory, dtype=as_array(game.state).dtype)
        self.states["random_state"] = seeds

    def step(self, inputs: EngineInput, ticks: int) -> None:
        """Plays them all on, without the GIL. Each state then holds the events of these ticks alone.

        One with many events stops short and catches up at the next step, so keep steps under a second.
        """
        self.states["event_count"] = 0
        for name, value in zip(EngineInput._fields, inputs, strict=True):
            self.states["human"][name] = value
        self._tick += ticks
        wait_for_the_compile()  # in plain Python these would hold the GIL for longer than it takes
        if is_interpreted():
            for m in self._matches:
                play_until(m, self._tick)
        else:
            play_compiled_until(self.states, self._tick)
