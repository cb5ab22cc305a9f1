"""Someone in Monado's headset who plays in a running daemon, going by its `frame` topic."""

import math
import time
from dataclasses import replace

from devices.headset.interface import Controller, HeadsetState
from trainer.modes.haptics import CHECK

PLAY_LIMIT_S = 120
SUPPORT_M = 10


def you(frame):
    return frame["players"][frame["you"]]


def all_connected(status):
    return [device["state"] for device in status["devices"].values()] == ["connected", "connected"]


def check_buzzes(headset):
    """Told from touches and tackles by their length."""
    return [buzz for buzz in headset.buzzes() if buzz.seconds == CHECK.pulses[0].seconds]


async def play_until(headset, watcher, condition, what, head_yaw_deg=0.0):
    """Offer a short pass, and give the ball straight back, with the head held still."""
    deadline_s = time.monotonic() + PLAY_LIMIT_S
    while not (value := condition()):
        assert time.monotonic() < deadline_s, f"played {PLAY_LIMIT_S} s without {what}"
        hands = support_the_ball(await watcher.next("frame"))
        headset.send(replace(hands, head_yaw_deg=head_yaw_deg))
    return value


def support_the_ball(frame):
    ball, player = frame["ball"], you(frame)
    if ball["owner"] == player["id"]:
        return HeadsetState(right=Controller(primary=frame["tick"] % 30 < 15))
    forward = ball["x_m"] - math.copysign(SUPPORT_M / 2, ball["x_m"]) - player["x_m"]
    left = ball["y_m"] - math.copysign(SUPPORT_M, ball["y_m"]) - player["y_m"]
    reach = max(math.hypot(forward, left), 3)
    return HeadsetState(left=Controller(stick_x=-left / reach, stick_y=forward / reach))
