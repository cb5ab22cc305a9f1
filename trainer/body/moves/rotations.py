"""Quaternions as plain xyzw tuples. Angles are degrees, about glTF's axes."""

from math import cos, hypot, radians, sin

Vector = tuple[float, float, float]
Rotation = tuple[float, float, float, float]

NO_ROTATION: Rotation = (0.0, 0.0, 0.0, 1.0)


def pitch(degrees: float) -> Rotation:
    """Tips the top forwards."""
    return sin(radians(degrees) / 2), 0.0, 0.0, cos(radians(degrees) / 2)


def yaw(degrees: float) -> Rotation:
    """Turns the front to the left."""
    return 0.0, sin(radians(degrees) / 2), 0.0, cos(radians(degrees) / 2)


def roll(degrees: float) -> Rotation:
    """Tips the top to the left."""
    return 0.0, 0.0, -sin(radians(degrees) / 2), cos(radians(degrees) / 2)


def chain(outer: Rotation, *inner: Rotation) -> Rotation:
    x, y, z, w = outer
    for a, b, c, d in inner:
        x, y, z, w = (
            w * a + x * d + y * c - z * b,
            w * b - x * c + y * d + z * a,
            w * c + x * b - y * a + z * d,
            w * d - x * a - y * b - z * c,
        )
    return x, y, z, w


def undone(rotation: Rotation) -> Rotation:
    x, y, z, w = rotation
    return -x, -y, -z, w


def turned(rotation: Rotation, vector: Vector) -> Vector:
    return chain(rotation, (*vector, 0.0), undone(rotation))[:3]


def swing(start: Vector, end: Vector) -> Rotation:
    """The least rotation from one direction to another."""
    (a, b, c), (x, y, z) = start, end
    i, j, k = b * z - c * y, c * x - a * z, a * y - b * x
    w = hypot(*start) * hypot(*end) + a * x + b * y + c * z
    size = hypot(i, j, k, w)
    return i / size, j / size, k / size, w / size


def plus(a: Vector, b: Vector) -> Vector:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


def minus(a: Vector, b: Vector) -> Vector:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]
