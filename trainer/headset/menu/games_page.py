"""Saving the last game, and choosing one for the table."""

import math
from functools import partial

from sim.codes import TICKS_PER_S
from trainer.headset.menu.page import BACK, Item, MenuPage, one_of
from trainer.headset.menu.state import MenuState
from trainer.review.library.library import Entry
from trainer.text import minutes_and_seconds

GAMES_A_PAGE = 6
NONE_YET = "There are none yet. Save a game after you play it, or make one on the page."


def last_game_items(menu_state: MenuState) -> list[Item]:
    """Once it is saved, the same row opens it."""
    facts = menu_state.facts
    if facts.phase != "finished":
        return []
    if facts.saved_as is None:
        return [Item("Save this game", press=partial(menu_state.send, "save"), about=facts.save_warning)]
    return [
        Item(
            "Saved. Watch it on the table",
            press=partial(menu_state.watch, facts.saved_as),
            about=facts.save_warning,
        )
    ]


def games_page(menu_state: MenuState) -> MenuPage:
    games = menu_state.facts.games
    if not games:
        return MenuPage("Saved games", [BACK], "Looking for them." if games is None else NONE_YET)
    pages = math.ceil(len(games) / GAMES_A_PAGE)
    page = min(menu_state.games_page, pages - 1)
    items = [
        Item(entry.about.name, press=partial(menu_state.watch, entry.id), about=_about(entry))
        for entry in games[page * GAMES_A_PAGE :][:GAMES_A_PAGE]
    ]
    turn = one_of("Page", range(pages), page, menu_state.turn_games_to, lambda each: f"{each + 1} of {pages}")
    return MenuPage("Saved games", [*([turn] if pages > 1 else []), *items, BACK], "Newest first.")


def _about(entry: Entry) -> str:
    about, notes = entry.about, entry.notes
    length = minutes_and_seconds(about.last_tick / TICKS_PER_S)
    return entry.warning or (
        f"{about.made_at.day} {about.made_at:%b %Y}, {length} long, "
        f"{about.score.home} - {about.score.away}, {notes or 'no'} note{'' if notes == 1 else 's'}."
    )
