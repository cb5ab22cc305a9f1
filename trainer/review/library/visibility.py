"""Who sees which saved games. The page and the headset both go by it."""

import hashlib
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple, TypeVar

from trainer.errors import UserError
from trainer.review.library.editing import NotesChange
from trainer.review.library.folder import id_of_copy
from trainer.review.library.library import (
    Entries,
    Entry,
    Library,
    NoSuchGameError,
    Notes,
    Stamp,
    Unreadable,
    Unreadables,
)
from trainer.review.library.owners import STATION, Owner
from trainer.text import quoted

GYM_GUEST_WARNING = (
    "A guest loses this game on leaving, or if the station restarts. Join or download it to keep it."
)
HOME_GUEST_WARNING = (
    "After a restart or another rider, a guest's game shows only on the station's own screen. "
    "Join or download it to keep it with you."
)

Found = TypeVar("Found", Entry, Unreadable)


class NotYoursError(UserError):
    pass


class Requester(NamedTuple):
    turn: str
    identity: str | None = None  # of whoever is signed in
    is_own_screen: bool = False  # or the headset
    in_gym: bool = False
    own_identity: str | None = None  # of the unlocked rider whom the station is set for

    @property
    def is_householder(self) -> bool:
        """At the station itself, at home, with nobody signed in."""
        return self.is_own_screen and not self.in_gym and self.identity is None

    @property
    def owner(self) -> Owner:
        """Of what they store."""
        if self.identity:
            return Owner(kind="rider", id=self.identity)
        return Owner(kind="gym_guest" if self.in_gym else "guest", id=self.turn)

    @property
    def author(self) -> str:
        """Tells a browser whether it is still the same person's, and nothing else about them."""
        return hashlib.sha256(f"author {'' if self.is_householder else self.owner.id}".encode()).hexdigest()[
            :32
        ]

    def warning_about(self, owner: Owner | None) -> str | None:
        """How they could lose sight of that owner's game."""
        if owner is None or not owner.is_guest_in(self.turn):
            return None
        return GYM_GUEST_WARNING if self.in_gym else None if self.is_own_screen else HOME_GUEST_WARNING

    def warning_about_ride(self, identity: str | None) -> str | None:
        return self.warning_about(self.owner_of_ride(identity))

    def owner_of_ride(self, identity: str | None) -> Owner:
        """A ride in a rider's name is theirs even if they did not sign in."""
        if identity in (None, self.identity):
            return self.owner
        return Owner(kind="rider", id=identity, turn=self.turn)

    def sees(self, owner: Owner | None) -> bool:
        if owner is None:
            return False
        if owner.kind == "rider":
            is_own_riders = self.is_householder and owner.id == self.own_identity
            return owner.id == self.identity or owner.turn == self.turn or is_own_riders
        is_home_guests = owner.kind == "guest" and self.is_own_screen and not self.in_gym
        return owner.kind == "station" or owner.is_guest_in(self.turn) or is_home_guests


class VisibleGames:
    """The library as one person has it. Every call blocks.

    Their first change to a station's game makes them a copy, which its id then stands for.
    """

    def __init__(self, library: Library, requester: Requester) -> None:
        self._library, self._owners, self.requester = library, library.owners, requester
        self._joined_before = self._owners.last_joined

    def list(self) -> Entries:
        return [self._labelled(*each) for each in self._listed(self._library.list)]

    def unreadable(self) -> Unreadables:
        found = self._listed(self._library.unreadable)
        return [each.model_copy(update={"id": game_id}) for each, game_id, _ in found]

    def entry(self, game_id: str) -> Entry:
        stored_id = self.to_read(game_id)
        return self._labelled(self._library.entry(stored_id), game_id, self._owners.of(stored_id))

    def to_read(self, game_id: str) -> str:
        """The library's id for what this one means to them."""
        if self._has(copy_id := self._copy_id(game_id)):
            return copy_id
        if self._has(game_id):
            return game_id
        raise NoSuchGameError(
            f"You have no saved game {quoted(game_id)}. It may have been deleted, or you may need to sign in."
        )

    def to_change(self, game_id: str) -> str:
        stored_id = self.to_read(game_id)
        if self.requester.is_householder or not STATION.is_same(self._owners.of(stored_id)):
            return stored_id
        return self._library.copy(game_id, self.requester.owner)

    def follow_join(self) -> None:
        """A guest may have joined while a game of theirs was still being sent or made."""
        if (
            (joined := self._owners.last_joined)
            and joined is not self._joined_before
            and joined[0] == self.requester.turn
        ):
            self._owners.pass_to_rider(*joined)

    def stamp(self, game_id: str) -> Stamp:
        return self._library.stamp(self.to_read(game_id))

    def notes(self, game_id: str) -> Notes:
        return self._library.notes(self.to_read(game_id))

    def change_notes(self, game_id: str, change: NotesChange) -> None:
        self._library.change_notes(self.to_change(game_id), change)

    def delete(self, game_id: str) -> None:
        stored_id = self.to_read(game_id)
        if not self.requester.is_own_screen and STATION.is_same(self._owners.of(stored_id)):
            raise NotYoursError("That game is the station's, and can be deleted only on its own screen.")
        self._library.delete(stored_id)

    def _copy_id(self, game_id: str) -> str:
        return id_of_copy(game_id, self.requester.owner.id)

    def _listed(
        self, find: Callable[[Callable[[str], bool]], Iterable[Found]]
    ) -> Iterable[tuple[Found, str, Owner | None]]:
        """Each with the id that they know it by, and its owner. A copy takes the place of its original."""
        owner_of = cache(self._owners.of)
        for each in find(lambda stored_id: self.requester.sees(owner_of(stored_id))):
            owner = owner_of(each.id)
            if owner and owner.copy_of and self._copy_id(owner.copy_of) == each.id:
                yield each, owner.copy_of, owner
            elif not (STATION.is_same(owner) and self._has(self._copy_id(each.id))):
                yield each, each.id, owner

    def _has(self, stored_id: str) -> bool:
        return self.requester.sees(self._owners.of(stored_id)) and self._library.has(stored_id)

    def _labelled(self, entry: Entry, game_id: str, owner: Owner | None) -> Entry:
        labels = {
            "is_shared": STATION.is_same(owner),
            "is_copy": owner is not None and owner.copy_of is not None,
            "warning": self.requester.warning_about(owner),
        }
        return entry.model_copy(update={"id": game_id} | labels)
