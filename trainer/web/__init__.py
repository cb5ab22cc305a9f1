"""The web gateway and its page."""
