"""The headset: an OpenXR session in a child process, and a simulated twin."""
