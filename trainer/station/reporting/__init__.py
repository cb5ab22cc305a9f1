"""What the station tells the bus and the history."""
