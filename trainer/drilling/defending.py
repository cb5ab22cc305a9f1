"""What the drills in which you defend your own goal ask of the play."""

from sim.codes import Action, EventKind
from sim.constants import FULL_LENGTH_M
from trainer.drilling.play import YOU, Play, Point, Somewhere, Spot, apart_m
from trainer.drilling.routines import all_until
from trainer.drilling.steps import Step, run, wait

OUR_GOAL = Spot(-FULL_LENGTH_M / 2, 0.0)
CLEAN_THROUGH_M = 2.0

FOULED = "Brought him down"
RAN_PAST = "Let him run past: give ground as he comes"


def from_goal_m(place: Somewhere) -> float:
    return apart_m(place, OUR_GOAL)


def goalwards(man: Somewhere, ahead_m: float, aside_m: float = 0.0) -> Point:
    """A place from where he stands, along and across his way to our goal."""
    away_m = from_goal_m(man)
    x, y = (OUR_GOAL.x - man.x) / away_m, (OUR_GOAL.y - man.y) / away_m
    return man.x + x * ahead_m - y * aside_m, man.y + y * ahead_m + x * aside_m


def in_his_way(man: Somewhere, defender: Somewhere) -> tuple[float, float]:
    """How far the defender is along his way to our goal, and how far off it."""
    x, y = goalwards(man, 1.0)
    x, y, dx, dy = x - man.x, y - man.y, defender.x - man.x, defender.y - man.y
    return dx * x + dy * y, abs(dy * x - dx * y)


def is_beaten(play: Play) -> bool:
    return from_goal_m(play.you) - from_goal_m(play.ball) > CLEAN_THROUGH_M


def has_lunged(play: Play) -> bool:
    missed = play.last(EventKind.MISSED_TACKLE, EventKind.FOUL, by=YOU)
    return play.you.action == Action.TACKLE or missed is not None


def drop_off(who: str, ahead_m: float, until_m: float) -> list[Step]:
    """You get across his way, that far ahead of him, and let him come. Jockeying from afar is a charge."""
    across = run(lambda play: goalwards(play[who], ahead_m))
    return all_until(lambda play: play.gap_m(who) < until_m, across, wait())
