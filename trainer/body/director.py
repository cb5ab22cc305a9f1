"""The one motion director: from what the sim decides to each player's move, its phase and his hips."""

from collections.abc import Sequence
from math import inf, remainder, tau
from typing import NamedTuple

from sim.codes import DT, Action, Tell
from sim.view import BallView, Event, PlayerView, Skill, Snapshot, Touch
from trainer.body.director_acts import FADE_TICKS, Act, act_for_action, act_for_event, act_for_touch
from trainer.body.director_footwork import HIPS_RAD_PER_S, Footwork
from trainer.body.moves import postures
from trainer.body.moves.postures import FREE, Style

ACTION_STYLES = {
    Action.JOCKEY: postures.JOCKEY,
    Action.SHIELD: postures.SHIELD,
    Action.STUMBLE: postures.STUMBLE,
    Action.KEEPER_SET: postures.KEEPER_SET,
    Action.DIVE: postures.KEEPER_SET,  # until he takes off
}
TELL_STYLES = {Tell.HEAD_DROP: postures.HEAD_DROP, Tell.ARMS_OUT: postures.ARMS_OUT}
LINGER_TICKS = 10  # the sim renews a stance every few ticks, with gaps
SAME_TOUCH_TICKS = 15
SHOWN_TICKS = 3  # a touch is seen before he shapes for the next


class Motion(NamedTuple):
    move: str
    phase: float
    hips_rad: float


class Director:
    """Follows one game. Call it after every tick, or every few, with all the events since the last call."""

    def __init__(self) -> None:
        self._actors: list[_Actor] = []
        self._tick = 0
        self._expected: Touch | None = None

    def update(self, snapshot: Snapshot, events: Sequence[Event]) -> list[Motion]:
        tick, players, ball, touch = snapshot.tick, snapshot.players, snapshot.ball, snapshot.next_touch
        if not self._actors:
            self._actors, self._tick = [_Actor(p) for p in players], tick
        seconds, self._tick = (tick - self._tick) * DT, tick
        for event in events:
            if event.player is not None:
                expected = (
                    self._expected if self._expected and self._expected.player == event.player else None
                )
                if act := act_for_event(players[event.player], event, ball, tick, expected):
                    self._actors[event.player].take_up(act, tick, certain=True)
        self._expected = touch
        if touch:
            self._actors[touch.player].prepare(players[touch.player], touch, tick, seconds)
        owner = ball.owner
        motions = []
        for p, actor in zip(players, self._actors, strict=True):
            if p.action or p.id == owner:
                actor.respond(p, ball, tick)
            motions.append(actor.play(p, tick, seconds))
        return motions


class _Actor:
    """One player: an act while he has one, and otherwise footwork in the style his job asks for."""

    __slots__ = ("_act", "_act_tick", "_footwork", "_style", "_style_until")

    def __init__(self, p: PlayerView) -> None:
        self._footwork = Footwork(p)
        self._act: Act | None = None
        self._act_tick = 0
        self._style, self._style_until = FREE, 0

    def prepare(self, p: PlayerView, touch: Touch, tick: int, seconds: float) -> None:
        if touch.skill is Skill.DRIBBLE:
            self._footwork.stride_to_meet(p, touch.tick - tick + seconds / DT, seconds)
        elif p.action != Action.DIVE:
            act, current = act_for_touch(p, touch, tick), self._act
            # Square to the ball, the foot he will use can change from tick to tick.
            dithers = touch.skill is Skill.CONTROL and tick < self._act_tick + FADE_TICKS
            if not (dithers and current and current.kind != act.kind):
                self.take_up(act, tick)

    def respond(self, p: PlayerView, ball: BallView, tick: int) -> None:
        if act := act_for_action(p, ball, tick):
            self.take_up(act, tick, certain=p.action == Action.HEADER)
        style = TELL_STYLES.get(p.tell) or ACTION_STYLES.get(p.action)
        if style:
            self._keep(style, tick + (0 if p.tell else LINGER_TICKS))
        elif ball.owner == p.id and (ball.in_hands or tick > self._style_until):
            self._keep(postures.HOLD if ball.in_hands else postures.DRIBBLE, tick)

    def take_up(self, act: Act, tick: int, certain: bool = False) -> None:
        """A better guess at the touch he is already making retimes it; it does not start again."""
        current = self._act
        if not act.start_tick <= tick <= act.end_tick:
            return
        if current is None:
            self._act, self._act_tick = act, tick
        elif current.kind == "dive" or (act.kind == current.kind == "feint"):
            return
        elif act.kind == current.kind and abs(act.contact_tick - current.contact_tick) < SAME_TOUCH_TICKS:
            if tick <= act.contact_tick or current.contact_tick != act.contact_tick:
                self._act = act._replace(
                    move=current.move, start_tick=min(current.start_tick, act.start_tick)
                )
        elif certain or not 0 <= tick - current.contact_tick < SHOWN_TICKS or tick > current.end_tick:
            self._act, self._act_tick = act, tick

    def play(self, p: PlayerView, tick: int, seconds: float) -> Motion:
        footwork, act = self._footwork, self._act
        if act:
            if tick <= act.end_tick:
                most_rad = inf if tick == act.contact_tick else HIPS_RAD_PER_S * seconds
                footwork.turn_hips(p.facing_rad, remainder(act.hips_rad - p.facing_rad, tau), most_rad)
                footwork.resume(p, 0.9 if act.move.endswith("left") else 0.4)  # that foot is landing
                return Motion(act.move, act.phase(tick), footwork.hips_rad)
            self._act = None
        footwork.step(p, self._style if tick <= self._style_until else FREE, tick, seconds)
        return Motion(footwork.move, footwork.phase, footwork.hips_rad)

    def _keep(self, style: Style, until_tick: int) -> None:
        self._style, self._style_until = style, until_tick
