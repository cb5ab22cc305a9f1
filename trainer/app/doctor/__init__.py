"""Checks of what a station needs from this computer, each with its fix."""
