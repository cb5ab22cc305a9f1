"""Saved games: filming them, their file, their notes, and reading them back."""
