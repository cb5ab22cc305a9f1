"""A station with no terminal: its launcher, its browser, and its first run."""
