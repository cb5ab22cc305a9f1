"""Structured workouts: what one is, the files they come in, and our own."""
