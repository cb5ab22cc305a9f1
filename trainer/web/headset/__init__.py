"""The server for a headset's own browser. It has a port to itself, with none of a phone's routes on it."""
