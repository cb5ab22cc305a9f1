"""Everything in the headset's view that is not the world."""

from trainer.headset.renderer.overlay.overlay import Overlay

__all__ = ["Overlay"]
