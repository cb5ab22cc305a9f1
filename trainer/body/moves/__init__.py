"""Every move the footballer has, by name."""

from trainer.body.moves import gaits
from trainer.body.moves.move import Move

__all__ = ["MOVES", "Move"]

MOVES: dict[str, Move] = {
    "stand": gaits.still(),
    "walk": gaits.gait(gaits.WALK),
    "run": gaits.gait(gaits.RUN),
}
