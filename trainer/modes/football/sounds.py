"""What the rider hears of the football. No opponent makes a sound off the ball, which would give him away."""

from collections.abc import Iterable, Iterator
from math import hypot

from sim.codes import KICKS, TICKS_PER_S, EventKind, Foot, Phase
from sim.view import Event, PlayerView, Snapshot
from trainer.bus import messages
from trainer.bus.messages.hud import Shout
from trainer.bus.messages.sound import Sound
from trainer.coach.calls import Call
from trainer.coach.geometry import Placed, Point, bearing_deg, distance_m

AT_FEET_M = 1.5  # any nearer, and a direction would swing with every stride
FULL_WITHIN_M = 5.0
FALL_OFF = 0.7  # real air's is 1, which would lose the far end under a fan
QUIETEST_CALL = 0.55
FAINTEST_SHARE = 0.4  # of its loudness, that a cue keeps as it fades
FAINTEST_SHOUT = 0.7
BOUNCE_MPS, HARD_BOUNCE_MPS = 1.5, 9.0
RUNNING_MPS, STRIDE_M = 4.5, 1.7
NEAR_MISS_TICKS = 2 * TICKS_PER_S
CALM_FROM_M, CALM_CROWD = 30.0, 0.5  # of the ball from the nearer goal
VOICES = 3

_OF_THE_BALL = {
    EventKind.PASS: "pass",
    EventKind.SHOT: "shot",
    EventKind.CLEARANCE: "shot",
    EventKind.TOUCH: "touch",
    EventKind.RECEPTION: "control",
    EventKind.RECOVERY: "control",
    EventKind.MISCONTROL: "control",
    EventKind.BLOCK: "header",
    EventKind.SAVE: "catch",
    EventKind.TACKLE: "tackle",
    EventKind.MISSED_TACKLE: "tackle",
    EventKind.GOAL: "net",
}
_WHISTLES = {
    **dict.fromkeys((EventKind.FOUL, EventKind.OFFSIDE, EventKind.LONG_KICK), "whistle"),
    EventKind.HALF_TIME: "half-time",
    EventKind.FULL_TIME: "full-time",
}
_MISSES = (EventKind.SAVE, EventKind.GOAL_KICK, EventKind.CORNER)


def check(side: messages.Side, strength: float) -> Sound:
    return Sound(name=f"check-{side}", gain=round(_faded(strength), 2), ear=side)


def of_call(call: Call, snapshot: Snapshot, strength: float) -> Sound:
    """A man who is further off shouts louder."""
    assert snapshot.human is not None
    you, mate = snapshot.players[snapshot.human], snapshot.players[call.player]
    return Sound(
        name=f"{call.word.name.lower().replace('_', '-')}-{mate.id % VOICES + 1}",
        gain=round(max(_carried(distance_m(you, mate)), QUIETEST_CALL) * _faded(strength), 2),
        from_deg=round(bearing_deg(you, mate)),
    )


def shout(call: Call, strength: float) -> Shout:
    """A call as it is seen. However faint, it can be read for as long as it can be heard."""
    return Shout(
        text=call.word.value, player=call.player, strength=round(_faded(strength, FAINTEST_SHOUT), 1)
    )


def of_verdicts(news: Iterable[messages.Message]) -> Iterator[Sound]:
    for told in news:
        if isinstance(told, messages.Event) and told.success is not None:
            yield Sound(name="won" if told.success else "lost")
        elif isinstance(told, messages.Question) and told.answer:
            yield Sound(name="won" if told.answer.is_right else "lost", gain=0.6)


class PlaySounds:
    """The ball, boots and the referee."""

    def __init__(self) -> None:
        self._run_m = 0.0

    def of(self, before: Snapshot, now: Snapshot, events: Iterable[Event]) -> Iterator[Sound]:
        if now.human is None:
            return
        you = now.players[now.human]
        for event in events:
            if event.kind in _WHISTLES:
                yield Sound(name=_WHISTLES[event.kind])
            elif name := _name_of(event, before):
                yield _placed(name, Point(event.x, event.y), you)
        if before.phase in (Phase.KICK_OFF, Phase.PENALTY) and now.phase == Phase.PLAY:
            yield Sound(name="whistle", gain=0.7)
        if before.ball.vz < -BOUNCE_MPS and now.ball.vz > 0 and not events:
            yield _placed("bounce", now.ball, you, min(-before.ball.vz / HARD_BOUNCE_MPS, 1))
        if (speed_mps := hypot(you.vx, you.vy)) > RUNNING_MPS:
            strides = self._run_m // STRIDE_M
            self._run_m += speed_mps / TICKS_PER_S
            if self._run_m // STRIDE_M != strides:
                yield Sound(name=f"stride-{int(strides) % 2 + 1}")


class Crowd:
    """It is on the rider's side."""

    def __init__(self) -> None:
        self._shot_tick = -NEAR_MISS_TICKS

    def of(self, snapshot: Snapshot, events: Iterable[Event]) -> Iterator[Sound]:
        for event in events:
            if event.kind == EventKind.SHOT:
                self._shot_tick = event.tick
            elif event.kind == EventKind.GOAL:
                is_ours = snapshot.human is None or event.team == snapshot.players[snapshot.human].team
                yield Sound(name="cheer" if is_ours else "groan")
            elif event.kind in _MISSES and event.tick - self._shot_tick < NEAR_MISS_TICKS:
                self._shot_tick = -NEAR_MISS_TICKS
                yield Sound(name="gasp")

    @staticmethod
    def murmur(snapshot: Snapshot) -> Sound:
        """It rises as the ball nears either goal."""
        from_goal_m = hypot(snapshot.length_m / 2 - abs(snapshot.ball.x), snapshot.ball.y)
        gain = 1 - (1 - CALM_CROWD) * min(from_goal_m / CALM_FROM_M, 1)
        return Sound(name="crowd", gain=round(gain, 2))


def _name_of(event: Event, before: Snapshot) -> str | None:
    if event.kind in KICKS and event.foot == Foot.NONE:  # a throw is silent
        return None if before.ball.in_hands else "header"
    return _OF_THE_BALL.get(event.kind)


def _placed(name: str, source: Placed, you: PlayerView, gain: float = 1) -> Sound:
    away_m = distance_m(you, source)
    from_deg = round(bearing_deg(you, source)) if away_m > AT_FEET_M else None
    return Sound(name=name, gain=round(gain * _carried(away_m), 2), from_deg=from_deg)


def _carried(away_m: float) -> float:
    return float((FULL_WITHIN_M / max(away_m, FULL_WITHIN_M)) ** FALL_OFF)


def _faded(strength: float, faintest: float = FAINTEST_SHARE) -> float:
    return faintest + (1 - faintest) * strength
