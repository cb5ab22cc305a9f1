"""What a station and its gateway know of riders, and who is signed in.

Whatever makes a request waits for a disk or the broker, so it is for a thread, never the loop.
"""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import Any

from devices.status import DeviceState, DeviceStatus
from profiles.comfort import Comfort
from profiles.riders import name_key
from profiles.settings import GUEST, Settings
from trainer.errors import UserError
from trainer.history.records import requests
from trainer.history.records.interface import R, Records
from trainer.history.records.kiosk import KioskRecords
from trainer.history.records.local import LocalRecords
from trainer.history.records.requests import LockedError, RecordsUnavailableError, RiderResponse, StoredRider
from trainer.history.records.training_requests import Agenda, ReadAgenda
from trainer.history.records.upload_queue import UploadQueue
from trainer.review.library.owners import Owners

OWN_RIDER_LOCKED = DeviceStatus(
    DeviceState.DOWN,
    "the station's rider",
    problem="The rider that this station starts as (--rider) is locked with a PIN.",
    fix=f"Sign in on the page, or ride as {GUEST}. To start with no sign-in, run `trainer rider unlock`.",
)


def _local_time() -> datetime:
    return datetime.now().astimezone()


class RecordsClient:
    """A station that has met a kiosk on a gym's broker stays a gym's, even if it starts without it."""

    def __init__(self, settings: Settings, now: Callable[[], datetime] = _local_time) -> None:
        self.upload_queue = UploadQueue(settings.data_dir, settings.station)
        self.backend: Records = LocalRecords(settings.data_dir, settings.station)
        self.kiosk = KioskRecords(self.upload_queue, self.backend)
        if settings.broker is not None and self.upload_queue.folder.is_dir():
            self.backend = self.kiosk
        self.signed_in: RiderResponse | None = None
        self.riding: RiderResponse | None = None  # whose session is on the station, signed in or not
        self.own_member: StoredRider | None = None  # the station's --rider, while they have no PIN
        self.newly_tested: set[str] = set()  # identities
        self.uses = 0  # by the signed-in rider's phone, which shows that they are still here
        self.changes = 0  # to riders, made from here
        self.changes_under_way = 0
        self.cut_offs = 0  # from a gym's broker, during which riders may have changed at other bikes
        self.is_locked_out = False  # the pedals have no reply to be told in, so the status says it
        self._run = secrets.token_hex(4)
        self.turn = self._new_turn()
        self._own_rider, self._cap_w = settings.rider, settings.load_cap
        self._last_agenda: tuple[ReadAgenda, Agenda] | None = None
        self.owners = Owners(settings.data_dir)
        self.now = now  # by which rides are dated, and a plan's days go

    @property
    def in_gym(self) -> bool:
        """For telling people so. What a gym does otherwise is `backend`'s to say."""
        return self.backend is self.kiosk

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

    @property
    def expected(self) -> StoredRider | None:
        """Whoever is present. At home with nobody signed in, failing that, the station's own rider."""
        if present := self.present:
            return present.member
        return None if self.signed_in or self.in_gym else self.own_member

    def devices(self) -> dict[str, DeviceStatus]:
        return self.backend.devices() | ({"rider": OWN_RIDER_LOCKED} if self.is_locked_out else {})

    def on_turn(self, turn: str) -> None:
        """One that was not made here comes from another station of this name."""
        self.kiosk.has_duplicate_name |= not turn.startswith(self._run)

    def on_kiosk(self, is_online: bool) -> None:
        if self.backend is not self.kiosk:
            self.backend, self.changes = self.kiosk, self.changes + 1
        self.kiosk.rpc.on_kiosk(is_online)

    def on_cut_off(self) -> None:
        if self.backend.is_remote:
            self.cut_offs += 1

    def pass_to(self, found: RiderResponse | None) -> None:
        self.signed_in, self.turn, self.is_locked_out = found, self._new_turn(), False
        self.forget_agenda()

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

    def ask(self, request: requests.Request, response: type[R]) -> R:
        return self.backend.ask(request, response)

    def admit(self, rider: str, pin: str | None) -> RiderResponse:
        try:
            return self.ask(requests.SignInRequest(rider=rider, pin=pin), RiderResponse)
        except RecordsUnavailableError as error:
            raise RecordsUnavailableError(f"{error} Until then, ride as {GUEST}.") from None

    def read_again(self, known: RiderResponse, *, with_history: bool = True) -> RiderResponse:
        return self.ask(requests.ReadMember(**known.credentials, with_history=with_history), RiderResponse)

    def find(self, rider: str) -> RiderResponse:
        """With no member, it is a new name."""
        is_own = name_key(rider) == name_key(self._own_rider)
        try:
            found = self._find(rider)
        except LockedError:
            if not is_own:
                raise
            self.is_locked_out, self.own_member = True, None
            raise UserError(
                f"{OWN_RIDER_LOCKED.problem} {OWN_RIDER_LOCKED.fix}", code=LockedError.code
            ) from None
        member = found.member
        if is_own:
            self.is_locked_out = False
            self.own_member = member if member and not member.locked else None
        if member is None:
            return found.model_copy(update={"may_be_added": is_own or self.backend.rides_add_riders})
        member, is_newly_tested = self.backend.with_unsent(member), member.identity in self.newly_tested
        return found.model_copy(update={"member": member, "is_newly_tested": is_newly_tested})

    @property
    def here_and_now(self) -> dict[str, Any]:
        """The fields of an `OnADay` request."""
        return {"day": self.now().date(), "cap_w": self._cap_w}

    def agenda(self, found: RiderResponse) -> Agenda:
        """Empty for a guest or a new rider. With the kiosk away, what was last shown can still be ridden."""
        empty, last = Agenda(day=self.now().date()), self._last_agenda
        if found.member is None:
            return empty
        request = ReadAgenda(**found.credentials, **self.here_and_now)
        try:
            agenda = self.ask(request, Agenda)
        except UserError as error:
            if isinstance(error, RecordsUnavailableError) and last and last[0] == request:
                return last[1]
            if error.code != "no_such_rider":
                raise
            return empty
        self._last_agenda = request, agenda
        return agenda

    def forget_agenda(self) -> None:
        """A ride has changed it."""
        self._last_agenda = None

    def save_comfort(self, known: RiderResponse, comfort: Comfort) -> bool:
        """False if they are not stored yet."""
        change = requests.SaveComfort(**known.credentials, comfort=comfort)
        return self.backend.save_comfort(change).member is not None

    def catch_up(self) -> None:
        """With the riders who have been deleted, and what was changed here while the kiosk was away."""
        if self.kiosk.rpc.is_online:
            self.kiosk.send_unsent_comfort()
        riders, most = sorted(self.owners.riders()), requests.IDENTITIES_AT_ONCE
        with suppress(RecordsUnavailableError):  # it is tried again
            for first in range(0, len(riders), most):
                request = requests.ListDeletedRiders(identities=riders[first : first + most])
                if deleted := self.ask(request, requests.DeletedRiders).identities:
                    self.owners.delete_games_of(deleted)

    def upload(self) -> None:
        self.upload_queue.upload(lambda chunk: self.kiosk.ask(chunk, requests.Receipt))

    def _new_turn(self) -> str:
        return self._run + secrets.token_hex(8)

    def _find(self, rider: str) -> RiderResponse:
        known = self.known(rider)
        if known is None:
            return self.backend.look_up(rider)
        try:
            found = self.read_again(known)
        except RecordsUnavailableError:
            if self.backend.is_remote:  # with the kiosk away, only whoever is here is still known
                return known
            raise
        if found.member:
            return found
        if found.is_deleted:
            raise UserError("That rider has been deleted.")
        # They are new and not stored yet, or the history has been moved or restored.
        by_name = known if known is self.signed_in else self.backend.look_up(rider)
        return by_name if by_name.member else known


def is_same_rider(one: RiderResponse | None, other: RiderResponse | None) -> bool:
    return bool(
        one and one.member and other and other.member and one.member.identity == other.member.identity
    )
