"""A game in progress: the engine's face to the rest of the program."""

import hashlib
from typing import Any, Self, cast

import numpy as np
from numpy.typing import NDArray

from profiles.match import MatchSetup
from sim.codes import NOBODY, TICKS_PER_S, Phase
from sim.inputs import LOG_ENTRY, EngineInput
from sim.interpreting import is_interpreted
from sim.setup import new_match
from sim.snapshots import event_of, snapshot_of
from sim.state import Match
from sim.step import play_compiled_until, play_until
from sim.structs import as_array
from sim.view import Event, Snapshot

AT_REST = EngineInput()


class Game:
    def __init__(self, setup: MatchSetup, state: Match | None = None) -> None:
        """Starts from the kick-off, or from `state` for a staged moment."""
        self.setup = setup
        self.state = new_match(setup) if state is None else state
        self._array = as_array(self.state)
        self._players = self.state.players[: self.state.player_count]
        self._log = bytearray()

    def copy(self) -> Self:
        """A game that goes on from this moment by itself, with an empty log."""
        return type(self)(self.setup, cast(Any, Match).from_buffer_copy(self.state))

    @property
    def input_log(self) -> bytes:
        """One entry for each tick that a human played."""
        return bytes(self._log)

    @property
    def finished(self) -> bool:
        return self.state.phase == Phase.FULL_TIME

    @property
    def state_bytes(self) -> bytes:
        return bytes(cast(Any, self.state))

    @property
    def state_hash(self) -> str:
        return hashlib.sha256(self.state_bytes).hexdigest()

    def states_from(self, copies: list[bytes]) -> NDArray[Any]:
        """Copies of `state_bytes` as one structured array, for measuring many at once."""
        return np.frombuffer(b"".join(copies), dtype=self._array.dtype)

    def step(self, inputs: EngineInput = AT_REST, ticks: int = 1) -> list[Event]:
        """Plays that many ticks with the same inputs, or up to full time, and returns what happened."""
        m = self.state
        start, entry = m.tick, b""
        if m.human.player != NOBODY:
            entry = LOG_ENTRY.pack(*inputs)
            for name, value in zip(EngineInput._fields, inputs, strict=True):
                setattr(m.human, name, value)
        events: list[Event] = []
        while m.tick < start + ticks and not self.finished:
            if is_interpreted():
                play_until(m, start + ticks)
            else:
                play_compiled_until(self._array, start + ticks)
            if m.event_count:
                events += map(event_of, m.events[: m.event_count])
                m.event_count = 0
                m.events = type(m.events)()  # so the hash does not depend on when they were collected
        self._log += entry * (m.tick - start)
        return events

    def restage(self, state: Match) -> None:
        """Goes on from another state with the same players, in the same memory and with the same log."""
        memoryview(cast(Any, self.state)).cast("B")[:] = bytes(cast(Any, state))

    def play_out(self) -> None:
        while not self.finished:
            self.step(ticks=60 * TICKS_PER_S)

    def snapshot(self) -> Snapshot:
        return snapshot_of(self.state, self._players)
