"""Riders and their history as a station reaches them: in its own store, or in the kiosk's."""
