"""What a station and its gateway know of riders, and who is signed in.

Whatever asks a question waits for a disk or the broker, so it is for a thread, never the loop.
"""

import secrets
from contextlib import suppress
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from devices.status import DeviceStatus
from profiles.comfort import Comfort
from profiles.riders import name_key
from profiles.settings import GUEST, Settings
from trainer.bus.records import Answer, Ask
from trainer.errors import UserError
from trainer.records.acquaintances import Acquaintances
from trainer.records.desk import Desk
from trainer.records.exchange import Exchange
from trainer.records.held_comfort import HeldComfort
from trainer.records.holding import Holding
from trainer.records.members import LOCKED
from trainer.records.questions import (
    IDENTITIES_AT_ONCE,
    Admit,
    AwayError,
    Departed,
    Found,
    KeepComfort,
    LookUp,
    Member,
    Question,
    Receipt,
    WhoHasLeft,
)
from trainer.records.troubles import NAME_SHARED, OWN_RIDER_LOCKED, kiosk_status
from trainer.review.keeping.owners import Owners
from trainer.store.lookalikes import gentlest
from trainer.store.trouble import StoreError

R = TypeVar("R", bound=BaseModel)


class Records:
    """A station that has met a kiosk on a gym's broker stays a gym's, even if it starts without it."""

    def __init__(self, settings: Settings) -> None:
        self.holding = Holding(settings.data_dir, settings.station)
        self.in_gym = settings.broker is not None and self.holding.folder.is_dir()
        self.exchange: Exchange | None = None
        self.seated: Found | None = None
        self.uses = 0  # by the seated rider's phone, which shows that they are still here
        self.changes = 0  # to riders, made from here
        self.is_locked_out = False  # the pedals have no reply to be told in, so the status says it
        self.has_twin = False
        self._run = secrets.token_hex(4)
        self._station = settings.station
        self._desk = Desk(settings.data_dir)
        self._seen: Member | None = None
        self._own_rider = settings.rider
        self._met = Acquaintances()
        self._comfort = HeldComfort(self.holding.folder, lambda question: self.ask(question, Found).member)
        self.owners = Owners(settings.data_dir, self.identity_of)

    @property
    def member(self) -> Member | None:
        """Whoever is signed in."""
        seated = self.seated
        return seated.member if seated else None

    def devices(self) -> dict[str, DeviceStatus]:
        devices = {"kiosk": kiosk_status(self.exchange, self.holding.trouble)} if self.in_gym else {}
        if self.is_locked_out:
            devices["rider"] = OWN_RIDER_LOCKED
        if self.has_twin and self.in_gym:
            devices["station"] = NAME_SHARED
        return devices

    def new_turn(self) -> str:
        return self._run + secrets.token_hex(8)

    def hear_turn(self, turn: str) -> None:
        """One that was not made here comes from another station of this name."""
        self.has_twin = self.has_twin or not turn.startswith(self._run)

    def hear_kiosk(self, is_online: bool) -> None:
        assert self.exchange is not None
        if not self.in_gym:
            self.in_gym, self._seen, self.changes = True, None, self.changes + 1
        self.exchange.hear_kiosk(is_online)

    def seat(self, found: Found | None) -> None:
        self.seated, self._seen = found, found.member if found else None
        self.is_locked_out = False
        if member := self.member:
            self._met.meet(member.profile.name, member)

    def identity_of(self, rider: str) -> str:
        """Empty for a name that has not been signed in or looked up here."""
        member = self.member
        return member.known_as if member and _is(member, rider) else self._met.identity_of(rider)

    def is_namesake(self, member: Member | None) -> bool:
        """Whether it is someone else who now has the signed-in rider's name."""
        seated = self.member
        if not (member and seated and _is(member, seated.profile.name)):
            return False
        return member.known_as != seated.known_as

    def follow_change(self, rider: str, changed: Found) -> None:
        self.changes += 1
        if self._seated_as(rider):
            self.seat(changed)
            self.uses += 1

    def ticket_for(self, rider: str) -> str | None:
        seated = self._seated_as(rider)
        return seated.ticket if seated else None

    def ask(self, question: Question, answer: type[R]) -> R:
        ask = _as_ask(question)
        if not self.in_gym:
            return _read(self._desk.answer(self._station, ask), answer)
        assert self.exchange is not None
        return _read(self.exchange.ask(ask), answer)

    def admit(self, rider: str, pin: str | None) -> Found:
        try:
            return self.ask(Admit(rider=rider, pin=pin), Found)
        except AwayError as error:
            raise AwayError(f"{error} Until then, ride as {GUEST}.") from None

    def look_up(self, rider: str) -> Member | None:
        """None for a new name."""
        return self.find(rider).member

    def find(self, rider: str) -> Found:
        question = LookUp(rider=rider, ticket=self.ticket_for(rider))
        try:
            found = self._find_in_gym(question) if self.in_gym else self.ask(question, Found)
        except UserError as refusal:
            if str(refusal) == LOCKED and name_key(rider) == name_key(self._own_rider):
                self.is_locked_out = True
                raise UserError(f"{OWN_RIDER_LOCKED.problem} {OWN_RIDER_LOCKED.fix}") from None
            raise
        # As a new rider they would have no cap, and as a namesake another's.
        if self._seated_as(rider) and (found.member is None or self.is_namesake(found.member)):
            raise UserError("That rider has been renamed or deleted. Sign in again.")
        self._met.meet(rider, found.member)
        return found

    def keep_comfort(self, rider: str, comfort: Comfort, ticket: str | None) -> bool:
        """False if there is no such rider yet."""
        change = KeepComfort(rider=rider, ticket=ticket, comfort=comfort)
        return self._comfort.keep(change, self.identity_of(rider) if self.in_gym else "")

    def catch_up(self) -> None:
        """With what was changed, here or at the kiosk, while one could not hear the other."""
        with suppress(OSError, UserError):  # it is tried again
            self._comfort.send()
        with suppress(UserError):  # a kiosk of an earlier release does not know the question
            riders = sorted(self.owners.riders())
            for first in range(0, len(riders), IDENTITIES_AT_ONCE):
                question = WhoHasLeft(identities=riders[first : first + IDENTITIES_AT_ONCE])
                if departed := self.ask(question, Departed).identities:
                    self.owners.disown(departed)

    def hand_over(self) -> None:
        self.holding.hand_over(lambda piece: self.ask(piece, Receipt))

    def _find_in_gym(self, question: LookUp) -> Found:
        """With the kiosk away, only whoever was last here is still known."""
        try:
            found = self.ask(question, Found)
            self._seen = found.member
        except AwayError:
            member = self._seen
            if not _is(member, question.rider) or (member and member.locked and not question.ticket):
                raise
            found = Found(member=member)
        if found.member is None:  # someone who rode here before there was a kiosk still has their cap
            here = _read(self._desk.answer(self._station, _as_ask(question)), Found)
            found = Found(member=here.member, lookalike=gentlest((found.lookalike, here.lookalike)))
        return Found(member=self._with_held_ftp(found.member)) if found.member else found

    def _seated_as(self, rider: str) -> Found | None:
        seated = self.seated
        return seated if seated and _is(seated.member, rider) else None

    def _with_held_ftp(self, member: Member) -> Member:
        with suppress(StoreError):  # the recorder reports it
            if ftp_w := self.holding.measured_ftp_w(member.profile.name):
                profile = member.profile.model_copy(update={"ftp_w": ftp_w})
                return member.model_copy(update={"profile": profile})
        return member


def _is(member: Member | None, rider: str) -> bool:
    return member is not None and name_key(member.profile.name) == name_key(rider)


def _as_ask(question: Question) -> Ask:
    body = question.model_dump(mode="json", exclude_unset=True)
    return Ask(id=secrets.token_hex(16), kind=question.kind, body=body)


def _read(answer: Answer, model: type[R]) -> R:
    if answer.error is not None:
        raise (AwayError if answer.may_retry else UserError)(answer.error)
    try:
        return model.model_validate(answer.body)
    except ValidationError:
        raise UserError("The kiosk's answer cannot be read. Run the same release everywhere.") from None
