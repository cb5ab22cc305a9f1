"""What runs in the headset process: every OpenXR call, and its end of the pipes."""
