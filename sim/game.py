"""A game in progress: the engine's face to the rest of the program."""

import hashlib
from collections.abc import Iterator
from math import sqrt
from typing import Any, Self, cast

import numpy as np
from numpy.typing import NDArray

from profiles.match import MatchSetup
from sim.ball import GRAVITY
from sim.codes import (
    DT,
    NOBODY,
    TICKS_PER_S,
    Action,
    Call,
    EventKind,
    Foot,
    Order,
    Phase,
    Request,
    Role,
    Tell,
)
from sim.compiler import numba_config
from sim.human.controls import is_option
from sim.human.outrider import play_calls_for
from sim.inputs import LOG_ENTRY, Inputs
from sim.maths import atan2, clamp, cos, hypot, sin, wrapped
from sim.movement import TORSO_RAD_PER_S
from sim.records import as_array
from sim.setup import new_match
from sim.skills.carrying import FOOT_M, TOUCH_EVERY_S
from sim.skills.contact import AT_FEET_M, REACH_M
from sim.skills.heading import must_head
from sim.skills.kicking import WEAKER_FOOT_RAD, lead_receiver
from sim.skills.receiving import receiving_foot
from sim.skills.saving import may_handle
from sim.state import Happening, Kick, Match, Player
from sim.step import play_compiled_until, play_until
from sim.view import BallView, Event, PlayerView, Skill, Snapshot, Touch

AT_REST = Inputs()
FORESIGHT_S = 0.35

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

    def restage(self, state: Match) -> None:
        """Goes on from another state with the same players, in the same memory and with the same log."""
        memoryview(cast(Any, self.state)).cast("B")[:] = bytes(cast(Any, state))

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
            ball=BallView(
                f.x,
                f.y,
                f.z,
                f.vx,
                f.vy,
                _somebody(ball.owner),
                _somebody(ball.receiver),
                ball.in_hands,
                f.vz,
            ),
            players=tuple(map(_player, self._players)),
            human=human,
            human_is_option=human is not None and is_option(m, self._players[human]),
            outrider=m.human.outrider,
            call=play_calls_for(m, self._players[m.human.player]) if m.human.outrider else Call.NONE,
            next_touch=_next_touch(m),
        )


def logged_inputs(input_log: bytes) -> Iterator[Inputs]:
    for inputs in map(Inputs._make, LOG_ENTRY.iter_unpack(input_log)):
        yield inputs._replace(request=Request(inputs.request), order=Order(inputs.order))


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
        p.action_tick,
        p.action_until,
    )


def _event(e: Happening) -> Event:
    team, player, other = _somebody(e.team), _somebody(e.player), _somebody(e.other)
    return Event(EventKind(e.kind), e.tick, team, player, other, e.x, e.y, Foot(e.foot))


def _next_touch(m: Match) -> Touch | None:
    if m.ball.owner == NOBODY:
        coming = m.phase == Phase.PLAY and m.next_player != NOBODY
        return _arrival(m, m.players[m.next_player]) if coming else None
    p, f = m.players[m.ball.owner], m.ball.flight
    if p.plan.kick != Kick.NONE:
        return _kick(m, p)
    if m.ball.in_hands:
        return None
    tick = m.tick + (1 - m.ball.stride) * TOUCH_EVERY_S * TICKS_PER_S
    return Touch(p.id, Skill.DRIBBLE, Foot.NONE, tick, f.x - p.x, f.y - p.y, f.z)


def _kick(m: Match, p: Player) -> Touch:
    """The engine picks the foot as he strikes, by how far round he has turned; this looks ahead to that."""
    plan, seconds = p.plan, (p.action_until - m.tick) * DT
    most = TORSO_RAD_PER_S * seconds
    facing = wrapped(p.facing_rad + clamp(wrapped(p.want_facing_rad - p.facing_rad), -most, most))
    x, y = plan.x, plan.y
    if plan.to_feet:
        x, y = lead_receiver(m, m.players[plan.receiver], plan.seconds)
    aside = wrapped(atan2(y - p.y - p.vy * seconds, x - p.x - p.vx * seconds) - facing)
    switches = (aside if p.left_footed else -aside) > WEAKER_FOOT_RAD
    foot = Foot.LEFT if p.left_footed != switches else Foot.RIGHT
    skill = Skill.PASS if plan.kick == Kick.GROUND_PASS else Skill.STRIKE
    if plan.kick == Kick.THROW:
        skill, foot = Skill.THROW_IN if m.phase == Phase.THROW_IN else Skill.THROW, Foot.NONE
    f = m.ball.flight
    gathered = min(seconds / FORESIGHT_S, 1.0)  # he draws the ball round to where he will face
    dx = f.x - p.x + (FOOT_M * cos(facing) - f.x + p.x) * gathered
    dy = f.y - p.y + (FOOT_M * sin(facing) - f.y + p.y) * gathered
    return Touch(p.id, skill, foot, p.action_until, dx, dy, f.z)


def _arrival(m: Match, p: Player) -> Touch | None:
    """When a free ball will be at his feet, or as near as it will come."""
    f = m.ball.flight
    dx, dy, vx, vy = f.x - p.x, f.y - p.y, f.vx - p.vx, f.vy - p.vy
    speed = hypot(vx, vy) + 1e-9
    to_nearest_m, wide_m = -(dx * vx + dy * vy) / speed, abs(dx * vy - dy * vx) / speed
    seconds = max(to_nearest_m - sqrt(max(AT_FEET_M * AT_FEET_M - wide_m * wide_m, 0.0)), 0.0) / speed
    if to_nearest_m < 0 or wide_m > REACH_M or seconds > FORESIGHT_S or m.tick < p.no_touch_until:
        return None
    skill = Skill.CATCH if may_handle(m, p) else Skill.HEAD if must_head(m, p) else Skill.CONTROL
    z = max(f.z + f.vz * seconds - GRAVITY * seconds * seconds / 2, 0.0)
    tick = m.tick + seconds * TICKS_PER_S + 0.5  # he touches it on the next whole tick
    return Touch(p.id, skill, receiving_foot(m, p)[0], tick, dx + vx * seconds, dy + vy * seconds, z)
