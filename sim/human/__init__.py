"""The one player who is a person."""
