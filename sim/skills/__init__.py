"""What a body does with the ball, whoever decided it: the AI and the human share these."""
