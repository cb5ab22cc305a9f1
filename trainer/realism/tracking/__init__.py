"""Tracked play, real or simulated: clips, and games staged from them."""
