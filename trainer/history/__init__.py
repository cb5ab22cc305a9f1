"""Riders and their rides: the database, and the requests by which a station reaches it."""
