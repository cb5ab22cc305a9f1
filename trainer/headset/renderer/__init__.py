"""The match as the headset shows it. Everything here but this path is imported in the headset process."""

RENDERER = "trainer.headset.renderer.renderer:MatchRenderer"
