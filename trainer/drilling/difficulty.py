"""How hard the opponents are: a level, or anywhere between and a little beyond them."""

from profiles.levels import LEVELS, Level
from profiles.names import LevelName

AIM = 0.7  # the share of reps that an adapting run tries to let you win
STEP = 0.12
EASIEST, HARDEST = -0.5, 1.25
NEAR_RUNGS = 0.15

_LADDER = [LEVELS[name] for name in LevelName]
_RUNGS = len(_LADDER) - 1


def hardness_of(level: LevelName) -> float:
    return list(LevelName).index(level) / _RUNGS


def level_at(hardness: float) -> Level:
    """Each trait lies between those of the two nearest levels. Past the ends only the drill gets harder."""
    place = min(max(hardness, 0.0), 1.0) * _RUNGS
    rung = min(int(place), _RUNGS - 1)
    below, above = dict(_LADDER[rung]), dict(_LADDER[rung + 1])
    return Level(**{trait: low + (above[trait] - low) * (place - rung) for trait, low in below.items()})


def in_words(hardness: float) -> str:
    place = hardness * _RUNGS
    rung = min(max(round(place), 0), _RUNGS)
    name = str(list(LevelName)[rung])
    return name if abs(place - rung) < NEAR_RUNGS else f"{'above' if place > rung else 'below'} {name}"


def adapted(hardness: float, success: bool) -> float:
    """A staircase whose steps up and down cancel when AIM of the reps are won."""
    return min(max(hardness + STEP * (success - AIM), EASIEST), HARDEST)
