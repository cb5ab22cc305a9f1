"""Choosing who rides and what is played."""

from functools import partial
from pathlib import PurePath

from profiles.names import CueName, FormatName, LevelName, PositionName, StyleName
from profiles.programmes import PROGRAMMES
from profiles.riders import name_key
from profiles.settings import GUEST, NO_WORKOUT
from trainer.bus.messages import SessionChoices
from trainer.headset.menu.comfort_page import comfort_items
from trainer.headset.menu.games_page import games_page, last_game_items
from trainer.headset.menu.page import BACK, Item, MenuPage, choice, one_of, scale, spoken
from trainer.headset.menu.state import MenuState, programme_in
from trainer.headset.menu.training_pages import drill_page, programme_page, training_summary
from trainer.modes.registry import find_mode

MINUTES = (2, 5, 10, 15, 20, 30, 45, 60, 90)
DRILL, PROGRAMME = "drill", "programme"


def suits_headset(mode: str) -> bool:
    """A mode in which the AI has the body is played from the page."""
    return find_mode(mode).is_coached


def start_page(desk: MenuState) -> MenuPage:
    pausing = f"To pause, press the {desk.comfort.layout.viewing_hand} stick in and pull it back."
    items = [
        Item(
            "Start",
            press=partial(desk.give, "start"),
            about=" ".join(filter(None, (_summary(desk), pausing))),
        ),
        _rider(desk),
        _mode(desk),
        _set_up(desk),
        *last_game_items(desk),
        Item("Saved games", opens=games_page),
        *comfort_items(desk),
    ]
    return MenuPage("Football trainer", items, _summary(desk))


def match_page(desk: MenuState) -> MenuPage:
    minutes = scale("Minutes", MINUTES, desk.shown("minutes"), partial(desk.choose, "minutes"), "{:g}")
    items = [
        choice(desk, "format", FormatName),
        choice(desk, "level", LevelName),
        choice(desk, "opponent", StyleName),
        choice(desk, "position", PositionName),
        minutes,
        choice(desk, "workout", [NO_WORKOUT, *desk.facts.offer.workouts], _workout_name),
        choice(desk, "cues", CueName),
        BACK,
    ]
    return MenuPage("The match", items, "The workout sets the length." if _has_workout(desk) else None)


def _mode(desk: MenuState) -> Item:
    """All the drills share one place in the round, as do the programmes."""
    drills = [card.name for card in desk.facts.offer.drills]
    modes = [mode for mode in desk.facts.offer.modes if mode not in drills and suits_headset(mode)]

    def choose(kind: str) -> None:
        if kind == DRILL:
            desk.choose_drill(desk.last_drill or drills[0])
        elif kind == PROGRAMME:
            desk.choose_mode(modes[0])
            desk.choose("programme", programme_in(SessionChoices(), desk.station) or next(iter(PROGRAMMES)))
        else:
            desk.choose_mode(kind)

    current = PROGRAMME if desk.programme else DRILL if desk.drill else desk.shown("mode")
    return one_of("Mode", [*modes, *([DRILL] if drills else []), PROGRAMME], current, choose, spoken)


def _set_up(desk: MenuState) -> Item:
    if desk.programme:
        return Item("Choose the programme", opens=programme_page)
    if desk.drill:
        return Item("Choose the drill", opens=drill_page)
    return Item("Set up the match", opens=match_page)


def _rider(desk: MenuState) -> Item:
    """The station's own rider is offered even before their first session has stored them."""
    names = {name_key(name): name for name in (GUEST, desk.station.rider, *desk.facts.offer.riders)}
    shown = desk.shown("rider")
    current = names.get(name_key(shown), shown)
    return one_of("Rider", list(names.values()), current, partial(desk.choose, "rider"))


def _has_workout(desk: MenuState) -> bool:
    return str(desk.shown("workout")).lower() != NO_WORKOUT


def _workout_name(workout: str) -> str:
    return PurePath(workout).name


def _summary(desk: MenuState) -> str:
    length = _workout_name(desk.shown("workout")) if _has_workout(desk) else f"{desk.shown('minutes'):g} min"
    cap = [f"capped at {desk.choices.load_cap:g} W"] if desk.choices.load_cap else []
    match = [desk.shown("format"), desk.shown("level"), desk.shown("position"), length]
    return ", ".join([*(training_summary(desk) or match), *cap]) + "."
