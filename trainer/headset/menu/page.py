"""A page is a function of the menu's state. To add one, write it and give some item `opens=`."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from trainer.bus.messages import Habit, Reading
from trainer.headset.menu.state import MenuState

Value = TypeVar("Value")


class Item(NamedTuple):
    label: str
    value: str | None = None
    change: Callable[[int], None] | None = None  # by one step, left being -1
    press: Callable[[], None] | None = None
    opens: "Page | None" = None
    goes_back: bool = False
    about: str | None = None  # in place of the page's text, while it is the chosen one

    def explained(self, about: str) -> "Item":
        return self._replace(about=about)


class MenuPage(NamedTuple):
    title: str
    items: Sequence[Item]
    text: str | None = None
    habits: Sequence[Habit] = ()
    reading: Reading | None = None
    reading_tip: str | None = None


Page = Callable[[MenuState], MenuPage]

BACK = Item("Back", goes_back=True)


def one_of(
    label: str,
    options: Sequence[Value],
    current: Value,
    choose: Callable[[Value], None],
    word: Callable[[Value], str] = str,
) -> Item:
    """Goes round. A current value that is not among the options gives way to the first or the last."""

    def change(step: int) -> None:
        at = options.index(current) if current in options else min(-step, 0)
        choose(options[(at + step) % len(options)])

    return Item(label, word(current), change)


def scale(
    label: str, marks: Sequence[float], current: float, choose: Callable[[float], None], form: str
) -> Item:
    """Stops at each end. `marks` rise."""

    def change(step: int) -> None:
        further = [mark for mark in marks[::step] if (mark - current) * step > 0]
        choose(further[0] if further else current)

    return Item(label, form.format(current), change)


def spoken(name: str) -> str:
    return name.replace("-", " ").capitalize()


def on_or_off(is_on: bool) -> str:
    return "On" if is_on else "Off"


def switch(menu_state: MenuState, setting: str) -> Item:
    choose = partial(menu_state.choose, setting)
    return one_of(spoken(setting), (False, True), menu_state.shown(setting), choose, on_or_off)


def choice(
    menu_state: MenuState, setting: str, options: Iterable[str], word: Callable[[str], str] = spoken
) -> Item:
    return one_of(
        spoken(setting), list(options), menu_state.shown(setting), partial(menu_state.choose, setting), word
    )
