"""Real play: tracking as a saved game, the sim staged beside any game, and guided tours."""

from trainer.review.real.guide import tour
from trainer.review.real.importing import import_clip, import_play
from trainer.review.real.staging import staged

__all__ = ["import_clip", "import_play", "staged", "tour"]
