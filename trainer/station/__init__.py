"""One bike, one headset, one game. Synchronous, and told the time: the daemon supplies the waiting."""
