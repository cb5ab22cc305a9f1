"""Saved games: recording them, their file, their notes, and reading them back."""
