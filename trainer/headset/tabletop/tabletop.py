"""Lists, opens and closes saved games. The disk is another thread's work, and the tick only looks in."""

import math
from collections.abc import Callable
from concurrent.futures import Executor, Future

from devices.headset.interface import Hand, HeadsetState
from trainer.errors import UserError
from trainer.headset.scene import Table
from trainer.headset.tabletop.key_events import KeyEvent, events_of
from trainer.headset.tabletop.note_editor import NoteEditor
from trainer.headset.tabletop.to_scene import table_of
from trainer.headset.tabletop.viewer import GameViewer
from trainer.review.library.library import Entry, Library
from trainer.review.library.visibility import Requester, VisibleGames
from trainer.review.saved_game import SavedGame

LIST_EVERY_S = 2
LEFT_ALONE_S = 120  # with the headset off; the next rider should find the menu, and pedals that start a match
OPENING = "Opening the game."


class Tabletop:
    def __init__(self, library: Library, requester: Callable[[], Requester], disk: Executor) -> None:
        self._library, self._requester, self._disk = library, requester, disk
        self._visible = VisibleGames(library, Requester(turn=""))  # until the first tick
        self.games: list[Entry] | None = None  # until they are first read
        self.viewer: GameViewer | None = None
        self._listing: Future[list[Entry]] | None = None
        self._opening: tuple[str, Hand, Future[tuple[SavedGame, list[KeyEvent]]]] | None = None
        self._note_editors: dict[
            tuple[Requester, str], NoteEditor
        ] = {}  # the open game's, and any with marks to write
        self._refusal: str | None = None
        self._listed_s = self._worn_s = -math.inf

    @property
    def is_open(self) -> bool:
        return self.viewer is not None or self._opening is not None

    @property
    def news(self) -> str | None:
        """For the menu."""
        troubles = (
            note_editor.trouble
            for (requester, _), note_editor in self._note_editors.items()
            if requester == self._visible.requester
        )
        return OPENING if self._opening else next(filter(None, troubles), None)

    def take_refusal(self) -> str | None:
        refusal, self._refusal = self._refusal, None
        return refusal

    def refresh_games(self, now_s: float) -> None:
        self._follow_the_requester()
        if self._listing is None and now_s - self._listed_s >= LIST_EVERY_S:
            self._listing, self._listed_s = self._disk.submit(self._visible.list), now_s

    def open(self, game_id: str, state: HeadsetState) -> None:
        """For the hand that has just pressed."""
        hand = Hand.LEFT if state.left.primary or state.left.trigger > state.right.trigger else Hand.RIGHT
        if self._opening is None:
            self._opening = game_id, hand, self._disk.submit(self._read, self._visible, game_id)

    def leave(self) -> None:
        """Marks that are not yet written go on being tried."""
        self.viewer = self._opening = None

    def close(self) -> None:
        self.leave()
        for note_editor in self._note_editors.values():
            note_editor.close()

    def update(self, state: HeadsetState | None, now_s: float) -> Hand | None:
        """Once a tick, open or not. Gives the hand that should feel a click."""
        self._follow_the_requester()
        try:
            self._take_what_is_read(now_s)
        except (UserError, OSError) as refusal:
            self._refusal = str(refusal)
        viewer = self.viewer
        felt = viewer.pointer.hand if viewer and viewer.update(state, now_s) else None
        self._worn_s = now_s if state else self._worn_s
        if viewer and (viewer.is_over or now_s - self._worn_s > LEFT_ALONE_S):
            self.leave()
        self._keep_notes(now_s)
        return felt

    def table(self) -> Table | None:
        self._follow_the_requester()
        return table_of(self.viewer) if self.viewer else None

    def _follow_the_requester(self) -> None:
        """Nothing that was open or listed for one person is left for the next."""
        if (requester := self._requester()) != self._visible.requester:
            self.leave()
            self._visible = VisibleGames(self._library, requester)
            self.games, self._listing, self._listed_s = None, None, -math.inf

    def _read(self, visible: VisibleGames, game_id: str) -> tuple[SavedGame, list[KeyEvent]]:
        game = self._library.open(visible.to_read(game_id))
        return game, events_of(game)

    def _take_what_is_read(self, now_s: float) -> None:
        if self._listing and self._listing.done():
            listing, self._listing, self.games = self._listing, None, []
            self.games = listing.result()
        if self._opening and self._opening[2].done():
            (game_id, hand, reading), self._opening = self._opening, None
            game, events = reading.result()
            note_editor = self._note_editors.setdefault(
                (self._visible.requester, game_id), NoteEditor(self._visible, self._disk, game_id)
            )
            self.viewer, self._worn_s = GameViewer(game, events, note_editor, hand), now_s

    def _keep_notes(self, now_s: float) -> None:
        for (requester, game_id), note_editor in list(self._note_editors.items()):
            was_written = note_editor.is_written
            note_editor.update(now_s)
            if note_editor.is_written and not (self.viewer and self.viewer.note_editor is note_editor):
                del self._note_editors[requester, game_id]
                if not was_written and requester == self._visible.requester:
                    self._refusal = note_editor.trouble
