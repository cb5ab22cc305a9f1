"""The work behind `trainer bike scan`, `pair`, `forget` and `record`."""
