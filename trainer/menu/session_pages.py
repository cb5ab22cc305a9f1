"""A session that is paused, and one that has finished."""

from functools import partial

from trainer.menu.comfort_page import comfort_items
from trainer.menu.desk import Desk
from trainer.menu.games_page import last_game_items
from trainer.menu.page import Item, Sheet, spoken
from trainer.menu.setup_pages import start_page


def pause_page(desk: Desk) -> Sheet:
    items = [
        Item("Resume", press=partial(desk.give, "resume")),
        *comfort_items(desk),
        Item("Stop", press=partial(desk.give, "stop")),
    ]
    return Sheet(f"Paused: {_score(desk)}", items)


def ratings_page(desk: Desk) -> Sheet:
    assert desk.facts.outcome is not None
    habits, report = desk.facts.outcome
    focus = f"Work on: {spoken(report.focus.replace('_', ' '))}. " if report.focus else ""
    items = [
        Item("Play again", press=partial(desk.give, "start")),
        *last_game_items(desk),
        Item("Menu", opens=start_page),
    ]
    return Sheet(f"Final score: {_score(desk)}", items, focus + report.tip, habits)


def _score(desk: Desk) -> str:
    return f"Home {desk.facts.score.home} - {desk.facts.score.away} Away"
