"""The process around a station: its loop, its servers and devices, and its signals."""
