"""A session that is paused, and one that has finished."""

from functools import partial

from trainer.bus.messages import DrillCard
from trainer.headset.menu.comfort_page import comfort_items
from trainer.headset.menu.games_page import last_game_items
from trainer.headset.menu.page import Item, MenuPage, spoken
from trainer.headset.menu.setup_pages import start_page
from trainer.headset.menu.state import MenuState


def pause_page(desk: MenuState) -> MenuPage:
    following = _next_part(desk)
    items = [
        Item("Resume", press=partial(desk.give, "resume")),
        *comfort_items(desk),
        *([Item(f"Skip to {following}", press=partial(desk.give, "skip"))] if following else []),
        Item("Stop the programme" if following else "Stop", press=partial(desk.give, "stop")),
    ]
    drill = desk.facts.drill
    return MenuPage(f"Paused: {_score(desk)}", items, drill.brief if drill else None)


def ratings_page(desk: MenuState) -> MenuPage:
    facts = desk.facts
    assert facts.outcome is not None
    habits, report = facts.outcome
    if following := _next_part(desk):
        items = [
            Item(f"Go on to {following}", press=partial(desk.give, "skip")),
            *last_game_items(desk),
            Item("Stop the programme", press=partial(desk.give, "stop")),
        ]
    else:
        items = [
            Item(
                "Play the programme again" if desk.programme else "Play again",
                press=partial(desk.give, "start"),
            ),
            *([_practise(desk, report.drill)] if report.drill and not facts.drill else []),
            *last_game_items(desk),
            Item("Menu", opens=start_page),
        ]
    if facts.drill:  # too few receptions, as a rule, for a table of habits
        return MenuPage(_score(desk), items, facts.closing)
    focus = f"Work on: {spoken(report.focus.replace('_', ' '))}. " if report.focus else ""
    return MenuPage(f"Final score: {_score(desk)}", items, focus + report.tip, habits)


def _practise(desk: MenuState, drill: DrillCard) -> Item:
    def start() -> None:
        desk.choose_drill(drill.name)
        desk.give("start")

    return Item(f"Practise it: {drill.title}", press=start, about=drill.brief)


def _next_part(desk: MenuState) -> str | None:
    programme = desk.facts.programme
    return next(iter(programme.parts[programme.part :]), None) if programme else None


def _score(desk: MenuState) -> str:
    if drill := desk.facts.drill:
        return f"{drill.title}, {drill.won} of {len(drill.results)} won"
    return f"Home {desk.facts.score.home} - {desk.facts.score.away} Away"
