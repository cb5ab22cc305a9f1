"""How lifelike the match is: real tracking, and the measures that hold the engine to it."""
