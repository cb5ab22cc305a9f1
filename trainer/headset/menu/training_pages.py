"""Choosing a drill or a programme."""

from functools import partial

from profiles.names import LegsName, LevelName
from profiles.programmes import PROGRAMMES
from profiles.scenario import SCENARIO
from trainer.headset.menu.page import BACK, Item, MenuPage, choice, one_of, scale, switch
from trainer.headset.menu.state import MenuState
from trainer.modes.football.scenario.starting_point import STARTING_TITLE

REPS = (4, 6, 8, 10, 12, 16, 20, 30)
_LEGS = {LegsName.STICK: "Sprint tank", LegsName.PEDALS: "Pedals"}
_ABOUT_LEGS = {
    LegsName.STICK: "The stick moves you and the trigger sprints. Pedalling refills the tank.",
    LegsName.PEDALS: "As in Outrider: your power is your pace, and the AI steers unless you do.",
}
_ABOUT_ADAPT = "When on, the opponents get better or worse so that you win about 7 reps in 10."


def drill_page(menu_state: MenuState) -> MenuPage:
    titles = {card.name: card.title for card in menu_state.facts.offer.drills}
    if (drill := menu_state.drill) is None:  # something else has just been chosen on the rider's screen
        return MenuPage("The drill", [BACK])
    items = [
        one_of("Drill", list(titles), drill.name, menu_state.choose_drill, titles.__getitem__),
        choice(menu_state, "level", LevelName),
        _legs(menu_state),
        scale("Reps", REPS, menu_state.shown("reps"), partial(menu_state.choose, "reps"), "{:g}"),
        _adapt(menu_state),
        Item("Start", press=partial(menu_state.send, "start")),
        BACK,
    ]
    return MenuPage("The drill", items, drill.brief)


def scenario_page(menu_state: MenuState) -> MenuPage:
    items = [
        choice(menu_state, "level", LevelName),
        _legs(menu_state),
        Item("Start", press=partial(menu_state.send, "start")),
        BACK,
    ]
    return MenuPage(
        "The scenario", items, f"{_scenario_title(menu_state)}. Make or open another on the page."
    )


def programme_page(menu_state: MenuState) -> MenuPage:
    if (name := menu_state.programme) is None:
        return MenuPage("The programme", [BACK])
    items = [
        one_of("Programme", list(PROGRAMMES), name, partial(menu_state.choose, "programme"), _title),
        choice(menu_state, "level", LevelName),
        _legs(menu_state),
        _adapt(menu_state),
        Item("Start", press=partial(menu_state.send, "start")),
        BACK,
    ]
    return MenuPage("The programme", items, PROGRAMMES[name].about)


def training_summary(menu_state: MenuState) -> list[str]:
    """Empty for a match."""
    level = menu_state.shown("level") + (", adapting" if menu_state.shown("adapt") else "")
    if name := menu_state.programme:
        return [f"{_title(name)} programme", level]
    if menu_state.shown("mode") == SCENARIO:
        return [
            _scenario_title(menu_state),
            menu_state.shown("level"),
            _LEGS[menu_state.shown("legs")].lower(),
        ]
    if drill := menu_state.drill:
        return [
            drill.title,
            level,
            f"{menu_state.shown('reps')} reps",
            _LEGS[menu_state.shown("legs")].lower(),
        ]
    return []


def _scenario_title(menu_state: MenuState) -> str:
    scenario = menu_state.shown("scenario")
    return str(scenario.title) if scenario else STARTING_TITLE


def _title(programme: str) -> str:
    return PROGRAMMES[programme].title


def _legs(menu_state: MenuState) -> Item:
    legs = menu_state.shown("legs")
    item = one_of("Legs", list(LegsName), legs, partial(menu_state.choose, "legs"), _LEGS.__getitem__)
    return item.explained(_ABOUT_LEGS[legs])


def _adapt(menu_state: MenuState) -> Item:
    return switch(menu_state, "adapt").explained(_ABOUT_ADAPT)
