"""Makes a station's games of one rider the same as their bucket's. It may be cut short anywhere."""

import io
import random
import time
from pathlib import Path

from trainer.atomic_write import make_folder, write_atomically
from trainer.errors import UserError
from trainer.review.account.bucket import DELETED, Bucket, BucketError, ChangedError, Listed, Stored
from trainer.review.account.merge import merge
from trainer.review.account.outcome import SyncOutcome
from trainer.review.file.game_file import GameFile
from trainer.review.library import folder
from trainer.review.library.accounts import Edits, Synced, edits_in
from trainer.review.library.editing import locked
from trainer.review.library.library import Library
from trainer.review.library.owners import Owner
from trainer.text import one_line

TRIES = 8
LONGEST_PASS_S = 20  # then whatever else waits for the worker has its turn
MAX_PROBLEMS = 5


def sync(data_dir: Path, identity: str) -> SyncOutcome:
    library = Library(data_dir)
    make_folder(library.folder)
    library.owners.upgrade()
    with library.owners.accounts.locked(identity):
        if (account := library.owners.accounts.read(identity)) is None:
            return SyncOutcome()
        try:
            return _Sync(library, Owner(kind="rider", id=identity), Bucket(account)).run()
        except BucketError as error:
            return SyncOutcome(problems=[f"{error} Your games are safe here, and it will be tried again."])


class _Sync:
    def __init__(self, library: Library, owner: Owner, bucket: Bucket) -> None:
        self._library, self._owner, self._bucket = library, owner, bucket
        self._accounts = library.owners.accounts

    def run(self) -> SyncOutcome:
        """A game that will not do holds up no other. Nor does a full bucket hold up those to be fetched."""
        listed, deadline_s = self._bucket.list(), time.monotonic() + LONGEST_PASS_S
        own = set(filter(self._is_here, folder.files_in(self._library.folder)))
        known = self._accounts.games(self._owner.id)
        stale = [
            each for each in {*own, *known, *listed} if not self._is_settled(each, listed.get(each), known)
        ]
        random.shuffle(stale)  # so that one which always takes too long does not always go first
        problems: list[str] = []
        for game_id in sorted(stale, key=own.__contains__):
            if time.monotonic() > deadline_s:
                return SyncOutcome(is_unfinished=True, problems=problems[:MAX_PROBLEMS])
            try:
                self._sync(game_id)
            except BucketError:
                raise
            except UserError as error:
                problems.append(one_line(f"Game {game_id} is not in step. {error}"))
        return SyncOutcome(problems=problems[:MAX_PROBLEMS])

    def _is_here(self, game_id: str) -> bool:
        is_theirs = self._owner.is_same(self._library.owners.of(game_id))
        return is_theirs and bool(folder.PLAIN_ID.fullmatch(game_id)) and self._library.has(game_id)

    def _is_settled(self, game_id: str, listed: Listed | None, known: set[str]) -> bool:
        if not self._is_here(game_id):
            return game_id not in known and (listed is None or listed.is_deleted)
        synced = self._accounts.synced(self._owner.id, game_id)
        is_same_there = listed is not None and listed.e_tag.strip('"') == (synced.e_tag or "-").strip('"')
        return is_same_there and synced.stamp == self._library.stamp(game_id)

    def _sync(self, game_id: str) -> None:
        for attempt in range(TRIES):
            try:
                return self._reconcile(game_id, self._bucket.get(game_id))
            except ChangedError:
                time.sleep(random.uniform(0, 0.02 * 2**attempt))
        raise UserError("Another station keeps changing it. It will be tried again.")

    def _reconcile(self, game_id: str, there: Stored | None) -> None:
        """The games are locked only while the disk is used, so a slow network keeps nobody from writing."""
        theirs = None if there is None or there.content == DELETED else _edits_in(there.content)
        with locked(self._library.folder):
            before = self._accounts.synced(self._owner.id, game_id)
            if self._is_here(game_id):
                to_put = self._update(game_id, before, there, theirs)
            else:
                to_put = self._fetch(game_id, before, there, theirs)
            if to_put is None:
                return None
            stamp = self._library.stamp(game_id) if to_put else None
        e_tag = self._bucket.put(game_id, to_put, there)
        with locked(self._library.folder):
            if to_put == DELETED:
                return self._accounts.forget(self._owner.id, game_id)
            edits, since = _edits_in(to_put), self._accounts.synced(self._owner.id, game_id)
            if since.is_deleted and not self._is_here(game_id):
                return self._note(game_id, Synced(is_deleted=True, digest=edits.digest))
            return self._note(
                game_id, Synced(edits=edits, own_digest=since.own_digest, e_tag=e_tag, stamp=stamp)
            )

    def _fetch(
        self, game_id: str, before: Synced, there: Stored | None, theirs: Edits | None
    ) -> bytes | None:
        """It is not here. Notes that were written since it was deleted bring it back."""
        if there is None or theirs is None:
            self._accounts.forget(self._owner.id, game_id)
        elif before.is_deleted and before.digest in (None, theirs.digest):
            return DELETED
        else:
            self._library.receive(game_id, there.content, self._owner)
            self._note_as_settled(game_id, theirs, there)
        return None

    def _update(
        self, game_id: str, before: Synced, there: Stored | None, theirs: Edits | None
    ) -> bytes | None:
        path = self._library.path(game_id)
        content = path.read_bytes()
        ours = _edits_in(content)
        base = before.edits if ours.digest == before.own_digest else None
        if there is None or theirs is None:
            if there is None or base is None or base.digest != ours.digest:
                self._note(game_id, Synced(edits=base, own_digest=ours.digest))
                return content
            self._library.remove(game_id)
            self._accounts.forget(self._owner.id, game_id)
            return None
        merged = merge(base, ours, theirs)
        if merged.digest != ours.digest:
            content = _file(_file(content).with_notes(merged.notes)).with_name(merged.name)
            write_atomically(path, content)
        if merged.digest != theirs.digest:
            self._note(game_id, Synced(edits=theirs, own_digest=merged.digest))
            return content
        self._note_as_settled(game_id, theirs, there)
        return None

    def _note_as_settled(self, game_id: str, edits: Edits, there: Stored) -> None:
        stamp = self._library.stamp(game_id)
        self._note(game_id, Synced(edits=edits, own_digest=edits.digest, e_tag=there.e_tag, stamp=stamp))

    def _note(self, game_id: str, synced: Synced) -> None:
        self._accounts.note(self._owner.id, game_id, synced)


def _file(content: bytes) -> GameFile:
    return GameFile(io.BytesIO(content))


def _edits_in(content: bytes) -> Edits:
    return edits_in(_file(content))
