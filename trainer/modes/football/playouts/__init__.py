"""What an option is worth, found by playing it out many times, and what in the picture says so."""
