"""Synthesises every sound as the package is built. The wheel holds the samples, and none of this."""
