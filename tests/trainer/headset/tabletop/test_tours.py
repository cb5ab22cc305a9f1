"""The table shows one player's tour at a time, as the page does."""

from dataclasses import replace

import pytest

from tests.rigs.game_files import note
from tests.rigs.tabletop import TableDriver, short_game
from trainer.headset.tabletop.note_editor import LOOK_EVERY_S
from trainer.review.notes import Circle, Note, NoteSpot, SimRun, Stop

pytestmark = pytest.mark.engine

OTHER = 14


def stop(name, player, tick=0):
    return note(name, tick, player, text=name, source="tour", stop=Stop(player=player, kind="moment"))


def table_with(folder, *notes):
    at = TableDriver(folder, replace(short_game(), notes=notes))
    at.hold(0.1)
    return at


def shown(at):
    return at.table.board.notes, len(at.table.marks), at.table.before.you


def test_one_tour_shows_at_a_time_with_its_player_as_you_and_tours_can_be_hidden(tmp_path):
    you = short_game().about.cast.you
    at = table_with(
        tmp_path, stop("his", OTHER), stop("yours", you), note(text="own"), stop("later", OTHER, 24)
    )
    assert shown(at) == (("yours", "own"), 2, you)
    at.press("Tour")
    assert shown(at) == (("his", "own"), 2, OTHER)
    assert at.table.board.title == f"Tour: you are away {short_game().about.cast.players[OTHER].number}"
    at.press("Tour")
    at.draw((-48, 30))
    assert shown(at) == (("own",), 2, you)
    at.press("▶▶")
    assert at.table.tick > 24


def test_a_tour_removed_on_a_phone_leaves_the_table(tmp_path):
    at = table_with(tmp_path, stop("his", OTHER))
    assert shown(at) == (("his",), 1, OTHER)
    at.library.change_notes(at.id, lambda notes: [note for note in notes if note.id != "his"])
    at.hold(LOOK_EVERY_S + 0.1)
    at.press("Tour")
    assert shown(at) == ((), 0, short_game().about.cast.you)


def test_a_mark_on_a_sim_player_is_captioned(tmp_path):
    ring = Circle(at=NoteSpot(x_m=9, y_m=9, player=0, sim=SimRun(tick=0, seed=1)))
    at = table_with(tmp_path, Note(id="a", tick=0, text="Higher", marks=(ring,)))
    assert at.table.board.notes == ("Where the sim had home 1 (keeper). Higher",)
