"""Tracking made by hand: two teams in rows, each man walking in a straight line of his own."""

import csv

import numpy as np

HEADER = ["t", "team", "player", "x", "y"]


def bodies(a_side=11, scale=1.0):
    """Team, id, place and velocity of everyone. Home 6 has the ball at his feet."""
    everyone = []
    for team, end in (("home", -1), ("away", 1)):
        everyone.append((team, "gk", (end * 48 * scale, end * 1.0), (0, 0)))
        for k in range(a_side - 1):
            place = end * (30 - 11 * (k // 4) - k % 3) * scale, (14 * (k % 4) - 21 + end) * scale
            everyone.append((team, str(k + 2), place, (0.5 + 0.1 * k, 0.25 * (k % 3 - 1))))
    _, _, (x, y), velocity = everyone[min(5, a_side - 1)]
    return [*everyone, ("ball", "ball", (x + 0.5, y), velocity)]


def rows(seconds=1.0, hz=5, **teams):
    return [
        [f"{t:.3f}", team, player, f"{x + vx * t:.3f}", f"{y + vy * t:.3f}"]
        for t in np.arange(round(seconds * hz) + 1) / hz
        for team, player, (x, y), (vx, vy) in bodies(**teams)
    ]


def save(path, table, header=HEADER):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *table])
    return path
