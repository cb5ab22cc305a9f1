"""Choosing who rides and what is played."""

from functools import partial
from pathlib import PurePath

from profiles.formations import FORMATIONS
from profiles.names import CueName, FormatName, IntensityName, LevelName, PositionName, StyleName
from profiles.programmes import PROGRAMMES
from profiles.riders import name_key
from profiles.scenario import SCENARIO
from profiles.settings import GUEST, NO_WORKOUT
from trainer.bus.messages import SessionChoices
from trainer.headset.menu.comfort_page import comfort_items
from trainer.headset.menu.games_page import games_page, last_game_items
from trainer.headset.menu.page import BACK, Item, MenuPage, choice, one_of, scale, spoken, switch
from trainer.headset.menu.state import MenuState
from trainer.headset.menu.today_page import (
    LABELS,
    offered,
    player_page,
    today_summary,
    today_title,
    why_no_ride,
)
from trainer.headset.menu.training_pages import drill_page, programme_page, scenario_page, training_summary
from trainer.modes.choices import programme_in
from trainer.modes.football.exam.change import TEST
from trainer.modes.registry import find_mode

MINUTES = (2, 5, 10, 15, 20, 30, 45, 60, 90)
DRILL, PROGRAMME = "drill", "programme"
OUTRIDER = "outrider"
_ABOUT_TEST = "The reading test: questions on what you saw, at a light load and with no cues"
_ABOUT_QUESTIONS = (
    "Now and then the players vanish, and you say what you saw. With none, Picture is not measured."
)
_ABOUT_INTENSITY = "How hard the ride is, from recovery to intervals. The play decides when the efforts come."


def suits_headset(mode: str) -> bool:
    """A mode in which the AI has the body is played from the page."""
    return find_mode(mode).is_coached


def start_page(menu_state: MenuState) -> MenuPage:
    pausing = f"To pause, press the {menu_state.comfort.layout.viewing_hand} stick in and pull it back."
    items = [
        Item(
            "Start",
            press=partial(menu_state.send, "start"),
            about=" ".join(filter(None, (_summary(menu_state), pausing))),
        ),
        _rider(menu_state),
        _mode(menu_state),
        *_set_up(menu_state),
        *last_game_items(menu_state),
        Item("Saved games", opens=games_page),
        *comfort_items(menu_state),
    ]
    return MenuPage(today_title(menu_state) or "Football trainer", items, _summary(menu_state))


def match_page(menu_state: MenuState) -> MenuPage:
    minutes = scale(
        "Minutes", MINUTES, menu_state.shown("minutes"), partial(menu_state.choose, "minutes"), "{:g}"
    )
    intensity = choice(menu_state, "intensity", IntensityName).explained(_ABOUT_INTENSITY)
    formations = FORMATIONS[menu_state.shown("format")]
    items = [
        choice(menu_state, "format", FormatName),
        choice(menu_state, "formation", formations, str),
        choice(menu_state, "opponent_formation", formations, str)._replace(label="Their formation"),
        switch(menu_state, "offside"),
        choice(menu_state, "level", LevelName),
        choice(menu_state, "opponent", StyleName),
        choice(menu_state, "position", PositionName),
        minutes,
        *([intensity] if _has_intensity(menu_state) else []),
        choice(menu_state, "workout", [NO_WORKOUT, *menu_state.facts.offer.workouts], _workout_name),
        choice(menu_state, "cues", CueName),
        switch(menu_state, "questions").explained(_ABOUT_QUESTIONS),
        BACK,
    ]
    return MenuPage("The match", items, "The workout sets the length." if _has_workout(menu_state) else None)


def _mode(menu_state: MenuState) -> Item:
    """All the drills share one place in the round, as do the programmes."""
    drills = [card.name for card in menu_state.facts.offer.drills]
    modes = [mode for mode in menu_state.facts.offer.modes if mode not in drills and suits_headset(mode)]

    def choose(kind: str) -> None:
        if kind in LABELS:
            menu_state.choose_own_programme(kind)
        elif kind == DRILL:
            menu_state.choose_drill(menu_state.last_drill or drills[0])
        elif kind == PROGRAMME:
            menu_state.choose_mode(modes[0])
            usual = programme_in(SessionChoices(), menu_state.station)
            menu_state.choose("programme", usual if usual in PROGRAMMES else next(iter(PROGRAMMES)))
        else:
            menu_state.choose_mode(kind)

    current = PROGRAMME if menu_state.programme else DRILL if menu_state.drill else menu_state.shown("mode")
    kinds = [*offered(menu_state), *modes, *([DRILL] if drills else []), PROGRAMME]
    return one_of(
        "Mode", kinds, menu_state.own_programme or current, choose, lambda k: LABELS.get(k) or spoken(k)
    )


def _set_up(menu_state: MenuState) -> list[Item]:
    if menu_state.own_programme:
        return [Item("Set up your player", opens=player_page)]
    if menu_state.programme:
        return [Item("Choose the programme", opens=programme_page)]
    if _is_test(menu_state):  # it is the same for everyone
        return []
    if menu_state.shown("mode") == SCENARIO:
        return [Item("Set up the scenario", opens=scenario_page)]
    if menu_state.drill:
        return [Item("Choose the drill", opens=drill_page)]
    return [Item("Set up the match", opens=match_page)]


def _is_test(menu_state: MenuState) -> bool:
    return not menu_state.programme and menu_state.shown("mode") == TEST


def _has_intensity(menu_state: MenuState) -> bool:
    return menu_state.shown("mode") == OUTRIDER and not _has_workout(menu_state)


def _rider(menu_state: MenuState) -> Item:
    """The station's own rider is offered even before their first session has stored them."""
    names = {
        name_key(name): name for name in (GUEST, menu_state.station.rider, *menu_state.facts.offer.riders)
    }
    shown = menu_state.shown("rider")
    current = names.get(name_key(shown), shown)
    return one_of("Rider", list(names.values()), current, partial(menu_state.choose, "rider"))


def _has_workout(menu_state: MenuState) -> bool:
    return str(menu_state.shown("workout")).lower() != NO_WORKOUT


def _workout_name(workout: str) -> str:
    return PurePath(workout).name


def _summary(menu_state: MenuState) -> str:
    if own := today_summary(menu_state):
        return own
    length = (
        _workout_name(menu_state.shown("workout"))
        if _has_workout(menu_state)
        else f"{menu_state.shown('minutes'):g} min"
    )
    cap = [f"capped at {menu_state.choices.load_cap:g} W"] if menu_state.choices.load_cap else []
    match = [menu_state.shown("format"), menu_state.shown("level"), menu_state.shown("position"), length]
    if _has_intensity(menu_state):
        match.append(menu_state.shown("intensity"))
    played = [_ABOUT_TEST] if _is_test(menu_state) else training_summary(menu_state) or match
    return " ".join(filter(None, (why_no_ride(menu_state), ", ".join([*played, *cap]) + ".")))
