"""Who has the station, and for how long. The state machine acts on it."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress

from profiles.riders import name_key
from profiles.settings import GUEST, Settings
from trainer.background import Job
from trainer.bus.messages import SessionChoices
from trainer.bus.messages.records import SignedIn
from trainer.bus.topics import SEAT
from trainer.errors import UserError
from trainer.history.records.client import RecordsClient, is_same_rider
from trainer.history.records.requests import RecordsUnavailableError, RiderResponse
from trainer.station.planning.session_plan import SessionPlan
from trainer.station.planning.start_defaults import SAME_RIDER_S, StartDefaults
from trainer.station.reporting.publisher import Publish
from trainer.station.rider_check import RiderCheck
from trainer.station.session.session import Session

ABANDONED_PAUSE_S = 1800


class SignIn:
    def __init__(
        self, settings: Settings, records: RecordsClient, background: Executor, publish: Publish
    ) -> None:
        self.defaults = StartDefaults()
        self.rider_check = RiderCheck(records, background)
        self.admission = Job[RiderResponse](background)
        self.vetting = Job[SessionChoices](background)
        self.seen_s = 0.0  # the last sign of anybody
        self._settings = settings
        self._records = records
        self._publish = publish
        self._is_leaving = False
        self._signs: object = None
        self._uses_before_this_turn = records.uses

    @property
    def is_asking(self) -> bool:
        return self.admission.is_pending or self.vetting.is_pending

    @property
    def is_claimed(self) -> bool:
        chosen = self.defaults.chosen
        return self._records.signed_in is not None or (chosen is not None and chosen.rider is not None)

    def is_signed_in(self, found: RiderResponse) -> bool:
        return is_same_rider(found, self._records.signed_in)

    def is_riding(self, found: RiderResponse) -> bool:
        return is_same_rider(found, self._records.riding)

    def is_private(self, session: Session | None) -> bool:
        """A rider may go private in the middle of a session."""
        present = self._records.present
        is_private_now = present is not None and present.member is not None and present.member.private
        is_unknown = self._is_leaving or self.rider_check.is_in_doubt
        return is_private_now or is_unknown or (session is not None and session.plan.private)

    @contextmanager
    def in_private(self) -> Iterator[None]:
        """For a rider who must leave: nothing can be learnt of their wishes any more."""
        self._is_leaving = True
        yield
        self._is_leaving = False

    def is_occupied(self, session: Session | None) -> bool:
        """At home, a session that nobody signed in for stays on show."""
        if self._records.signed_in is not None or (session is not None and self.is_private(session)):
            return True
        return self.has_had_a_guest(session) or (
            self._records.backend.is_public and self.defaults.chosen is not None
        )

    def has_had_a_guest(self, session: Session | None) -> bool:
        """In a gym, where their games must not outlast their turn."""
        is_used = session is not None or self._records.uses != self._uses_before_this_turn
        return self._records.backend.is_public and is_used

    def may_leave_unannounced(self, session: Session) -> bool:
        return self._records.backend.is_public and session.plan.rider is None

    def has_timed_out(self, session: Session | None, now_s: float, *, is_active: bool) -> bool:
        """Call on every tick."""
        phase = session and session.phase
        signs = (phase, self._records.uses, self.defaults.chosen)
        if is_active or signs != self._signs:
            self._signs, self.seen_s = signs, now_s
        limit_s = ABANDONED_PAUSE_S if phase == "paused" else SAME_RIDER_S
        return now_s - self.seen_s > limit_s and self.is_occupied(session) and not self.is_asking

    def is_anothers(self, plan: SessionPlan, session: Session | None) -> bool:
        if present := self._records.present:
            return not is_same_rider(plan.found, present)
        return plan.rider is not None and (
            self.defaults.signed_in is not None or self.has_had_a_guest(session)
        )

    def is_demo_for(self, plan: SessionPlan) -> bool:
        """What the demo's bot plays is not the ride of whoever has signed in to look around."""
        is_own_rider = name_key(plan.settings.rider) == name_key(self._settings.rider)
        return self._settings.simulate and self.is_signed_in(plan.found) and not is_own_rider

    def ask_to_admit(self, rider: str | None, pin: str | None) -> RiderResponse | None:
        """A guest is returned at once. Anyone else comes from `admission`."""
        if not rider:
            raise UserError(f"Give `rider`: a name, or {GUEST}.", code="invalid")
        if name_key(rider) == GUEST:
            return RiderResponse(member=None)
        self.admission.start(self._records.admit, rider, pin)
        return None

    def ask_to_vet(self, rider: str, choices: SessionChoices) -> None:
        """So that whoever chooses a locked rider is told now, and not by pedals that start nothing."""

        def vet() -> SessionChoices:
            with suppress(RecordsUnavailableError):  # it may be back by the start, which will say if not
                self._records.find(rider)
            return choices

        self.vetting.start(vet)

    def pass_to(self, found: RiderResponse | None, command: str | int | None) -> None:
        self._records.pass_to(found)
        self._uses_before_this_turn = self._records.uses
        self.defaults.sign_in(None if found is None else found.member.profile.name if found.member else GUEST)
        self.announce(command)

    def note_who_rides(self, plan: SessionPlan) -> None:
        records = self._records
        records.riding = _as_called_here(plan.found, records.present) if plan.rider else None
        records.is_locked_out = False

    def forget_who_rode(self) -> None:
        self._records.riding = None

    def keep_cap(self, now_s: float) -> None:
        if member := self._records.member:
            self.defaults.keep_cap(member.profile.load_cap_w, now_s)

    def update_rider(self, changed: RiderResponse) -> tuple[str, str] | None:
        """Their old name and their new one, if that has changed."""
        before = self._records.present
        self._records.update(changed)
        self._records.changes += 1
        if not (before and before.member and changed.member):
            return None
        old, new = before.member.profile.name, changed.member.profile.name
        if old == new:
            return None
        self.defaults.rename(old, new)
        self.announce()
        return old, new

    def announce(self, command: str | int | None = None) -> None:
        member = self._records.member
        rider = member.profile.name if member else None
        self._publish(SEAT, SignedIn(rider=rider, turn=self._records.turn, command=command))


def _as_called_here(found: RiderResponse, present: RiderResponse | None) -> RiderResponse:
    """A new name is left for the check to find, since it must also reach their programme and choices."""
    if not (present and present.member and found.member and is_same_rider(found, present)):
        return found
    profile = found.member.profile.model_copy(update={"name": present.member.profile.name})
    return found.model_copy(update={"member": found.member.model_copy(update={"profile": profile})})
