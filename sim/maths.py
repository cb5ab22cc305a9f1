"""Maths that gives the same bits everywhere.

A C library's sine differs between machines in its last digit, and a match amplifies that into another score.
These use only operations that IEEE 754 rounds exactly: + - * / sqrt and floor.
"""

from math import factorial, floor, pi, sqrt

from sim.compiler import compiled

TAU = 2 * pi
HALF_PI = pi / 2

# Each constant is split so that its first part times a whole number is exact.
_HALF_PI_HIGH, _HALF_PI_LOW = 1.5707963267341256, 6.077100506506192e-11
_LN2_HIGH, _LN2_LOW = 0.6931471803691238, 1.9082149292705877e-10

# Taylor coefficients, highest power first.
_SIN = tuple((-1 if n % 2 else 1) / factorial(2 * n + 1) for n in range(8, -1, -1))
_COS = tuple((-1 if n % 2 else 1) / factorial(2 * n) for n in range(8, -1, -1))
_ATAN = tuple((-1 if n % 2 else 1) / (2 * n + 1) for n in range(11, -1, -1))
_EXP = tuple(1 / factorial(n) for n in range(13, -1, -1))


@compiled
def _polynomial(coefficients: tuple[float, ...], x: float) -> float:
    total = 0.0
    for coefficient in coefficients:
        total = total * x + coefficient
    return total


@compiled
def _sine_after_quarters(angle: float, quarter_turns: int) -> float:
    quarters = floor(angle / HALF_PI + 0.5)
    rest = angle - quarters * _HALF_PI_HIGH - quarters * _HALF_PI_LOW
    quadrant = (quarters + quarter_turns) & 3
    value = _polynomial(_COS, rest * rest) if quadrant & 1 else rest * _polynomial(_SIN, rest * rest)
    return -value if quadrant & 2 else value


@compiled
def sin(angle: float) -> float:
    return _sine_after_quarters(angle, 0)


@compiled
def cos(angle: float) -> float:
    return _sine_after_quarters(angle, 1)


@compiled
def atan2(y: float, x: float) -> float:
    across, along = abs(y), abs(x)
    if across == 0.0 and along == 0.0:
        return 0.0
    slope = across / along if across <= along else along / across
    for _ in range(2):  # Halving the angle twice makes the series short.
        slope = slope / (1.0 + sqrt(1.0 + slope * slope))
    angle = 4.0 * slope * _polynomial(_ATAN, slope * slope)
    if across > along:
        angle = HALF_PI - angle
    if x < 0.0:
        angle = pi - angle
    return -angle if y < 0.0 else angle


@compiled
def acos(x: float) -> float:
    x = clamp(x, -1.0, 1.0)
    return atan2(sqrt((1.0 - x) * (1.0 + x)), x)


@compiled
def exp(x: float) -> float:
    x = clamp(x, -700.0, 700.0)
    doublings = floor(x / _LN2_HIGH + 0.5)
    value = _polynomial(_EXP, x - doublings * _LN2_HIGH - doublings * _LN2_LOW)
    factor = 2.0 if doublings > 0 else 0.5
    for _ in range(abs(doublings)):
        value *= factor
    return value


@compiled
def hypot(x: float, y: float) -> float:
    return sqrt(x * x + y * y)


@compiled
def unit(x: float, y: float) -> tuple[float, float]:
    """The direction of (x, y), or (0, 0) if it has none."""
    scale = 1.0 / (sqrt(x * x + y * y) + 1e-12)
    return x * scale, y * scale


@compiled
def rotated(x: float, y: float, angle: float) -> tuple[float, float]:
    cosine, sine = cos(angle), sin(angle)
    return x * cosine - y * sine, x * sine + y * cosine


@compiled
def wrapped(angle: float) -> float:
    """The same direction within half a turn of zero."""
    if abs(angle) < 3.0:  # nearly always, and the rounding is the slow part of turning a body
        return angle
    return angle - TAU * floor(angle * (1 / TAU) + 0.5)


@compiled
def turned_towards(angle: float, wanted: float, most: float) -> float:
    return wrapped(angle + clamp(wrapped(wanted - angle), -most, most))


@compiled
def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


@compiled
def lerp(start: float, end: float, share: float) -> float:
    return start + (end - start) * share


@compiled
def ramp(value: float, zero_at: float, one_at: float) -> float:
    """0 at `zero_at`, 1 at `one_at`, straight between and flat beyond. Either may be the larger."""
    return clamp((value - zero_at) / (one_at - zero_at), 0.0, 1.0)


@compiled
def sign(value: float) -> float:
    return -1.0 if value < 0.0 else 1.0
