"""The engine's numbers that a body, a bot or a bike must agree with. Reading them loads no compiler."""

GRAVITY = 9.81
AIR_DRAG_PER_S = 0.22
FULL_LENGTH_M = 105.0

RUN_MPS = 6.0  # anything faster is a sprint
STICK_RUN_MPS = 5.2  # with the stick all the way over
TOUCH_WITHIN_S = 0.5  # of the ball's arrival, a turn or a push of the stick is the first touch
DIVE_LANDS_S = 0.35  # a dive lasts this long after the ball is due

# The share of a shot's wind-up at which each tell takes over from the one before.
HEAD_DROP_FROM = 0.3
ARMS_OUT_FROM = 0.48
PLANT_FROM = 0.66
BACKSWING_FROM = 0.82
