"""The ground and the match on it, in pitch metres with +z up, drawn from any viewpoint."""
