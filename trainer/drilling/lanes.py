"""Who stands in the way of a pass or a shot."""

from typing import TYPE_CHECKING

from trainer.drilling.play import Somewhere, Spot, apart_m

if TYPE_CHECKING:
    from sim.state import Player


def ahead_of(player: "Player", seconds: float) -> Spot:
    """Where he will be if he runs on as he is."""
    return Spot(player.x + player.vx * seconds, player.y + player.vy * seconds)


def short_of(end: Somewhere, by_m: float, start: Somewhere) -> Spot:
    """On the way between two places, that far from its end."""
    share = by_m / apart_m(start, end)
    return Spot(end.x + (start.x - end.x) * share, end.y + (start.y - end.y) * share)


def off_lane_m(who: Somewhere, start: Somewhere, end: Somewhere) -> float:
    """How far he is from the nearest point of the way between two places."""
    dx, dy = end.x - start.x, end.y - start.y
    along = ((who.x - start.x) * dx + (who.y - start.y) * dy) / (dx * dx + dy * dy + 1e-9)
    along = min(max(along, 0.0), 1.0)
    return apart_m(who, Spot(start.x + dx * along, start.y + dy * along))
