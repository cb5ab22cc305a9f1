"""The hardware, each piece with a simulated twin. Nothing here knows football."""
