"""What the controllers do in the rider's layout."""

from functools import partial

from profiles.comfort import Layout
from trainer.headset.menu.page import BACK, MenuPage, one_of
from trainer.headset.menu.state import MenuState

_NAMES = {
    Layout.LEFT_RIGHT: "Both, left moves",
    Layout.RIGHT_LEFT: "Both, right moves",
    Layout.LEFT_ONLY: "Left only",
    Layout.RIGHT_ONLY: "Right only",
}
_STICKS = {
    Layout.LEFT_RIGHT: "The left stick runs, the right turns your body.",
    Layout.RIGHT_LEFT: "The right stick runs, the left turns your body.",
    Layout.LEFT_ONLY: "The stick runs.",
    Layout.RIGHT_ONLY: "The stick runs.",
}
_BUTTONS = {
    Layout.LEFT_RIGHT: "A passes, B shoots, X tackles, Y lofts.",
    Layout.RIGHT_LEFT: "X passes, Y shoots, A tackles, B lofts.",
    Layout.LEFT_ONLY: "Tap X to pass, hold it to loft. Y shoots, or tackles when they have the ball.",
    Layout.RIGHT_ONLY: "Tap A to pass, hold it to loft. B shoots, or tackles when they have the ball.",
}


def controls_page(menu_state: MenuState) -> MenuPage:
    layout = menu_state.comfort.layout
    text = (
        f"{_STICKS[layout]} {_BUTTONS[layout]} Trigger sprints. "
        "As the ball comes, the grip turns you with it, and Pass sets it back or plays it where you aim. "
        f"Press the {layout.viewing_hand} stick in and push: "
        "sideways turns the view, forward faces up the pitch, back pauses."
    )
    choice = one_of(
        "Controllers", list(Layout), layout, partial(menu_state.adjust, "layout"), _NAMES.__getitem__
    )
    return MenuPage("Controls", [choice, BACK], text)
