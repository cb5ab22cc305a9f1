"""The match's one source of luck: mulberry32, with its state in the match record."""

from sim.compiler import compiled
from sim.state import Match

_32_BITS = 0xFFFF_FFFF


@compiled
def uniform(m: Match) -> float:
    """From 0 up to, but not including, 1."""
    # Products overflow 64 bits when compiled and do not in Python; their low 32 bits are the same.
    m.random_state = (m.random_state + 0x6D2B79F5) & _32_BITS
    t = m.random_state
    t = ((t ^ (t >> 15)) * (t | 1)) & _32_BITS
    t ^= (t + (t ^ (t >> 7)) * (t | 61)) & _32_BITS
    return (t ^ (t >> 14)) / 4294967296.0


@compiled
def chance(m: Match, probability: float) -> bool:
    return uniform(m) < probability


@compiled
def between(m: Match, low: float, high: float) -> float:
    return low + (high - low) * uniform(m)


@compiled
def scatter(m: Match, deviation: float) -> float:
    """Bell-shaped about zero, and never beyond three deviations."""
    return (uniform(m) + uniform(m) + uniform(m) - 1.5) * 2.0 * deviation


@compiled
def either_side(m: Match) -> float:
    return 1.0 if uniform(m) < 0.5 else -1.0
