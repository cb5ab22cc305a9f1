"""Riders and their sessions, in one SQLite file under the data folder."""
