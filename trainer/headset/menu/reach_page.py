"""Measures how far the rider's head turns in comfort. The stiffer side counts."""

from functools import partial

from profiles.comfort import REACH_DEG
from trainer.headset.menu.page import Item, MenuPage
from trainer.headset.menu.state import MenuState

LEAST_LOOK_DEG = 25  # any less is a press made while still reading the panel


class ReachPage:
    def __init__(self) -> None:
        self._looks_deg: list[float] = []
        self._fell_short = False

    def __call__(self, menu_state: MenuState) -> MenuPage:
        if len(self._looks_deg) == 2:
            left_deg, right_deg = self._looks_deg
            text = (
                f"Left {left_deg:.0f}°, right {right_deg:.0f}°. "
                f"A turn of {menu_state.comfort.reach_deg:.0f}° now counts as a full shoulder check."
            )
            return MenuPage("Reach", [Item("Done", goes_back=True)], text)
        side = "right" if self._looks_deg else "left"
        text = f"Keep your hands on the bars. Look {side} as far as is comfortable, and press while looking."
        if self._fell_short:
            text = f"Your head was not turned to the {side}. {text}"
        return MenuPage(
            "Reach", [Item(f"Look {side} and press", press=partial(self._take, menu_state))], text
        )

    def _take(self, menu_state: MenuState) -> None:
        look_deg = menu_state.facts.head_yaw_deg * (-1 if self._looks_deg else 1)
        self._fell_short = look_deg < LEAST_LOOK_DEG
        if self._fell_short:
            return
        self._looks_deg.append(look_deg)
        menu_state.requests.nudge = True
        if len(self._looks_deg) == 2:
            least, most = REACH_DEG
            menu_state.adjust("reach_deg", min(max(round(min(self._looks_deg)), least), most))
