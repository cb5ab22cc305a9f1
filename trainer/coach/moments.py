"""Keeps the few seconds around the rider's worst mistakes, for the report to replay."""

from collections import deque
from collections.abc import Callable
from typing import Literal, NamedTuple

from sim.codes import TICKS_PER_S
from trainer.bus.messages import Frame, Moment, MomentFrame, MomentPlayer

MOST = 3
FRAME_TICKS, GAZE_TICKS = 12, 3
BEFORE_TICKS, AFTER_TICKS = 2 * TICKS_PER_S + 24, TICKS_PER_S + 12
KEPT_TICKS = 15 * TICKS_PER_S  # a choice may take a while to value


class Mistake(NamedTuple):
    badness: float  # about 1 for one that is likely to lose the ball
    tick: int
    kind: Literal["picture", "choice"]
    title: str
    lesson: str
    marked: int | None


class WorstMoments:
    def __init__(self) -> None:
        self._frames: deque[Frame] = deque(maxlen=KEPT_TICKS // FRAME_TICKS)
        self._gazes: deque[tuple[int, int]] = deque(maxlen=KEPT_TICKS // GAZE_TICKS)
        self._waiting: list[Mistake] = []
        self._worst: list[tuple[Mistake, Moment]] = []

    @property
    def moments(self) -> list[Moment]:
        return [moment for _, moment in self._worst]

    def observe(self, tick: int, gaze_deg: int, frame: Callable[[], Frame]) -> None:
        if tick % GAZE_TICKS == 0:
            self._gazes.append((tick, gaze_deg))
        if tick % FRAME_TICKS == 0:
            self._frames.append(frame())
            while self._waiting and tick >= self._waiting[0].tick + AFTER_TICKS:
                self._keep(self._waiting.pop(0))

    def add(self, mistake: Mistake) -> None:
        self._waiting.append(mistake)

    def _keep(self, mistake: Mistake) -> None:
        """A touch and the pass after it are one moment."""
        same = [each for each in self._worst if abs(each[0].tick - mistake.tick) < BEFORE_TICKS]
        to_beat = same or self._worst[MOST - 1 :]
        if any(kept.badness >= mistake.badness for kept, _ in to_beat):
            return
        if moment := self._moment(mistake):
            others = [each for each in self._worst if each not in same]
            self._worst = sorted([*others, (mistake, moment)], key=lambda each: -each[0].badness)[:MOST]

    def _moment(self, mistake: Mistake) -> Moment | None:
        frames = [each for each in self._frames if -BEFORE_TICKS <= each.tick - mistake.tick <= AFTER_TICKS]
        if not frames or (first := frames[0]).tick > mistake.tick or first.you is None:
            return None
        moves = list(dict.fromkeys(player.move for frame in frames for player in frame.players))
        return Moment(
            kind=mistake.kind,
            clock_s=round(mistake.tick / TICKS_PER_S, 1),
            title=mistake.title,
            lesson=mistake.lesson,
            you=first.you,
            marked=mistake.marked,
            at_s=round((mistake.tick - first.tick) / TICKS_PER_S, 2),
            players=[MomentPlayer(team=p.team, number=p.number, keeper=p.keeper) for p in first.players],
            moves=moves,
            frames=[_packed(frame, moves) for frame in frames],
            gaze_deg=[gaze_deg for tick, gaze_deg in self._gazes if first.tick <= tick <= frames[-1].tick],
        )


def _packed(frame: Frame, moves: list[str]) -> MomentFrame:
    ball = frame.ball
    return MomentFrame(
        ball=(round(ball.x_m, 1), round(ball.y_m, 1), round(ball.z_m, 1)),
        players=[
            (
                round(p.x_m, 1),
                round(p.y_m, 1),
                round(p.facing_deg),
                moves.index(p.move),
                int(100 * p.move_phase),
            )
            for p in frame.players
        ],
    )
