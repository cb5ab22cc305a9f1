"""Notices each touch and kick that the person chose, and has it valued away from the tick."""

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, Future

from sim.codes import EventKind, Request
from sim.game import Game
from sim.inputs import EngineInput
from sim.state import Kick
from sim.view import Event, Snapshot
from trainer.coach.geometry import Point, coming_from, goal_of
from trainer.modes.football.reading.valuing import Judged, Touch, judge_kick, judge_touch

MOST_WAITING = 8  # on a machine too slow to keep up, the rest go unrated


class Choices:
    def __init__(self, game: Game, executor: Executor) -> None:
        self._game, self._executor = game, executor
        self._jobs: deque[Future[Judged]] = deque()
        self._touch: Touch | None = None
        self._passer: int | None = None
        self._passed_from = Point(0, 0)
        self._was_shown = False

    def leave_this_ball_out(self) -> None:
        """A question has shown him the picture, or a team-mate has told him."""
        self._was_shown = True

    def observe(self, snapshot: Snapshot, events: Sequence[Event], inputs: EngineInput) -> None:
        m, you = self._game.state, snapshot.human
        if you not in (snapshot.ball.owner, snapshot.ball.receiver):
            self._was_shown, self._passer = False, None
        for event in events:
            if event.kind == EventKind.PASS:
                self._passed_from = Point(event.x, event.y)
            elif event.kind == EventKind.RECEPTION and event.player == you and snapshot.ball.owner == you:
                self._passer, self._touch = event.other, self._touch_to_take(snapshot, event)
            elif event.kind == EventKind.TURN and self._touch:
                self._touch = self._touch._replace(turn=inputs)
        if snapshot.ball.owner == you and self._has_just_chosen_a_kick() and not self._was_shown:
            kicked = self._game.copy()
            self._touch = self._touch and self._touch._replace(kicked=kicked)
            if len(self._jobs) < MOST_WAITING:
                self._jobs.append(self._executor.submit(judge_kick, kicked, self._passer))
        if self._touch and m.tick >= m.human.touch_until:
            touch, self._touch = self._touch, None
            was_taken = touch.turn or touch.kicked or inputs.move_x or inputs.move_y
            if was_taken and len(self._jobs) < MOST_WAITING:
                self._jobs.append(self._executor.submit(judge_touch, touch))

    def take_judged(self) -> Iterator[Judged]:
        while self._jobs and self._jobs[0].done():
            yield self._jobs.popleft().result()

    def _touch_to_take(self, snapshot: Snapshot, reception: Event) -> Touch | None:
        """A ball from up the pitch leaves no turn to make."""
        assert reception.player is not None
        assert reception.other is not None
        you = snapshot.players[reception.player]
        origin = coming_from(you, self._passed_from, goal_of(you, snapshot))
        if self._was_shown or origin == "ahead":
            return None
        return Touch(self._game.copy(), origin, reception.other)

    def _has_just_chosen_a_kick(self) -> bool:
        m = self._game.state
        is_spent = m.human.wish_until == m.tick and m.human.wish != Request.TACKLE
        you = m.players[m.human.player]
        return is_spent and you.plan.kick != Kick.NONE and you.action_tick == m.tick
