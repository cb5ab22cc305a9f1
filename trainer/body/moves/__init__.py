"""Every move the footballer has, by name."""

from trainer.body.moves.aerial import aerial
from trainer.body.moves.kicks import kicks
from trainer.body.moves.move import Move
from trainer.body.moves.postures import footwork

__all__ = ["MOVES", "Move"]

MOVES: dict[str, Move] = footwork() | kicks() | aerial()
