"""A drill as someone in the headset, or at the terminal, meets it."""

import io

import pytest
from rich.console import Console

from tests.rigs.menu import PRESS, REST, MenuDriver
from tests.rigs.scenarios import scenario
from tests.rigs.station import HeldHeadset, StationRig
from trainer.app.terminal.event_log import EventLog
from trainer.app.terminal.panel import draw_panel
from trainer.app.terminal.state import TerminalState
from trainer.coach import report
from trainer.coach.recommended_drill import PRACTICE, STAPLES
from trainer.headset.menu.menu import WHISTLE_S
from trainer.modes.haptics import REP_VERDICTS
from trainer.modes.registry import DRILLS

pytestmark = pytest.mark.engine


def signed_in(**settings):
    headset = HeldHeadset()
    return MenuDriver(StationRig(headset=headset, **settings), headset)


def at_the_terminal(rig):
    """The log's lines and the panel, after all that the station has published."""
    board, lines, sent = TerminalState(), [], {topic: iter(each) for topic, each in rig.sent.items()}
    event_log = EventLog(board, lines.append, lines.append)
    for topic in rig.order:
        event_log.on_message(next(sent[topic]))
    Console(file=(panel := io.StringIO()), width=100).print(draw_panel(board, 100, 40))
    return "\n".join(lines), panel.getvalue()


def test_the_menu_chooses_a_drill_without_a_longer_start_page():
    menu = signed_in()
    rows = len(menu.panel.rows)
    menu.set("Mode", "Drill")
    assert len(menu.panel.rows) == rows
    menu.press("Choose the drill")
    menu.set("Drill", "Last Man")
    assert menu.panel.text == DRILLS["last-man"].card().brief
    menu.set("Reps", "6")
    menu.set("Adapt", "On")
    menu.press("Start")
    chosen = menu.rig.newest("session").settings
    assert (chosen.mode, chosen.reps, chosen.adapt, chosen.legs) == ("last-man", 6, True, "stick")


def test_the_menu_sets_a_scenario_up_and_its_words_stay_text_at_the_terminal():
    menu = signed_in(mode="scenario", scenario=scenario(title="[/b] turn", brief="[red]Look"))
    menu.press("Set up the scenario")
    assert menu.panel.text.startswith("[/b] turn. ")
    menu.set("Level", "Pro")
    menu.press("Start")
    assert (menu.scene.hud.drill.title, menu.rig.newest("session").settings.level) == ("[/b] turn", "pro")
    log, panel = at_the_terminal(menu.rig)
    assert ("[/b] turn" in log, "[red]Look" in panel, "Rep 1, 0 won" in panel) == (True, True, True)


def test_a_rep_from_its_brief_to_the_closing_page():
    menu = signed_in(mode="last-man", reps=1, rider="guest")
    rig = menu.rig
    menu.press("Start")
    assert (menu.scene.hud.drill.stage, menu.scene.hud.drill.starts_in_s) == ("waiting", 8)
    rig.play_until(lambda: rig.newest("session").drill.verdict, 30)
    verdict = menu.scene.hud.drill.verdict
    rig.play(2)
    last = REP_VERDICTS[verdict.success].pulses[-1]
    assert (menu.headset.buzzes[-1].amplitude, menu.headset.buzzes[-1].seconds) == last[1:]
    log, panel = at_the_terminal(rig)
    assert log.count(verdict.reason) == 1
    assert verdict.reason in panel
    assert "Home" not in log + panel
    menu.tap(PRESS)
    assert menu.scene.hud.drill.stage == "replay"
    menu.tap(PRESS)
    rig.play_until(lambda: rig.station.phase == "finished", 10)
    assert menu.panel.title == f"Last Man, {int(verdict.success)} of 1 won"
    assert f"(1 of 1): {verdict.reason}" in menu.panel.text
    assert f"(1 of 1): {verdict.reason}" in at_the_terminal(rig)[0]


def test_the_coach_names_only_drills_that_exist_by_their_titles():
    assert all(DRILLS[card.name].card().title == card.title for card in PRACTICE.values())
    assert set(STAPLES) <= set(DRILLS)


def test_one_press_starts_the_drill_that_the_coach_recommends(monkeypatch):
    monkeypatch.setattr(report, "choose_focus", lambda *_: ("release", "Play it early."))
    menu = signed_in(minutes=0.01)
    menu.press("Start")
    menu.rig.play_until(lambda: menu.rig.station.phase == "finished", 10)
    assert f"--mode find-the-man). {PRACTICE['release'].brief}" in at_the_terminal(menu.rig)[0]
    menu.hold(REST, WHISTLE_S + 0.1)
    menu.go_to("Practise it: Find the Man")
    assert menu.panel.text == PRACTICE["release"].brief
    menu.tap(PRESS)
    assert menu.rig.newest("session").drill.name == "find-the-man"
