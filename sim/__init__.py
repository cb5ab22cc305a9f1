"""The football: a pure, deterministic, compiled match at 60 steps a second."""
