"""Everything in the headset's view that is not the world."""

from trainer.scene.overlay.overlay import Overlay

__all__ = ["Overlay"]
