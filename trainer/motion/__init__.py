"""Measures the footballer's moves, and bakes motion capture into them."""
