"""Choosing a drill or a programme."""

from functools import partial

from profiles.names import LegsName, LevelName
from profiles.programmes import PROGRAMMES
from trainer.headset.menu.page import BACK, Item, MenuPage, choice, on_or_off, one_of, scale
from trainer.headset.menu.state import MenuState

REPS = (4, 6, 8, 10, 12, 16, 20, 30)
_LEGS = {LegsName.STICK: "Sprint tank", LegsName.PEDALS: "Pedals"}
_ABOUT_LEGS = {
    LegsName.STICK: "The stick moves you and the trigger sprints. Pedalling refills the tank.",
    LegsName.PEDALS: "As in Outrider: your power is your pace, and the AI steers unless you do.",
}
_ABOUT_ADAPT = "When on, the opponents get better or worse so that you win about 7 reps in 10."


def drill_page(desk: MenuState) -> MenuPage:
    titles = {card.name: card.title for card in desk.facts.offer.drills}
    if (drill := desk.drill) is None:  # something else has just been chosen on the rider's screen
        return MenuPage("The drill", [BACK])
    items = [
        one_of("Drill", list(titles), drill.name, desk.choose_drill, titles.__getitem__),
        choice(desk, "level", LevelName),
        _legs(desk),
        scale("Reps", REPS, desk.shown("reps"), partial(desk.choose, "reps"), "{:g}"),
        _adapt(desk),
        Item("Start", press=partial(desk.give, "start")),
        BACK,
    ]
    return MenuPage("The drill", items, drill.brief)


def programme_page(desk: MenuState) -> MenuPage:
    if (name := desk.programme) is None:
        return MenuPage("The programme", [BACK])
    items = [
        one_of("Programme", list(PROGRAMMES), name, partial(desk.choose, "programme"), _title),
        choice(desk, "level", LevelName),
        _legs(desk),
        _adapt(desk),
        Item("Start", press=partial(desk.give, "start")),
        BACK,
    ]
    return MenuPage("The programme", items, PROGRAMMES[name].about)


def training_summary(desk: MenuState) -> list[str]:
    """Empty for a match."""
    level = desk.shown("level") + (", adapting" if desk.shown("adapt") else "")
    if name := desk.programme:
        return [f"{_title(name)} programme", level]
    if drill := desk.drill:
        return [drill.title, level, f"{desk.shown('reps')} reps", _LEGS[desk.shown("legs")].lower()]
    return []


def _title(programme: str) -> str:
    return PROGRAMMES[programme].title


def _legs(desk: MenuState) -> Item:
    legs = desk.shown("legs")
    item = one_of("Legs", list(LegsName), legs, partial(desk.choose, "legs"), _LEGS.__getitem__)
    return item.explained(_ABOUT_LEGS[legs])


def _adapt(desk: MenuState) -> Item:
    item = one_of("Adapt", (False, True), desk.shown("adapt"), partial(desk.choose, "adapt"), on_or_off)
    return item.explained(_ABOUT_ADAPT)
