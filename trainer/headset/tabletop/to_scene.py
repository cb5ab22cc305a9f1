"""The open game, as the renderer is told of it."""

from functools import lru_cache

from devices.headset.poses import Matrix
from trainer.headset.scene import Board, Button, Pip, Table
from trainer.headset.tabletop import board
from trainer.headset.tabletop.playhead import Playhead
from trainer.headset.tabletop.surfaces import BOARD, TOP, TOP_REACH
from trainer.headset.tabletop.timeline import Marker, Timeline
from trainer.headset.tabletop.viewer import GameViewer
from trainer.headset.tabletop.viewport import Viewport
from trainer.review.frames import Lineup
from trainer.review.notes import Arrow, Circle, Note
from trainer.review.snapping import snapped
from trainer.review.wording import listed, moment, shirt, who

MOST_MARKS = 60
MOST_CAPTIONS = 3
PIP_PLACES = 100  # along the timeline; any closer would run together

_HINT = "A/X: play or pause.  Stick: scrub, and speed.  B/Y: back."
_HINTS = {
    "pitch": "Tap: circle.  Drag: arrow.  Grip and stick: turn, zoom.",
    "stroke": "Let go to keep it.  B/Y: drop it.",
    "previous": "To the note or event before this.",
    "next": "To the next note or event.",
    "tour": "The next player's guided tour, or none.",
    "undo": "Take back your last mark.",
    board.TIMELINE: "Hold the trigger and drag.  Yellow: notes.  Green: goals.",
}


def table_of(viewer: GameViewer) -> Table:
    playhead, viewport, cursor = viewer.playhead, viewer.viewport, viewer.cursor
    showing = viewer.timeline.showing(playhead.tick)  # first, as a new tour changes who "you" are
    return bare_table(playhead, viewport, _board(viewer, showing)).model_copy(
        update={
            "marks": _marks(showing),
            "stroke": viewer.stroke.mark if viewer.stroke else None,
            "cursor": snapped(playhead.nearest(), *cursor) if cursor else None,
            "beam": viewer.aim.beam,
        }
    )


def bare_table(playhead: Playhead, viewport: Viewport, behind: Board) -> Table:
    """With nothing drawn on it or pointed at."""
    before, after = playhead.either_side()
    return Table(
        tick=playhead.tick,
        before=before,
        after=after,
        top_to_rider=_numbers(TOP.to_rider()),
        reach=TOP_REACH,
        pitch_to_top=_numbers(viewport.pitch_to_top()),
        figure_size=viewport.figure_size,
        board_to_rider=_numbers(BOARD.to_rider()),
        board=behind,
        played=playhead.share_at(playhead.tick),
        clock=f"{moment(round(playhead.tick))} / {moment(round(playhead.last_tick))}",
    )


def _board(viewer: GameViewer, showing: list[Marker]) -> Board:
    playhead, aim = viewer.playhead, viewer.aim
    score = playhead.either_side()[0].score
    labels = {
        "previous": "◀◀",
        "play": "Pause" if playhead.is_playing else "Play",
        "next": "▶▶",
        "speed": {0.25: "¼", 0.5: "½"}.get(playhead.speed, f"{playhead.speed:g}") + "\N{MULTIPLICATION SIGN}",
    }
    usable = {"undo": viewer.note_editor.can_undo, "tour": bool(viewer.tours)}
    buttons = tuple(
        Button(
            label=labels.get(name, name.capitalize()),
            box=box,
            is_pointed_at=name == aim.control,
            is_usable=usable.get(name, True),
        )
        for name, box in board.BUTTONS.items()
    )
    written = [text for each in showing if each.note and (text := _caption(viewer.cast, each.note))]
    return Board(
        title=viewer.name if viewer.tour is None else f"Tour: you are {shirt(viewer.cast, viewer.tour)}",
        score=score,
        buttons=buttons,
        timeline=board.TIMELINE_BOX,
        pips=_pips(viewer.timeline, playhead),
        notes=tuple(written[-MOST_CAPTIONS:]),
        event=next((each.text for each in reversed(showing) if not each.note), None),
        error=viewer.note_editor.error,
        hint=_HINTS.get("stroke" if viewer.stroke else "pitch" if aim.on_top else aim.control or "", _HINT),
    )


def _caption(cast: Lineup, note: Note) -> str:
    """The table has no sim, so a mark on one of its players would seem to be on empty grass."""
    players = sorted({spot.player for spot in note.spots if spot.sim and spot.player is not None})
    names = listed([who(cast, player) for player in players])
    return f"{names and f'Where the sim had {names}.'} {note.text}".strip()


def _marks(showing: list[Marker]) -> tuple[Arrow | Circle, ...]:
    return tuple(mark for each in showing if each.note for mark in each.note.marks)[-MOST_MARKS:]


@lru_cache(1)
def _pips(timeline: Timeline, playhead: Playhead) -> tuple[Pip, ...]:
    places = {(each.kind, round(playhead.share_at(each.tick) * PIP_PLACES)) for each in timeline.all}
    return tuple((kind, place / PIP_PLACES) for kind, place in sorted(places))


def _numbers(matrix: Matrix) -> tuple[float, ...]:
    return tuple(matrix.ravel().tolist())
