"""A saved game on a model pitch, with its board."""
