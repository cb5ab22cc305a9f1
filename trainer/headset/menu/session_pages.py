"""A session that is paused, and one that has finished."""

from functools import partial

from profiles.programmes import ONCE_A_DAY
from trainer.bus.messages import DrillCard, Report
from trainer.headset.menu.comfort_page import comfort_items
from trainer.headset.menu.games_page import last_game_items
from trainer.headset.menu.page import Item, MenuPage, spoken
from trainer.headset.menu.setup_pages import start_page
from trainer.headset.menu.state import MenuState
from trainer.headset.menu.today_page import LABELS


def pause_page(menu_state: MenuState) -> MenuPage:
    following = _next_part(menu_state)
    items = [
        Item("Resume", press=partial(menu_state.send, "resume")),
        *comfort_items(menu_state),
        *([Item(f"Skip to {following}", press=partial(menu_state.send, "skip"))] if following else []),
        Item("Stop the programme" if following else "Stop", press=partial(menu_state.send, "stop")),
    ]
    drill = menu_state.facts.drill
    text = drill.brief if drill else None
    return MenuPage(_titled("Paused", menu_state), items, text, reading=menu_state.facts.reading)


def ratings_page(menu_state: MenuState) -> MenuPage:
    facts = menu_state.facts
    assert facts.outcome is not None
    habits, reading, report = facts.outcome
    if following := _next_part(menu_state):
        items = [
            Item(f"Go on to {following}", press=partial(menu_state.send, "skip")),
            *_moments(menu_state, report),
            *last_game_items(menu_state),
            Item("Stop the programme", press=partial(menu_state.send, "stop")),
        ]
    else:
        items = [
            Item(
                _again(menu_state),
                press=partial(menu_state.send, "start"),
            ),
            *_moments(menu_state, report),
            *([_practise(menu_state, report.drill)] if report.drill and not facts.drill else []),
            *last_game_items(menu_state),
            Item("Menu", opens=start_page),
        ]
    if facts.drill:  # too few receptions, as a rule, for a table of habits
        return MenuPage(_standing(menu_state), items, facts.closing, reading=facts.reading)
    if facts.reading and all(habit.score is None for habit in habits):  # as in the test
        habits = []
    focus = f"Work on: {spoken(report.focus.replace('_', ' '))}. " if report.focus else ""
    return MenuPage(
        _titled("Final score" if facts.scoreboard else "Finished", menu_state),
        items,
        focus + report.tip,
        habits,
        reading if habits else facts.reading,
        report.reading_tip or None,
    )


def _again(menu_state: MenuState) -> str:
    if name := menu_state.own_programme:
        return f"Start: {LABELS[name].lower()}"
    if (played := menu_state.facts.programme) and played.name in ONCE_A_DAY:
        return "Play a match"
    return "Play the programme again" if menu_state.programme else "Play again"


def _moments(menu_state: MenuState, report: Report) -> list[Item]:
    if not (report.moments and report.pitch):
        return []
    label = "Replay your worst moment" + ("s" if len(report.moments) > 1 else "")
    return [Item(label, press=menu_state.replay_moments)]


def _practise(menu_state: MenuState, drill: DrillCard) -> Item:
    def start() -> None:
        menu_state.choose_drill(drill.name)
        menu_state.send("start")

    return Item(f"Practise it: {drill.title}", press=start, about=drill.brief)


def _next_part(menu_state: MenuState) -> str | None:
    programme = menu_state.facts.programme
    return next(iter(programme.parts[programme.part :]), None) if programme else None


def _titled(title: str, menu_state: MenuState) -> str:
    return ": ".join(filter(None, (title, _standing(menu_state))))


def _standing(menu_state: MenuState) -> str:
    if drill := menu_state.facts.drill:
        return f"{drill.title}, {drill.won} of {len(drill.results)} won"
    return menu_state.facts.scoreboard.line if menu_state.facts.scoreboard else ""
