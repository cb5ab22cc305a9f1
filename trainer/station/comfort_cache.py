"""Keeps each rider's comfort. The records are another thread's work, one job at a time."""

import logging
import math
import threading
from concurrent.futures import Executor
from contextlib import suppress

from profiles.comfort import Comfort
from profiles.riders import RiderProfile, name_key
from profiles.settings import GUEST
from trainer.background import Job
from trainer.errors import UserError
from trainer.history.records.client import RecordsClient
from trainer.history.records.requests import RecordsUnavailableError, RiderResponse, StoredRider

LOOK_EVERY_S = 10

_USUAL = Comfort()
_Synced = tuple[dict[str, Comfort], StoredRider | None]  # what was saved, and the rider now shown

log = logging.getLogger(__name__)


class ComfortCache:
    """A change that cannot be stored, such as a guest's, lasts until the station passes to another."""

    def __init__(self, records: RecordsClient, background: Executor, rider: str) -> None:
        self.profile: RiderProfile | None = None
        self.member: StoredRider | None = None  # once they have been looked up, unless they have a PIN
        self._records = records
        self._background = background
        self._rider, self._key = rider, name_key(rider)
        self._unsaved: dict[str, Comfort] = {}
        self._changed_by: dict[str, RiderResponse | str] = {}  # or only a name. They may have left since
        self._has_news = False
        self._saving = threading.Lock()  # so that an earlier change cannot overtake a later one
        self._sync = Job[_Synced](background)
        self._synced_key = self._key
        self._synced_s = -math.inf

    @property
    def comfort(self) -> Comfort:
        return self._unsaved.get(self._key) or (self.profile.comfort if self.profile else _USUAL)

    def turn_to(self, rider: str, profile: RiderProfile | None = None) -> None:
        if (key := name_key(rider)) != self._key:
            self._rider, self._key, self.profile, self._has_news = rider, key, profile, True
            self.member = None
        elif profile:
            self.profile = profile

    def save(self, comfort: Comfort) -> None:
        if comfort != self.comfort:
            self._changed_by[self._key] = self._records.known(self._rider) or self._rider
            self._unsaved[self._key], self._has_news = comfort, True

    def forget_the_guest(self) -> None:
        self._unsaved.pop(GUEST, None)

    def update(self, now_s: float) -> None:
        """Profiles change while the station runs, and a new rider is stored only by their first session."""
        if not self._sync.is_pending and (self._has_news or now_s - self._synced_s >= LOOK_EVERY_S):
            self._has_news, self._synced_key = False, self._key
            self._sync.start(self._save_and_read, self._rider)
        if synced := self._sync.take():
            (saved, member), self._synced_s = synced, now_s
            if self._synced_key == self._key:
                self.member = member if member and not member.locked else None
                self.profile = member.profile if member else self.profile
            if member or self._key not in saved:
                self._unsaved = {key: kept for key, kept in self._unsaved.items() if saved.get(key) != kept}

    def close(self) -> None:
        if self._unsaved.keys() - {GUEST}:
            self._background.submit(self._save_and_read, GUEST)

    def _save_and_read(self, rider: str) -> _Synced:
        with self._saving:
            saved = self._save(self._unsaved.copy())
        with suppress(UserError):  # a start in their name says why
            if name_key(rider) != GUEST and (member := self._records.find(rider).member):
                return saved, member
        return saved, None

    def _save(self, unsaved: dict[str, Comfort]) -> dict[str, Comfort]:
        """Returns those that need not be sent again."""
        settled = {}
        for key, comfort in unsaved.items():
            if key == GUEST:
                continue
            try:
                rider = self._changed_by[key]
                found = self._records.find(rider) if isinstance(rider, str) else rider
                if found.member and self._records.save_comfort(found, comfort):
                    settled[key] = comfort
            except RecordsUnavailableError as error:
                log.warning("The comfort settings are not stored yet. %s", error)
                break
            except UserError:  # they are locked, and it was not they who changed it
                settled[key] = comfort
        return settled
