"""Keeps each rider's comfort. The disk is another thread's work, one job at a time."""

import logging
import math
from concurrent.futures import Executor, Future, wait
from contextlib import suppress
from pathlib import Path

from profiles.comfort import Comfort
from profiles.riders import RiderProfile, name_key
from profiles.settings import GUEST
from trainer.errors import UserError
from trainer.store.database import open_database
from trainer.store.riders import change_comfort, look_up_rider

LOOK_EVERY_S = 10

_USUAL = Comfort()
_Visit = tuple[dict[str, Comfort], RiderProfile | None]  # what was saved, and the rider now shown

log = logging.getLogger(__name__)


class Locker:
    """A change that cannot be stored, such as a guest's, lasts for as long as the station runs."""

    def __init__(self, data_dir: Path, disk: Executor, rider: str) -> None:
        self.profile: RiderProfile | None = None
        self._data_dir = data_dir
        self._disk = disk
        self._key = name_key(rider)
        self._unsaved: dict[str, Comfort] = {}
        self._has_news = False
        self._visit: Future[_Visit] | None = None
        self._visited_key = self._key
        self._visited_s = -math.inf

    @property
    def comfort(self) -> Comfort:
        return self._unsaved.get(self._key) or (self.profile.comfort if self.profile else _USUAL)

    def turn_to(self, rider: str, profile: RiderProfile | None = None) -> None:
        if (key := name_key(rider)) != self._key:
            self._key, self.profile, self._has_news = key, profile, True
        elif profile:
            self.profile = profile

    def keep(self, comfort: Comfort) -> None:
        if comfort != self.comfort:
            self._unsaved[self._key], self._has_news = comfort, True

    def follow(self, now_s: float) -> None:
        """Profiles change while the station runs, and a new rider is stored only by their first session."""
        if self._visit is None and (self._has_news or now_s - self._visited_s >= LOOK_EVERY_S):
            self._has_news, self._visited_key = False, self._key
            self._visit = self._disk.submit(_visit, self._data_dir, self._unsaved.copy(), self._key)
        if self._visit is not None and self._visit.done():
            (saved, profile), self._visit, self._visited_s = self._visit.result(), None, now_s
            if profile and self._visited_key == self._key:
                self.profile = profile
            if profile or self._key not in saved:
                self._unsaved = {key: kept for key, kept in self._unsaved.items() if saved.get(key) != kept}

    def close(self) -> None:
        if self._unsaved.keys() - {GUEST}:
            self._disk.submit(self._save_after, self._visit, self._unsaved.copy())

    def _save_after(self, earlier: Future[_Visit] | None, unsaved: dict[str, Comfort]) -> None:
        wait([earlier] if earlier else [])
        _save(self._data_dir, unsaved)


def _visit(data_dir: Path, unsaved: dict[str, Comfort], rider: str) -> _Visit:
    saved = _save(data_dir, unsaved)
    with suppress(UserError):  # a start in their name says why
        return saved, None if rider == GUEST else look_up_rider(data_dir, rider)
    return saved, None


def _save(data_dir: Path, unsaved: dict[str, Comfort]) -> dict[str, Comfort]:
    named = {rider: comfort for rider, comfort in unsaved.items() if rider != GUEST}
    if not named:
        return {}
    try:
        with open_database(data_dir) as database:
            return {rider: kept for rider, kept in named.items() if change_comfort(database, rider, kept)}
    except UserError as error:
        log.warning("The comfort settings are not stored yet. %s", error)
        return {}
