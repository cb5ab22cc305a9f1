"""A saved game on a model pitch, as logic: controllers and the time go in; a `Table` and notes come out."""
