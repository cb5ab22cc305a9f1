"""The rider's own programmes: today's ride, the next league match, and a planned workout."""

from profiles.names import CueName, PositionName
from profiles.programmes import LEAGUE_MATCH, PLANNED_WORKOUT, TODAY
from trainer.headset.menu.page import BACK, MenuPage, choice, switch
from trainer.headset.menu.state import MenuState

LABELS = {TODAY: "Today's ride", LEAGUE_MATCH: "League match", PLANNED_WORKOUT: "Planned workout"}


def offered(menu_state: MenuState) -> list[str]:
    if (today := menu_state.facts.today) is None:
        return []
    offers = {TODAY: today.programme == TODAY, LEAGUE_MATCH: today.fixture, PLANNED_WORKOUT: today.workout}
    return [name for name, is_offered in offers.items() if is_offered]


def today_title(menu_state: MenuState) -> str | None:
    today, name = menu_state.facts.today, menu_state.own_programme
    if today and name:
        return f"Today: {today.minutes} minutes" if name == today.programme else LABELS[name]
    return today.title if today and why_no_ride(menu_state) else None


def why_no_ride(menu_state: MenuState) -> str | None:
    """On a day of a plan that has none, or none left."""
    today = menu_state.facts.today
    return today.why if today and not today.programme else None


def today_summary(menu_state: MenuState) -> str | None:
    today, name = menu_state.facts.today, menu_state.own_programme
    if today is None or name is None:
        return None
    if name == today.programme:
        return f"{today.title}. {today.why}"
    return today.fixture if name == LEAGUE_MATCH else today.workout


def player_page(menu_state: MenuState) -> MenuPage:
    items = [
        choice(menu_state, "position", PositionName),
        choice(menu_state, "cues", CueName),
        switch(menu_state, "questions"),
        BACK,
    ]
    return MenuPage("Your player", items, menu_state.facts.today.fixture if menu_state.facts.today else None)
