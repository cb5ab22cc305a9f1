"""Real play: tracking as a saved game, the sim staged beside any game, and guided tours."""

from trainer.review.tours.guide import tour
from trainer.review.tours.importing import import_clip, import_play
from trainer.review.tours.play_on import staged

__all__ = ["import_clip", "import_play", "staged", "tour"]
