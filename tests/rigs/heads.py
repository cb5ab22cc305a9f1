"""Scripted heads. Each turns the ball's bearing from the view, tick by tick, into a yaw for each tick."""

import math
from random import Random

from sim.codes import DT, TICKS_PER_S
from trainer.angles import clamp, wrap_deg
from trainer.coach.head import Head
from trainer.coach.scans import ScanDetector


def follow(ball, reach=None, delay_s=0.0, lag_s=0.0, top_deg_s=math.inf):
    """Watches the ball and nothing else. With no `reach` it spins like an owl; with one it has a neck."""
    yaws, yaw = [], ball[0] if reach is None else clamp(ball[0], reach)
    for tick in range(len(ball)):
        seen = ball[max(0, tick - round(delay_s * TICKS_PER_S))]
        gap = wrap_deg(seen - yaw) if reach is None else clamp(seen, reach) - yaw
        yaw = wrap_deg(yaw + clamp(gap * DT / max(lag_s, DT), top_deg_s * DT))
        yaws.append(yaw)
    return yaws


FOLLOWERS = {
    "at rest on the ball": lambda ball: [None] * len(ball),
    "all the way round": follow,
    "all the way round, late": lambda ball: follow(ball, delay_s=0.25, lag_s=0.1),
    "unwinding by the front": lambda ball: follow(ball, reach=180, lag_s=0.1, top_deg_s=500),
    "to its reach": lambda ball: follow(ball, reach=70),
    "to its reach, late": lambda ball: follow(ball, reach=70, delay_s=0.3),
    "a stiff slow neck": lambda ball: follow(ball, reach=50, delay_s=0.2, lag_s=0.3, top_deg_s=200),
    "a supple neck": lambda ball: follow(ball, reach=110, delay_s=0.15, lag_s=0.05),
}


def _scanning(ball, per_s, seconds, resting, away):
    """`away(resting yaw, seconds into the scan, ball's bearing as it began, its number)` gives the yaw."""
    yaws = list(resting)
    for number in range(int(len(ball) * DT * per_s + 1)):
        start = round((number + 0.5) / per_s * TICKS_PER_S)
        for tick in range(start, min(start + round(seconds * TICKS_PER_S), len(ball))):
            yaws[tick] = away(resting[tick], (tick - start) * DT, ball[start], number)
    return yaws


def _to_far_shoulder(share):
    return lambda rest, t, ball, _: rest + (-math.copysign(70, ball) - rest) * share(t)


def quick_flick(ball, per_s):
    away = _to_far_shoulder(lambda t: math.sin(math.pi * t / 0.4) ** 2)
    return _scanning(ball, per_s, 0.4, follow(ball, reach=70, lag_s=0.1), away)


def long_look(ball, per_s):
    away = _to_far_shoulder(lambda t: min(1, t / 0.25, (0.9 - t) / 0.25))
    return _scanning(ball, per_s, 0.9, follow(ball, reach=70, delay_s=0.15), away)


def in_two_steps(ball, per_s):
    away = _to_far_shoulder(lambda t: min(0.7 * min(1, t / 0.15) + max(0, t - 0.35) * 3, 1, (0.8 - t) / 0.2))
    return _scanning(ball, per_s, 0.8, follow(ball, reach=70, lag_s=0.1), away)


def standing_player(ball, per_s):
    """Turns all the way round, and checks 90 degrees off the ball, each shoulder in turn."""

    def away(rest, t, _, number):
        return wrap_deg(rest + 90 * (-1) ** number * math.sin(math.pi * t / 0.6))

    return _scanning(ball, per_s, 0.6, follow(ball), away)


def glance_button(ball, per_s):
    return _scanning(ball, per_s, 0.3, [None] * len(ball), lambda _, t, ball, n: -math.copysign(110, ball))


SCANNERS = [quick_flick, long_look, in_two_steps, standing_player, glance_button]
RATES_PER_S = [0.2, 0.5, 0.8]
LINKS_HZ = [20, 30, 60, 72, 90]


def delivered(yaws, hz, seed=0):
    """As the station gets them: sampled at `hz`, up to 15 ms late, a little noisy, held in between."""
    random, held, sent_s = Random(seed), yaws[0], 0.0
    due_s, arrived = 0.0, []
    for tick in range(len(yaws)):
        while due_s <= tick * DT:
            yaw = yaws[int(sent_s * TICKS_PER_S)]
            held = None if yaw is None else wrap_deg(yaw + random.gauss(0, 0.4))
            sent_s += 1 / hz
            due_s = sent_s + random.uniform(0, 0.015)
        arrived.append(held)
    return arrived


def detected(ball, yaws, reach=70):
    """The scans that the coach's detector finds."""
    detector, trips = ScanDetector(reach), []
    for tick, (ball_deg, yaw) in enumerate(zip(ball, yaws, strict=True)):
        head = Head.on_ball(ball_deg, 10) if yaw is None else Head.turned(yaw, reach)
        trips.append(detector.observe(tick, head, ball_deg))
    return [trip for trip in trips if trip]
