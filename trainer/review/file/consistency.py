"""Whether a game's parts agree, so that whoever shows one can trust every index in it."""

import numpy as np

from sim.codes import NOBODY
from trainer.errors import UserError
from trainer.review.frames import FRAME_COLUMNS, PLAYER_COLUMNS, FrameTable, column
from trainer.review.notes import MAX_NOTES, Note
from trainer.review.saved_game import GameHeader, SavedGame

MAX_METRES = 1000
MAX_DEGREES = 1_000_000
MAX_GOALS = 999


def fault_in(game: SavedGame) -> str | None:
    about = game.about
    if about.cast != game.frame_table.cast:
        return "its film has other players than it says"
    if about.cast.you is not None and not _exist(about, about.cast.you):
        return f"you are player {about.cast.you}, who is not in the game"
    for event in game.story.events:
        if not _exist(about, event.player, event.other):
            return f"an event at tick {event.tick} names a player who is not in the game"
        if not 0 <= event.tick <= about.last_tick:
            return f"an event is at tick {event.tick}, outside the game"
    return fault_in_notes(game.notes, about) or _fault_in_frames(game.frame_table, about.last_tick)


def fault_in_notes(notes: tuple[Note, ...], about: GameHeader) -> str | None:
    if len(notes) > MAX_NOTES:
        return f"a game holds at most {MAX_NOTES} notes"
    if len({note.id for note in notes}) < len(notes):
        return "two notes have the same id"
    for note in notes:
        if not _exist(about, note.stop.player if note.stop else None, *note.marked_players):
            return f"note {note.id} points at a player who is not in the game"
        if note.tick > about.last_tick:
            return f"note {note.id} is at tick {note.tick}, after the game's last, {about.last_tick}"
    return None


def refuse_to_save(fault: str | None) -> None:
    if fault:
        raise UserError(f"This cannot be saved: {fault}.")


def _exist(about: GameHeader, *players: int | None) -> bool:
    return all(player is None or 0 <= player < len(about.cast.players) for player in players)


def _fault_in_frames(frame_table: FrameTable, last_tick: int) -> str | None:
    cast, rows = frame_table.cast, frame_table.rows
    if not len(rows) or rows.shape[1:] != (len(FRAME_COLUMNS) + len(cast.players) * len(PLAYER_COLUMNS),):
        return "its film has no frames of its players"
    whole = {
        "tick": (0, last_tick),
        "play": (0, len(cast.plays) - 1),
        "home": (0, MAX_GOALS),
        "away": (0, MAX_GOALS),
        "owner": (NOBODY, len(cast.players) - 1),
        "move": (0, len(cast.moves) - 1),
        "burst": (0, 100),
        "energy": (0, 100),
        "in_focus": (0, 1),
    }
    for name in FRAME_COLUMNS + PLAYER_COLUMNS:
        most = MAX_DEGREES if name.endswith("_deg") else MAX_METRES
        lowest, highest = whole.get(name, (0, 1) if name == "move_phase" else (-most, most))
        values = column(rows, name)
        is_right = (values >= lowest) & (values <= highest)
        if name in whole:
            is_right &= values == np.rint(values)
        if not is_right.all():
            row, frame = np.unravel_index(is_right.argmin(), is_right.shape)
            allowed = f"a {'whole ' if name in whole else ''}number from {lowest} to {highest}"
            return f"{name} in frame {frame} is {values[row, frame]:g}, not {allowed}"
    if (np.diff(column(rows, "tick")) < 0).any():
        return "its frames are out of order"
    return None
