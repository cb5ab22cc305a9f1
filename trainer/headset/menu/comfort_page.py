"""How the rider likes the headset."""

from functools import partial

from profiles.comfort import EYE_HEIGHT_M, YAW_GAIN, Turning
from trainer.headset.menu.controls_page import controls_page
from trainer.headset.menu.page import BACK, Item, MenuPage, on_or_off, one_of, scale, spoken
from trainer.headset.menu.reach_page import ReachPage
from trainer.headset.menu.state import MenuState


def _marks(ends: tuple[float, float], step: float) -> list[float]:
    low, high = ends
    return [round(low + step * count, 2) for count in range(round((high - low) / step) + 1)]


_HEIGHTS_M, _GAINS = _marks(EYE_HEIGHT_M, 0.05), _marks(YAW_GAIN, 0.1)


def comfort_items(menu_state: MenuState) -> list[Item]:
    return [
        Item("Controls", opens=controls_page),
        Item("Comfort", opens=comfort_page),
        Item("Recentre", press=menu_state.recentre, about="Look over the bars, and press."),
    ]


def comfort_page(menu_state: MenuState) -> MenuPage:
    now, adjust = menu_state.comfort, menu_state.adjust
    later = " It applies from the next match." if menu_state.facts.phase == "paused" else ""
    reach, seen = f"{now.reach_deg:.0f}°", f"{now.reach_deg * now.yaw_gain:.0f}°"
    turning = one_of("Turning", list(Turning), now.turning, partial(adjust, "turning"), spoken)
    vignette = one_of("Vignette", (True, False), now.vignette, partial(adjust, "vignette"), on_or_off)
    sound = one_of("Sound", (True, False), now.sound, partial(adjust, "sound"), on_or_off)
    height = scale("Eye height", _HEIGHTS_M, now.eye_height_m, partial(adjust, "eye_height_m"), "{:.2f} m")
    gain = scale("Yaw gain", _GAINS, now.yaw_gain, partial(adjust, "yaw_gain"), "{:.1f}")
    items = [
        turning.explained("How the stick turns your view. Snap is easier on the stomach."),
        vignette.explained("Shades the edge of your view as you run, against motion sickness."),
        height.explained("How far above the grass you see from, however high your saddle is."),
        gain.explained(f"Multiplies each turn of your head: turn {reach} and you look {seen} round.{later}"),
        Item(
            "Measure reach",
            opens=ReachPage(),
            about=f"A turn to your reach of {reach} counts as a full shoulder check.{later}",
        ),
        sound.explained("Team-mates' calls, the ball and the crowd. With it off, you still see the calls."),
        BACK,
    ]
    return MenuPage("Comfort", items, "A named rider's settings are kept for their next ride.")
