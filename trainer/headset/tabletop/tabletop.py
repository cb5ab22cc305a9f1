"""Lists, opens and closes saved games. The disk is another thread's work, and the tick only looks in."""

import math
from collections.abc import Callable
from concurrent.futures import Executor

from devices.headset.interface import Hand, HeadsetState
from trainer.background import Job
from trainer.errors import UserError
from trainer.headset.scene import Table
from trainer.headset.tabletop.note_editor import NoteEditor
from trainer.headset.tabletop.timeline import Marker, events_of
from trainer.headset.tabletop.to_scene import table_of
from trainer.headset.tabletop.viewer import GameViewer
from trainer.review.library.library import Entry, Library
from trainer.review.library.visibility import Requester, VisibleGames
from trainer.review.saved_game import SavedGame

LIST_EVERY_S = 2
LEFT_ALONE_S = 120  # with the headset off; the next rider should find the menu, and pedals that start a match
OPENING = "Opening the game."


class Tabletop:
    def __init__(self, library: Library, requester: Callable[[], Requester], background: Executor) -> None:
        self._library, self._requester, self._background = library, requester, background
        self._visible = VisibleGames(library, Requester(turn=""))  # until the first tick
        self.games: list[Entry] | None = None  # until they are first read
        self.viewer: GameViewer | None = None
        self._listing = Job[list[Entry]](background)
        self._opening = Job[tuple[str, Hand, SavedGame, list[Marker]]](background)
        # The open game's, and any with marks to write.
        self._note_editors: dict[tuple[Requester, str], NoteEditor] = {}
        self._refusal: str | None = None
        self._listed_s = self._worn_s = -math.inf

    @property
    def is_open(self) -> bool:
        return self.viewer is not None or self._opening.is_pending

    @property
    def news(self) -> str | None:
        """For the menu."""
        errors = (
            note_editor.error
            for (requester, _), note_editor in self._note_editors.items()
            if requester == self._visible.requester
        )
        return OPENING if self._opening.is_pending else next(filter(None, errors), None)

    def take_refusal(self) -> str | None:
        refusal, self._refusal = self._refusal, None
        return refusal

    def refresh_games(self, now_s: float) -> None:
        self._check_requester()
        if not self._listing.is_pending and now_s - self._listed_s >= LIST_EVERY_S:
            self._listing.start(self._visible.list)
            self._listed_s = now_s

    def open(self, game_id: str, state: HeadsetState) -> None:
        """For the hand that has just pressed."""
        hand = Hand.LEFT if state.left.primary or state.left.trigger > state.right.trigger else Hand.RIGHT
        if not self._opening.is_pending:
            self._opening.start(self._read, self._visible, game_id, hand)

    def leave(self) -> None:
        """Marks that are not yet written go on being tried."""
        self.viewer = None
        self._opening.forget()

    def close(self) -> None:
        self.leave()
        for note_editor in self._note_editors.values():
            note_editor.close()

    def update(self, state: HeadsetState | None, now_s: float) -> Hand | None:
        """Once a tick, open or not. Gives the hand that should feel a click."""
        self._check_requester()
        try:
            self._take_what_is_read(now_s)
        except (UserError, OSError) as refusal:
            self._refusal = str(refusal)
        viewer = self.viewer
        felt = viewer.pointer.hand if viewer and viewer.update(state, now_s) else None
        self._worn_s = now_s if state else self._worn_s
        if viewer and (viewer.is_over or now_s - self._worn_s > LEFT_ALONE_S):
            self.leave()
        self._save_notes(now_s)
        return felt

    def table(self) -> Table | None:
        self._check_requester()
        return table_of(self.viewer) if self.viewer else None

    def _check_requester(self) -> None:
        """Nothing that was open or listed for one person is left for the next."""
        if (requester := self._requester()) != self._visible.requester:
            self.leave()
            self._visible = VisibleGames(self._library, requester)
            self.games, self._listed_s = None, -math.inf
            self._listing.forget()

    def _read(
        self, visible: VisibleGames, game_id: str, hand: Hand
    ) -> tuple[str, Hand, SavedGame, list[Marker]]:
        game = self._library.open(visible.to_read(game_id))
        return game_id, hand, game, events_of(game)

    def _take_what_is_read(self, now_s: float) -> None:
        if self._listing.is_done:
            self.games = []  # if it failed
            self.games = self._listing.take()
        if opened := self._opening.take():
            game_id, hand, game, events = opened
            note_editor = self._note_editors.setdefault(
                (self._visible.requester, game_id), NoteEditor(self._visible, self._background, game_id)
            )
            self.viewer, self._worn_s = GameViewer(game, events, note_editor, hand), now_s

    def _save_notes(self, now_s: float) -> None:
        for (requester, game_id), note_editor in list(self._note_editors.items()):
            was_written = note_editor.is_written
            note_editor.update(now_s)
            if note_editor.is_written and not (self.viewer and self.viewer.note_editor is note_editor):
                del self._note_editors[requester, game_id]
                if not was_written and requester == self._visible.requester:
                    self._refusal = note_editor.error
