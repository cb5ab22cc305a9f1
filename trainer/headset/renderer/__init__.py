"""The match as a headset shows it. `layout.py` needs no OpenGL, and serves a headset's browser too."""

RENDERER = "trainer.headset.renderer.audible:AudibleRenderer"
