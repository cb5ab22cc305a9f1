"""A game in progress: the engine's face to the rest of the program."""

import hashlib
import struct
from collections.abc import Iterator
from typing import Any, Self, cast

import numpy as np
from numpy.typing import NDArray

from profiles.match import MatchSetup
from sim.codes import NOBODY, TICKS_PER_S, Action, Call, EventKind, Foot, Phase, Request, Role, Tell
from sim.compiler import numba_config
from sim.human.controls import is_option
from sim.human.outrider import play_calls_for
from sim.inputs import Inputs
from sim.records import as_array
from sim.setup import new_match
from sim.state import Happening, Match, Player
from sim.step import play_compiled_until, play_until
from sim.view import BallView, Event, PlayerView, Snapshot

AT_REST = Inputs()
LOG_ENTRY = struct.Struct("<4bh?Bh")  # one Inputs, field by field

_ROLES, _ACTIONS, _TELLS = tuple(Role), tuple(Action), tuple(Tell)


class Game:
    def __init__(self, setup: MatchSetup, state: Match | None = None) -> None:
        """Starts from the kick-off, or from `state` for a staged moment."""
        self.setup = setup
        self.state = new_match(setup) if state is None else state
        self._array = as_array(self.state)
        self._players = self.state.players[: self.state.player_count]
        self._log = bytearray()

    @classmethod
    def replay(cls, setup: MatchSetup, input_log: bytes) -> Self:
        game = cls(setup)
        for inputs in logged_inputs(input_log):
            game.step(inputs)
        return game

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

    def step(self, inputs: Inputs = AT_REST, ticks: int = 1) -> list[Event]:
        """Plays that many ticks with the same inputs, or up to full time, and returns what happened."""
        m = self.state
        start, entry = m.tick, b""
        if m.human.player != NOBODY:
            entry = LOG_ENTRY.pack(*inputs)
            for name, value in zip(Inputs._fields, inputs, strict=True):
                setattr(m.human, name, value)
        events: list[Event] = []
        while m.tick < start + ticks and not self.finished:
            if numba_config.DISABLE_JIT:
                play_until(m, start + ticks)
            else:
                play_compiled_until(self._array, start + ticks)
            if m.event_count:
                events += map(_event, m.events[: m.event_count])
                m.event_count = 0
                m.events = type(m.events)()  # so the hash does not depend on when they were collected
        self._log += entry * (m.tick - start)
        return events

    def play_out(self) -> None:
        while not self.finished:
            self.step(ticks=60 * TICKS_PER_S)

    def snapshot(self) -> Snapshot:
        m, ball, f = self.state, self.state.ball, self.state.ball.flight
        human = _somebody(m.human.player)
        return Snapshot(
            tick=m.tick,
            clock_s=m.tick / TICKS_PER_S,
            half=m.half,
            phase=Phase(m.phase),
            score=(m.teams[0].score, m.teams[1].score),
            length_m=m.pitch.length_m,
            width_m=m.pitch.width_m,
            possession=m.possession,
            ball=BallView(f.x, f.y, f.z, f.vx, f.vy, _somebody(ball.owner), _somebody(ball.receiver)),
            players=tuple(map(_player, self._players)),
            human=human,
            human_is_option=human is not None and is_option(m, self._players[human]),
            outrider=m.human.outrider,
            call=play_calls_for(m, self._players[m.human.player]) if m.human.outrider else Call.NONE,
        )


def logged_inputs(input_log: bytes) -> Iterator[Inputs]:
    for move_x, move_y, body_x, body_y, gaze, sprint, request, effort in LOG_ENTRY.iter_unpack(input_log):
        yield Inputs(move_x, move_y, body_x, body_y, gaze, sprint, Request(request), effort)


def _somebody(index: int) -> int | None:
    return None if index == NOBODY else index


def _player(p: Player) -> PlayerView:
    role, action, tell = _ROLES[p.role], _ACTIONS[p.action], _TELLS[p.tell]
    return PlayerView(
        p.id,
        p.team,
        p.number,
        role,
        p.x,
        p.y,
        p.vx,
        p.vy,
        p.facing_rad,
        p.gaze_rad,
        action,
        tell,
        p.burst,
        p.energy,
    )


def _event(e: Happening) -> Event:
    team, player, other = _somebody(e.team), _somebody(e.player), _somebody(e.other)
    return Event(EventKind(e.kind), e.tick, team, player, other, e.x, e.y, Foot(e.foot))
