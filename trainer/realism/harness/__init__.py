"""Plays many seeded games and measures whether they look like football."""
