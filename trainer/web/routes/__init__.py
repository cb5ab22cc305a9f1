"""A station's HTTP routes."""
