"""Scenario files, and any moment of a saved game or a clip as one."""
