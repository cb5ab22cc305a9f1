"""Sends finished rides to their riders' training logs. It runs where the history is kept."""
