"""How the rider likes the headset."""

from functools import partial

from profiles.comfort import EYE_HEIGHT_M, YAW_GAIN, Turning
from trainer.menu.controls_page import controls_page
from trainer.menu.desk import Desk
from trainer.menu.page import BACK, Item, Sheet, on_or_off, one_of, scale, spoken
from trainer.menu.reach_page import ReachPage


def _marks(ends: tuple[float, float], step: float) -> list[float]:
    low, high = ends
    return [round(low + step * count, 2) for count in range(round((high - low) / step) + 1)]


_HEIGHTS_M, _GAINS = _marks(EYE_HEIGHT_M, 0.05), _marks(YAW_GAIN, 0.1)


def comfort_items(desk: Desk) -> list[Item]:
    return [
        Item("Controls", opens=controls_page),
        Item("Comfort", opens=comfort_page),
        Item("Recentre", press=desk.recentre),
    ]


def comfort_page(desk: Desk) -> Sheet:
    now, adjust = desk.comfort, desk.adjust
    items = [
        one_of("Turning", list(Turning), now.turning, partial(adjust, "turning"), spoken),
        one_of("Vignette", (True, False), now.vignette, partial(adjust, "vignette"), on_or_off),
        scale("Eye height", _HEIGHTS_M, now.eye_height_m, partial(adjust, "eye_height_m"), "{:.2f} m"),
        scale("Yaw gain", _GAINS, now.yaw_gain, partial(adjust, "yaw_gain"), "{:.1f}"),
        Item("Measure reach", opens=ReachPage()),
        BACK,
    ]
    text = f"At your reach of {now.reach_deg:.0f}° you look {now.reach_deg * now.yaw_gain:.0f}° round."
    if desk.facts.phase == "paused":
        text += " A new reach or gain applies from the next match."
    return Sheet("Comfort", items, text)
