"""Marks on their way to the file, and the menu's way to a game."""

import pytest

from sim.codes import DT
from tests.rigs.menu import PAUSE, RIGHT, STOP, MenuDriver
from tests.rigs.station import HeldHeadset, StationRig
from tests.rigs.tabletop import TableDriver, short_game
from trainer.headset.menu.games_page import GAMES_A_PAGE, NONE_YET
from trainer.headset.menu.menu import WHISTLE_S
from trainer.headset.tabletop.note_editor import DELETED, LOOK_EVERY_S, RETRY_S
from trainer.review.library import editing
from trainer.review.library.library import Library
from trainer.review.notes import MAX_MARKS, Note

pytestmark = pytest.mark.engine

ARROW = ((-48, 30), (-40, 31))


@pytest.fixture
def at(tmp_path):
    return TableDriver(tmp_path)


@pytest.fixture
def full_disk(at, monkeypatch):
    def refuse(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(editing, "write_atomically", refuse)
    return monkeypatch


def signed_in(folder):
    headset = HeldHeadset()
    return MenuDriver(StationRig(None, headset, data_dir=folder), headset)


def test_undo_takes_back_only_the_headsets_marks_and_keeps_a_line_typed_on_them(at):
    theirs = Note(id="phone", tick=0, text="Wide")
    at.draw(*ARROW)
    at.library.put_note(at.id, theirs)
    own = at.library.notes(at.id)[0].model_copy(update={"text": "Typed on the phone"})
    at.library.put_note(at.id, own)
    at.draw(ARROW[1])
    assert [(note.text, len(note.marks)) for note in at.library.notes(at.id)] == [(own.text, 2), ("Wide", 0)]
    at.press("Undo", "Undo", "Undo")
    assert at.library.notes(at.id) == (own.model_copy(update={"marks": ()}), theirs)


def test_a_line_typed_just_before_the_headset_takes_its_turn_to_write_is_kept(at, monkeypatch):
    at.draw(*ARROW)
    typed = at.library.notes(at.id)[0].model_copy(update={"text": "Typed on the phone"})

    def after_the_phone(folder):
        monkeypatch.undo()
        at.library.put_note(at.id, typed)
        return editing.locked(folder)

    monkeypatch.setattr("trainer.review.library.library.locked", after_the_phone)
    at.draw(ARROW[1])
    assert [(note.text, len(note.marks)) for note in at.library.notes(at.id)] == [(typed.text, 2)]


def test_a_full_note_is_followed_by_another_and_an_emptied_one_goes(at):
    for count in range(MAX_MARKS + 1):
        at.draw((count / 2 - 52, 32))  # by the corner, since a circle by a player is his
    assert [len(note.marks) for note in at.library.notes(at.id)] == [MAX_MARKS, 1]
    at.press("Undo")
    assert len(at.library.notes(at.id)) == 1


def test_a_mark_shows_while_the_disk_is_slow_and_is_written_when_the_station_stops(at):
    at.rig.disk.is_stuck = True
    at.draw(*ARROW)
    at.draw(ARROW[0])
    assert (len(at.table.marks), at.marks) == (2, [])
    at.rig.close()
    at.rig.disk.catch_up()
    assert tuple(at.marks) == at.table.marks


def test_a_failed_write_is_shown_on_the_table_and_in_the_menu_until_it_succeeds(at, full_disk):
    at.draw(*ARROW)
    assert "not saved yet" in at.table.board.error
    assert len(at.table.marks) == 1
    at.tap(secondary=True)
    assert "No space left" in at.menu.panel.text
    full_disk.undo()
    at.hold(RETRY_S + 0.1)
    assert len(at.marks) == 1
    assert "No space left" not in at.menu.panel.text


def test_undoing_a_mark_that_cannot_be_written_ends_the_error(at, full_disk):
    at.draw(*ARROW)
    at.press("Undo")
    at.hold(RETRY_S + 0.1)
    assert (at.table.board.error, at.table.marks) == (None, ())


def test_a_game_deleted_under_the_table_says_so_and_takes_no_marks(at):
    at.library.delete(at.id)
    at.hold(LOOK_EVERY_S + 0.1)
    at.draw(*ARROW)
    assert (at.table.board.error, at.table.marks) == (DELETED, ())


def test_a_game_that_cannot_be_opened_is_refused_in_the_menu(tmp_path):
    games = Library(tmp_path)
    game_id, menu = games.add(short_game()), signed_in(tmp_path)
    menu.press("Saved games")
    games.path(game_id).unlink()
    menu.press(short_game().about.name)
    assert "deleted" in menu.panel.text


def test_a_long_list_has_pages(tmp_path):
    games = Library(tmp_path)
    for _ in range(GAMES_A_PAGE + 1):
        games.add(short_game())
    menu = signed_in(tmp_path)
    menu.press("Saved games")
    assert len(menu.panel.rows) == GAMES_A_PAGE + 2
    menu.tap(RIGHT)
    assert (menu.value("Page"), len(menu.panel.rows)) == ("2 of 2", 3)
    menu.go_to(short_game().about.name)
    assert menu.panel.text.endswith("0:30 long, 0 - 0, no notes.")


def test_a_played_game_is_saved_only_when_asked_and_then_opens_on_the_table(tmp_path):
    menu, games = signed_in(tmp_path), Library(tmp_path)
    menu.press("Saved games")
    assert menu.panel.text == NONE_YET
    menu.press("Back", "Start")
    menu.rig.play(1)
    menu.tap(PAUSE, *STOP)
    menu.rig.play(WHISTLE_S)
    assert "Save this game" in [row.label for row in menu.panel.rows]
    assert games.list() == []
    games.folder.touch()  # a file, where the folder should be
    menu.press("Menu", "Save this game")
    assert "not saved" in menu.panel.text
    games.folder.unlink()
    menu.press("Save this game", "Saved. Watch it on the table")
    assert [entry.about.name for entry in games.list()] == [menu.scene.table.board.title]
    menu.rig.close()


def test_the_menu_never_offers_a_mode_that_needs_the_page(tmp_path):
    menu = signed_in(tmp_path)
    assert menu.rig.command("start", mode="situations").ok
    assert menu.rig.command("stop").ok
    menu.rig.play(WHISTLE_S + 2 * DT)
    menu.press("Menu")
    menu.go_to("Mode")
    shown = set()
    for _ in range(8):
        shown.add(menu.value("Mode"))
        menu.tap(RIGHT)
    assert shown == {"Match", "Outrider", "Test", "Drill", "Scenario", "Programme"}
    menu.rig.close()


def test_a_second_circle_on_a_player_takes_the_first_away_and_undo_brings_it_back(at):
    keeper = at.table.before.players[0]
    for circled in ([0], []):
        at.draw((keeper.x_m, keeper.y_m))
        assert [mark.at.player for mark in at.marks] == circled
    at.press("Undo")
    assert [mark.at.player for mark in at.marks] == [0]


def test_a_mark_on_a_note_that_a_phone_has_just_filled_goes_in_another(at):
    at.draw(*ARROW)
    (note,) = at.library.notes(at.id)
    at.rig.disk.is_stuck = True
    at.draw(ARROW[0])
    at.library.put_note(at.id, note.model_copy(update={"marks": note.marks * MAX_MARKS}))
    at.rig.close()
    at.rig.disk.catch_up()
    assert [len(note.marks) for note in at.library.notes(at.id)] == [MAX_MARKS, 1]
