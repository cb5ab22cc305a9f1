"""When to ask, and what. Lots decide which moments are passed over, so that no guess beats chance."""

from collections.abc import Sequence
from math import hypot, radians, sin
from random import Random
from typing import TYPE_CHECKING, Protocol

from profiles.reading import READING
from sim.codes import TICKS_PER_S
from sim.view import PlayerView, Snapshot
from trainer.bus.messages import QuestionKind
from trainer.coach.geometry import attack_deg, bearing_deg, distance_m, goal_of
from trainer.coach.picture import FACTS, OPTIONS, SIDES, Fact

if TYPE_CHECKING:
    from sim.game import Game

RULES = READING.questions
ALWAYS_MARKED_M = 20.0  # from their goal
NEAREST_BALL_M = 2.0  # any nearer, and it is not plain which way he faces it
HIGHEST_BALL_M = 1.5
SIDES_AGREE_DEG = 90.0  # with the ball further round, a rider's left is not that of someone facing it
ANY_SHOULDER_DEG = (10.0, 135.0)  # from up the pitch. For a ball between these, a marker is always goal-side
# The deeper team-mate is the free one 7 to 9 times in 10, so only this share of those moments is asked about.
DEEPER_KEPT = (0.55, 0.15)  # with the ball straight up or down the pitch, and square


class Examiner(Protocol):
    shows_answers: bool
    fewest: int  # answers, for a score
    design_effect: float
    may_ask_a_side: bool  # at the next pass, so no cue may depend on where opponents are

    def facts(self, snapshot: Snapshot, view_deg: float | None) -> Sequence[Fact]:
        """Call once in each tick that is played. Those to ask about now, in order.

        `view_deg` is that of a rider who turns a head, and None where the picture follows the ball.
        """

    def is_due(self, tick: int) -> bool:
        """Whether a question may come with a pass that arrives then. It must not depend on the answer."""


def is_arriving(snapshot: Snapshot, you: PlayerView) -> bool:
    ball = snapshot.ball
    if ball.receiver != you.id:
        return False
    closing_mps = hypot(ball.vx - you.vx, ball.vy - you.vy)
    return distance_m(you, ball) < max(closing_mps * RULES.ball_away_s, NEAREST_BALL_M + 0.5)


class MatchExaminer:
    shows_answers = True
    fewest = RULES.fewest
    design_effect = 1.0

    def __init__(self, game: "Game") -> None:
        self.may_ask_a_side = False
        self._game = game
        self._wants_man_on: bool | None = None
        self._lot = 1.0
        self._asked_tick = self._passes_since = 0
        self._has_arrived = False

    def facts(self, snapshot: Snapshot, view_deg: float | None) -> Sequence[Fact]:
        assert snapshot.human is not None
        you = snapshot.players[snapshot.human]
        if snapshot.ball.receiver != you.id:
            if self._has_arrived:
                self._draw_lots()
            return ()
        if self._has_arrived or not is_arriving(snapshot, you):
            return ()
        self._has_arrived = True
        self._passes_since += 1
        if self._wants_man_on is None or not self._is_a_fair_moment(snapshot, you):
            return ()
        for kind in reversed(FACTS):  # the sides first, which are plain less often
            if not self._may_ask(kind, snapshot, you, view_deg):
                continue
            fact = FACTS[kind](snapshot, you)
            if fact.is_clear and self._is_wanted(fact, snapshot, you):
                self._wants_man_on = None if kind == "pressure" else self._wants_man_on
                self._asked_tick, self._passes_since = snapshot.tick, 0
                return (fact,)
        return ()

    def is_due(self, tick: int) -> bool:
        passes_since = self._passes_since + (not self._has_arrived)
        gap_s = RULES.gap_s if passes_since > 1 else RULES.next_pass_gap_s
        return tick - self._asked_tick >= gap_s * TICKS_PER_S

    def _draw_lots(self) -> None:
        """From the game's own state, so that a seed played again does not bring the same answers."""
        luck = Random(f"questions {self._game.state.random_state}")
        self._has_arrived, self.may_ask_a_side = False, luck.random() < RULES.side_share
        self._lot = luck.random()
        if self._wants_man_on is None:  # it stands until such a moment comes
            self._wants_man_on = luck.random() < 0.5

    def _is_a_fair_moment(self, snapshot: Snapshot, you: PlayerView) -> bool:
        return (
            self.is_due(snapshot.tick)
            and distance_m(you, snapshot.ball) >= NEAREST_BALL_M
            and snapshot.ball.z < HIGHEST_BALL_M
            and distance_m(you, goal_of(you, snapshot)) > ALWAYS_MARKED_M
        )

    def _may_ask(
        self, kind: QuestionKind, snapshot: Snapshot, you: PlayerView, view_deg: float | None
    ) -> bool:
        """It depends on the ball alone, so being asked says nothing of the answer."""
        if kind == "pressure":
            return True
        if view_deg is not None and abs(bearing_deg(you, snapshot.ball, view_deg)) > SIDES_AGREE_DEG:
            return False
        ball_deg = abs(bearing_deg(you, snapshot.ball, attack_deg(you.team)))
        is_goal_side = ANY_SHOULDER_DEG[0] < ball_deg < ANY_SHOULDER_DEG[1]
        return self.may_ask_a_side and not (kind == "shoulder" and is_goal_side)

    def _is_wanted(self, fact: Fact, snapshot: Snapshot, you: PlayerView) -> bool:
        if fact.kind == "pressure":
            return self._wants_man_on == (fact.correct == OPTIONS[fact.kind][0])
        if fact.kind == "shoulder":  # the marker has drawn it by lot already
            return True
        ball_left = sin(radians(bearing_deg(you, snapshot.ball, attack_deg(you.team))))
        is_deeper = (fact.correct == SIDES[0]) == (ball_left > 0)
        straight, square = DEEPER_KEPT
        return not is_deeper or self._lot < straight + (square - straight) * abs(ball_left)
