"""A rep shown again slowly, as frames that a picture cannot tell from live ones."""

from collections.abc import Sequence
from math import remainder

from sim.view import Event, Snapshot
from trainer.body.frames import Frames
from trainer.bus.messages import Cues, Frame, FramePlayer

SLOWER = 3
NO_CUES = Cues()

Clip = Sequence[tuple[Snapshot, Sequence[Event]]]  # one for each tick, and at least two


class SlowMotion:
    """The frames' ticks start from the rep's first and count real time, which is what playback runs on."""

    def __init__(self, clip: Clip) -> None:
        self._clip = clip
        self._frames = Frames()
        self._shown = 0
        self._earlier, self._later = self._frame_of(0), self._frame_of(1)

    @property
    def snapshot(self) -> Snapshot:
        return self._clip[self._shown // SLOWER][0]

    def advance(self) -> bool:
        """Whether there was more to show."""
        index, part = divmod(self._shown + 1, SLOWER)
        if index + 1 >= len(self._clip):
            return False
        self._shown += 1
        if part == 0:
            self._earlier, self._later = self._later, self._frame_of(index + 1)
        return True

    def frame(self, view_deg: float) -> Frame:
        earlier, later, share = self._earlier, self._later, self._shown % SLOWER / SLOWER
        ball = {
            name: _mixed(getattr(earlier.ball, name), getattr(later.ball, name), share)
            for name in ("x_m", "y_m", "z_m")
        }
        players = zip(earlier.players, later.players, strict=True)
        return earlier.model_copy(
            update={
                "tick": self._clip[0][0].tick + self._shown,
                "ball": earlier.ball.model_copy(update=ball),
                "players": [_between(was, now, share) for was, now in players],
                "view_deg": round(view_deg, 1),
            }
        )

    def _frame_of(self, index: int) -> Frame:
        snapshot, events = self._clip[index]
        self._frames.on_events(events)
        return self._frames.of(snapshot, 0.0, NO_CUES)


def _between(was: FramePlayer, now: FramePlayer, share: float) -> FramePlayer:
    moved = {"x_m": _mixed(was.x_m, now.x_m, share), "y_m": _mixed(was.y_m, now.y_m, share)}
    for name in ("facing_deg", "gaze_deg", "hips_deg"):
        from_deg = getattr(was, name)
        moved[name] = round(
            remainder(from_deg + remainder(getattr(now, name) - from_deg, 360) * share, 360), 1
        )
    if was.move == now.move and (stride := remainder(now.move_phase - was.move_phase, 1)):
        moved["move_phase"] = round((was.move_phase + stride * share) % 1, 4)
    return was.model_copy(update=moved)


def _mixed(was: float, now: float, share: float) -> float:
    return round(was + (now - was) * share, 3)
