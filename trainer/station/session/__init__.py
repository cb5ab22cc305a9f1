"""One session while it is played: its game, its coach and its ride."""
