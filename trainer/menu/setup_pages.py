"""Choosing who rides and what is played."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import PurePath

from profiles.names import CueName, FormatName, LevelName, PositionName, StyleName
from profiles.riders import name_key
from profiles.settings import GUEST, NO_WORKOUT
from trainer.menu.comfort_page import comfort_items
from trainer.menu.desk import Desk
from trainer.menu.games_page import games_page, last_game_items
from trainer.menu.page import BACK, Item, Sheet, one_of, scale, spoken
from trainer.modes import find_mode

MINUTES = (2, 5, 10, 15, 20, 30, 45, 60, 90)


def suits_headset(mode: str) -> bool:
    """A mode with commands of its own is played from the page."""
    return not find_mode(mode).actions


def start_page(desk: Desk) -> Sheet:
    items = [
        Item("Start", press=partial(desk.give, "start")),
        _rider(desk),
        _choice(desk, "mode", filter(suits_headset, desk.facts.offer.modes)),
        Item("Set up the match", opens=match_page),
        *last_game_items(desk),
        Item("Saved games", opens=games_page),
        *comfort_items(desk),
    ]
    return Sheet("Football trainer", items, _summary(desk))


def match_page(desk: Desk) -> Sheet:
    minutes = scale("Minutes", MINUTES, desk.shown("minutes"), partial(desk.choose, "minutes"), "{:g}")
    items = [
        _choice(desk, "format", FormatName),
        _choice(desk, "level", LevelName),
        _choice(desk, "opponent", StyleName),
        _choice(desk, "position", PositionName),
        minutes,
        _choice(desk, "workout", [NO_WORKOUT, *desk.facts.offer.workouts], _workout_name),
        _choice(desk, "cues", CueName),
        BACK,
    ]
    return Sheet("The match", items, "The workout sets the length." if _has_workout(desk) else None)


def _rider(desk: Desk) -> Item:
    """The station's own rider is offered even before their first session has stored them."""
    names = {name_key(name): name for name in (GUEST, desk.station.rider, *desk.facts.offer.riders)}
    shown = desk.shown("rider")
    current = names.get(name_key(shown), shown)
    return one_of("Rider", list(names.values()), current, partial(desk.choose, "rider"))


def _choice(desk: Desk, setting: str, options: Iterable[str], word: Callable[[str], str] = spoken) -> Item:
    return one_of(spoken(setting), list(options), desk.shown(setting), partial(desk.choose, setting), word)


def _has_workout(desk: Desk) -> bool:
    return str(desk.shown("workout")).lower() != NO_WORKOUT


def _workout_name(workout: str) -> str:
    return PurePath(workout).name


def _summary(desk: Desk) -> str:
    length = _workout_name(desk.shown("workout")) if _has_workout(desk) else f"{desk.shown('minutes'):g} min"
    cap = [f"capped at {desk.choices.load_cap:g} W"] if desk.choices.load_cap else []
    return ", ".join([desk.shown("format"), desk.shown("level"), desk.shown("position"), length, *cap]) + "."
