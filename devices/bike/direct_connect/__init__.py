"""Wahoo Direct Connect: GATT over TCP, found by mDNS."""
