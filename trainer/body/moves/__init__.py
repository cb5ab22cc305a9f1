"""Every move the footballer has, by name."""

from trainer.body.moves.aerial import aerial
from trainer.body.moves.carriages import footwork
from trainer.body.moves.kicks import kicks
from trainer.body.moves.move import Move

__all__ = ["MOVES", "Move"]

MOVES: dict[str, Move] = footwork() | kicks() | aerial()
