"""Lists, opens and closes saved games. The disk is another thread's work, and the tick only looks in."""

import math
from concurrent.futures import Executor, Future

from devices.headset.interface import Hand, HeadsetState
from trainer.bus.records import Seat
from trainer.errors import UserError
from trainer.review.keeping.library import Entry, Library
from trainer.review.keeping.owners import Asker, Owners
from trainer.review.saved_game import SavedGame
from trainer.scene.model import Table
from trainer.tabletop.landmarks import Landmark, events_of
from trainer.tabletop.notebook import Notebook
from trainer.tabletop.showing import table_of
from trainer.tabletop.sitting import Sitting

LIST_EVERY_S = 2
LEFT_ALONE_S = 120  # with the headset off; the next rider should find the menu, and pedals that start a match
OPENING = "Opening the game."


class Tabletop:
    def __init__(self, library: Library, owners: Owners, disk: Executor) -> None:
        self._library, self._owners, self._disk = library, owners, disk
        self._rider: str | None = None  # whose games are listed
        self.games: list[Entry] | None = None  # until they are first read
        self.sitting: Sitting | None = None
        self._listing: Future[list[Entry]] | None = None
        self._opening: tuple[str, Hand, Future[tuple[SavedGame, list[Landmark]]]] | None = None
        self._notebooks: dict[str, Notebook] = {}  # the open game's, and any with marks still to write
        self._refusal: str | None = None
        self._listed_s = self._worn_s = -math.inf

    @property
    def is_open(self) -> bool:
        return self.sitting is not None or self._opening is not None

    @property
    def news(self) -> str | None:
        """For the menu."""
        troubles = (notebook.trouble for notebook in self._notebooks.values())
        return OPENING if self._opening else next(filter(None, troubles), None)

    def take_refusal(self) -> str | None:
        refusal, self._refusal = self._refusal, None
        return refusal

    def refresh_games(self, rider: str | None, now_s: float) -> None:
        if rider != self._rider:
            self._rider, self.games, self._listing, self._listed_s = rider, None, None, -math.inf
        if self._listing is None and now_s - self._listed_s >= LIST_EVERY_S:
            self._listing, self._listed_s = self._disk.submit(self._list, rider), now_s

    def open(self, game_id: str, state: HeadsetState) -> None:
        """For the hand that has just pressed."""
        hand = Hand.LEFT if state.left.primary or state.left.trigger > state.right.trigger else Hand.RIGHT
        if self._opening is None:
            self._opening = game_id, hand, self._disk.submit(self._read, game_id)

    def leave(self) -> None:
        """Marks that are not yet written go on being tried."""
        self.sitting = self._opening = None

    def close(self) -> None:
        self.leave()
        for notebook in self._notebooks.values():
            notebook.close()

    def follow(self, state: HeadsetState | None, now_s: float) -> Hand | None:
        """Once a tick, open or not. Gives the hand that should feel a click."""
        try:
            self._take_what_is_read(now_s)
        except (UserError, OSError) as refusal:
            self._refusal = str(refusal)
        sitting = self.sitting
        felt = sitting.pointer.hand if sitting and sitting.work(state, now_s) else None
        self._worn_s = now_s if state else self._worn_s
        if sitting and (sitting.is_over or now_s - self._worn_s > LEFT_ALONE_S):
            self.leave()
        self._keep_notes(now_s)
        return felt

    def table(self) -> Table | None:
        return table_of(self.sitting) if self.sitting else None

    def _list(self, rider: str | None) -> list[Entry]:
        asker = Asker(Seat(rider=rider, turn=""), is_own_screen=True)
        return [entry for entry in self._library.list() if self._owners.shows(entry.id, asker)]

    def _read(self, game_id: str) -> tuple[SavedGame, list[Landmark]]:
        game = self._library.open(game_id)
        return game, events_of(game)

    def _take_what_is_read(self, now_s: float) -> None:
        if self._listing and self._listing.done():
            listing, self._listing, self.games = self._listing, None, []
            self.games = listing.result()
        if self._opening and self._opening[2].done():
            (game_id, hand, reading), self._opening = self._opening, None
            game, events = reading.result()
            notebook = self._notebooks.setdefault(game_id, Notebook(self._library, self._disk, game_id))
            self.sitting, self._worn_s = Sitting(game, events, notebook, hand), now_s

    def _keep_notes(self, now_s: float) -> None:
        for game_id, notebook in list(self._notebooks.items()):
            was_written = notebook.is_written
            notebook.follow(now_s)
            if notebook.is_written and not (self.sitting and self.sitting.notebook is notebook):
                del self._notebooks[game_id]
                if not was_written:
                    self._refusal = notebook.trouble
