"""Plays on from a scenario, again and again."""
