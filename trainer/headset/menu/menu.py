"""The stack of open pages, and what each key does to it."""

import math
from dataclasses import dataclass

from devices.headset.interface import HeadsetState
from trainer.bus.messages import SessionPhase
from trainer.headset.menu.games_page import games_page
from trainer.headset.menu.keys import Key, Keys
from trainer.headset.menu.page import Item, Page
from trainer.headset.menu.session_pages import pause_page, ratings_page
from trainer.headset.menu.setup_pages import start_page
from trainer.headset.menu.state import MenuState, StationFacts
from trainer.headset.scene import Panel, Row

WHISTLE_S = 1.0  # a thumb that was about to pass must not dismiss the ratings
HINT = "Stick: choose.  Trigger: press.  B/Y: back."

_FIRST_PAGES: dict[SessionPhase, Page] = {"idle": start_page, "paused": pause_page, "finished": ratings_page}
_PAGES_WITH_NEWS = (start_page, pause_page, games_page)


@dataclass
class _Open:
    page: Page
    chosen: int = 0


class Menu:
    def __init__(self, menu_state: MenuState) -> None:
        self.menu_state = menu_state
        self.refusal: str | None = None  # of the last start, until the next key
        self._keys = Keys()
        self._stack = [_Open(start_page)]
        self.worked_s = self._ignore_until_s = -math.inf

    def on_facts(self, facts: StationFacts, now_s: float) -> None:
        was, self.menu_state.facts = self.menu_state.facts.phase, facts
        if facts.phase == was:
            return
        first = _FIRST_PAGES.get(facts.phase)
        self._stack = [_Open(first)] if first else []
        self._keys.wait_for_release()
        self.refusal, self.menu_state.command, self.worked_s = None, None, -math.inf
        if (was, facts.phase) == ("playing", "finished"):
            self._ignore_until_s, self.worked_s = now_s + WHISTLE_S, now_s  # reading counts as working it

    def go_to_the_start(self) -> None:
        if self.menu_state.facts.phase == "finished":
            self._stack[1:] = [_Open(start_page)]

    @property
    def lists_games(self) -> bool:
        return bool(self._stack) and self._stack[-1].page is games_page

    def ignores_input(self, now_s: float) -> bool:
        return self.menu_state.facts.phase == "finished" and now_s < self._ignore_until_s

    def update(self, state: HeadsetState | None, now_s: float) -> bool:
        """Whether a key was pressed."""
        if state is None or not self._stack or self.ignores_input(now_s):
            self._keys.wait_for_release()
            return False
        if key := self._keys.read(state, now_s):
            self.refusal, self.worked_s = None, now_s
            self._on_key(key)
        return key is not None

    def panel(self) -> Panel | None:
        if not self._stack:
            return None
        top = self._stack[-1]
        page = top.page(self.menu_state)
        news = self.menu_state.facts.news if top.page in _PAGES_WITH_NEWS else None
        chosen = top.chosen % len(page.items)
        return Panel(
            title=page.title,
            reading=page.reading,
            reading_tip=page.reading_tip,
            text=self.refusal
            or " ".join(filter(None, (page.items[chosen].about or page.text, news)))
            or None,
            habits=list(page.habits),
            rows=[Row(label=item.label, value=item.value) for item in page.items],
            chosen=chosen,
            hint=HINT,
        )

    def _on_key(self, key: Key) -> None:
        top = self._stack[-1]
        items = top.page(self.menu_state).items
        item = items[top.chosen % len(items)]
        if key in (Key.UP, Key.DOWN):
            top.chosen = (top.chosen + (1 if key is Key.DOWN else -1)) % len(items)
        elif key is Key.BACK:
            self._go_back()
        elif item.change:
            item.change(-1 if key is Key.LEFT else 1)
        elif key is Key.PRESS:
            self._press(item)

    def _press(self, item: Item) -> None:
        if item.press:
            item.press()
        if item.opens:
            self._stack.append(_Open(item.opens))
        if item.goes_back:
            self._go_back()

    def _go_back(self) -> None:
        if len(self._stack) > 1:
            self._stack.pop()
        else:
            self._stack[0].chosen, self.menu_state.command = 0, None
