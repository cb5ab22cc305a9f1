"""What a station and its gateway know of riders, and who is signed in.

Whatever asks a question waits for a disk or the broker, so it is for a thread, never the loop.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from devices.status import DeviceStatus
from profiles.comfort import Comfort
from profiles.riders import name_key
from profiles.settings import GUEST, Settings
from trainer.bus.messages.records import RecordsRequest, RecordsResponse
from trainer.errors import UserError
from trainer.history.database.errors import StoreError
from trainer.history.records.pending_comfort import PendingComfort
from trainer.history.records.requests import (
    IDENTITIES_AT_ONCE,
    Departed,
    KeepComfort,
    ListDeletedRiders,
    LockedError,
    LookUp,
    ReadMember,
    Receipt,
    RecordsUnavailableError,
    Request,
    RiderResponse,
    SignInRequest,
    StoredRider,
)
from trainer.history.records.rpc import RpcClient
from trainer.history.records.server import RecordsServer
from trainer.history.records.status import NAME_SHARED, OWN_RIDER_LOCKED, kiosk_status
from trainer.history.records.upload_queue import UploadQueue
from trainer.review.library.owners import Owners

R = TypeVar("R", bound=BaseModel)


class RecordsClient:
    """A station that has met a kiosk on a gym's broker stays a gym's, even if it starts without it."""

    def __init__(self, settings: Settings) -> None:
        self.upload_queue = UploadQueue(settings.data_dir, settings.station)
        self.in_gym = settings.broker is not None and self.upload_queue.folder.is_dir()
        self.exchange: RpcClient | None = None
        self.signed_in: RiderResponse | None = None
        self.riding: RiderResponse | None = None  # whose session is on the station, signed in or not
        self.own_identity: str | None = None  # of the station's --rider, while they have no PIN
        self.newly_tested: set[str] = set()  # identities
        self.uses = 0  # by the seated rider's phone, which shows that they are still here
        self.changes = 0  # to riders, made from here
        self.changes_under_way = 0
        self.cut_offs = 0  # from a gym's broker, during which riders may have changed at other bikes
        self.is_locked_out = False  # the pedals have no reply to be told in, so the status says it
        self.has_duplicate_name = False
        self._run = secrets.token_hex(4)
        self.turn = self._new_turn()
        self._station = settings.station
        self._server = RecordsServer(settings.data_dir, is_gyms=False)
        self._own_rider = settings.rider
        self._comfort = PendingComfort(
            self.upload_queue.folder, lambda question: self.ask(question, RiderResponse)
        )
        self.owners = Owners(settings.data_dir)

    @property
    def member(self) -> StoredRider | None:
        """Whoever is signed in."""
        signed_in = self.signed_in
        return signed_in.member if signed_in else None

    @property
    def present(self) -> RiderResponse | None:
        """Whoever is signed in, or else the rider of the session."""
        signed_in = self.signed_in
        return signed_in if signed_in and signed_in.member else self.riding

    def devices(self) -> dict[str, DeviceStatus]:
        devices = {"kiosk": kiosk_status(self.exchange, self.upload_queue.trouble)} if self.in_gym else {}
        if self.is_locked_out:
            devices["rider"] = OWN_RIDER_LOCKED
        if self.has_duplicate_name and self.in_gym:
            devices["station"] = NAME_SHARED
        return devices

    def on_turn(self, turn: str) -> None:
        """One that was not made here comes from another station of this name."""
        self.has_duplicate_name = self.has_duplicate_name or not turn.startswith(self._run)

    def on_kiosk(self, is_online: bool) -> None:
        assert self.exchange is not None
        if not self.in_gym:
            self.in_gym, self.changes = True, self.changes + 1
        self.exchange.on_kiosk(is_online)

    def on_cut_off(self) -> None:
        if self.in_gym:
            self.cut_offs += 1

    def pass_to(self, found: RiderResponse | None) -> None:
        self.signed_in, self.turn, self.is_locked_out = found, self._new_turn(), False

    def known(self, rider: str) -> RiderResponse | None:
        """The rider who is present, if that is their name. From then on they go by identity."""
        present = self.present
        is_theirs = present and present.member and name_key(present.member.profile.name) == name_key(rider)
        return present if is_theirs else None

    def update(self, changed: RiderResponse) -> None:
        """Of a rider who may have left since it was asked."""
        if is_same_rider(changed, self.signed_in):
            self.signed_in = changed
        if is_same_rider(changed, self.riding):
            self.riding = changed

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Whatever is read of a rider meanwhile may be from before the change or after it."""
        self.changes_under_way += 1
        try:
            yield
        finally:
            self.changes_under_way -= 1
            self.changes += 1

    def ask(self, question: Request, answer: type[R]) -> R:
        ask = _as_ask(question)
        if not self.in_gym:
            return _read(self._server.answer(self._station, ask), answer)
        assert self.exchange is not None
        return _read(self.exchange.ask(ask), answer)

    def admit(self, rider: str, pin: str | None) -> RiderResponse:
        try:
            return self.ask(SignInRequest(rider=rider, pin=pin), RiderResponse)
        except RecordsUnavailableError as error:
            raise RecordsUnavailableError(f"{error} Until then, ride as {GUEST}.") from None

    def read_again(self, known: RiderResponse, *, with_history: bool = True) -> RiderResponse:
        return self.ask(ReadMember(**known.credentials, with_history=with_history), RiderResponse)

    def find(self, rider: str) -> RiderResponse:
        """With no member, it is a new name."""
        is_own = name_key(rider) == name_key(self._own_rider)
        try:
            found = self._find(rider)
        except LockedError:
            if not is_own:
                raise
            self.is_locked_out, self.own_identity = True, None
            raise UserError(f"{OWN_RIDER_LOCKED.problem} {OWN_RIDER_LOCKED.fix}") from None
        member = found.member
        if is_own:
            self.is_locked_out = False
            self.own_identity = member.identity if member and not member.locked else None
        if member is None:  # in a gym a ride must not make a member who has no PIN
            return found.model_copy(update={"may_be_added": is_own or not self.in_gym})
        is_newly_tested = member.identity in self.newly_tested
        return found.model_copy(
            update={"member": self._with_held_ftp(member), "is_newly_tested": is_newly_tested}
        )

    def save_comfort(self, known: RiderResponse, comfort: Comfort) -> bool:
        """False if they are not stored yet."""
        change = KeepComfort(**known.credentials, comfort=comfort)
        return (
            self._comfort.keep(change) if self.in_gym else self.ask(change, RiderResponse)
        ).member is not None

    def catch_up(self) -> None:
        """With the riders who have been deleted, and what was changed here while the kiosk was away."""
        if self.in_gym:
            with suppress(OSError, UserError):  # it is tried again
                self._comfort.send()
        with suppress(UserError):  # this too
            riders = sorted(self.owners.riders())
            for first in range(0, len(riders), IDENTITIES_AT_ONCE):
                question = ListDeletedRiders(identities=riders[first : first + IDENTITIES_AT_ONCE])
                if departed := self.ask(question, Departed).identities:
                    self.owners.delete_games_of(departed)

    def upload(self) -> None:
        self.upload_queue.upload(lambda piece: self.ask(piece, Receipt))

    def _new_turn(self) -> str:
        return self._run + secrets.token_hex(8)

    def _find(self, rider: str) -> RiderResponse:
        known = self.known(rider)
        if known is None:
            return self._find_by_name(rider)
        try:
            found = self.read_again(known)
        except RecordsUnavailableError:
            if self.in_gym:  # with the kiosk away, only whoever is here is still known
                return known
            raise
        if found.member:
            return found
        if found.is_deleted:
            raise UserError("That rider has been deleted.")
        # They are new and not stored yet, or the history has been moved or restored.
        by_name = known if known is self.signed_in else self._find_by_name(rider)
        return by_name if by_name.member else known

    def _find_by_name(self, rider: str) -> RiderResponse:
        found = self.ask(LookUp(rider=rider), RiderResponse)
        if found.member or not self.in_gym:
            return found
        # Someone who rode here before there was a kiosk still has their cap, unless it has since met them.
        here = _read(self._server.answer(self._station, _as_ask(LookUp(rider=rider))), RiderResponse)
        if here.member is None:
            return found
        there = self.read_again(here)
        return found if there.member or there.is_deleted else here

    def _with_held_ftp(self, member: StoredRider) -> StoredRider:
        with suppress(StoreError):  # the recorder reports it
            if self.in_gym and (ftp_w := self.upload_queue.measured_ftp_w(member.identity)):
                profile = member.profile.model_copy(update={"ftp_w": ftp_w, "ftp_given": True})
                return member.model_copy(update={"profile": profile, "tested": True})
        return member


def is_same_rider(one: RiderResponse | None, other: RiderResponse | None) -> bool:
    return bool(
        one and one.member and other and other.member and one.member.identity == other.member.identity
    )


def _as_ask(question: Request) -> RecordsRequest:
    body = question.model_dump(mode="json", exclude_unset=True)
    return RecordsRequest(id=secrets.token_hex(16), kind=question.kind, body=body)


def _read(answer: RecordsResponse, model: type[R]) -> R:
    if answer.error is not None:
        raise (
            RecordsUnavailableError if answer.may_retry else LockedError if answer.is_locked else UserError
        )(answer.error)
    try:
        return model.model_validate(answer.body)
    except ValidationError:
        raise UserError("The kiosk's answer cannot be read. Run the same release everywhere.") from None
