"""The game file: its container, its packing, and the checks on what is read."""
