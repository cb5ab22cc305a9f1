"""A simulated rider, who has only what a person has: a neck, two controllers and the pedals."""
