"""Playing a saved game again on today's engine."""
