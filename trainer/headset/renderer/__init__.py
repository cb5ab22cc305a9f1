"""The match as the headset shows it. Everything here but this path is imported in the headset process."""

PAINTER = "trainer.headset.renderer.renderer:MatchRenderer"
