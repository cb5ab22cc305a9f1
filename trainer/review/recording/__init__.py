"""Keeping a game as it is played, by a person or by the AI."""
