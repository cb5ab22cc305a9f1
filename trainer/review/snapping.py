"""Where a mark lands: on the nearest player, or else on the grass."""

from math import hypot

from trainer.bus.messages import Frame, FramePlayer
from trainer.review.notes import FURTHEST_M, SNAP_M, NoteSpot


def nearest(frame: Frame, x_m: float, y_m: float) -> tuple[FramePlayer, float]:
    """The player, and how many metres away he is."""
    player = min(frame.players, key=lambda p: hypot(p.x_m - x_m, p.y_m - y_m))
    return player, hypot(player.x_m - x_m, player.y_m - y_m)


def snapped(frame: Frame, x_m: float, y_m: float) -> NoteSpot:
    player, away_m = nearest(frame, x_m, y_m)
    if away_m <= SNAP_M:
        return NoteSpot(x_m=_kept(player.x_m), y_m=_kept(player.y_m), player=player.id)
    return NoteSpot(x_m=_kept(x_m), y_m=_kept(y_m))


def _kept(metres: float) -> float:
    return round(min(max(metres, -FURTHEST_M), FURTHEST_M), 2)
