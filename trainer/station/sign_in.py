"""Who has the station, and leaving nothing of them behind for the next person."""

from concurrent.futures import Executor, Future
from contextlib import suppress

from profiles.riders import name_key
from profiles.settings import GUEST, Settings
from trainer.bus.messages.records import SignedIn
from trainer.bus.topics import SEAT
from trainer.history.records.client import RecordsClient, is_same_rider
from trainer.history.records.requests import RecordsUnavailableError, RiderResponse
from trainer.station.headset_ui import HeadsetUi
from trainer.station.lifecycle import SessionLifecycle
from trainer.station.planning.session_plan import SessionPlan
from trainer.station.planning.start_defaults import SAME_RIDER_S
from trainer.station.reporting.publisher import Publish
from trainer.station.rider_check import MustLeaveError, RiderCheck

ABANDONED_PAUSE_S = 1800

CommandId = str | int | None


class SignIn:
    def __init__(
        self,
        settings: Settings,
        records: RecordsClient,
        lifecycle: SessionLifecycle,
        headset_ui: HeadsetUi,
        disk: Executor,
        publish: Publish,
    ) -> None:
        self.is_held = False  # by a game that is being saved
        self._settings = settings
        self._records = records
        self._check = RiderCheck(records, disk)
        self._lifecycle = lifecycle
        self._headset_ui = headset_ui
        self._disk = disk
        self._publish = publish
        self._admission: Future[RiderResponse] | None = None
        self._vetting: Future[None] | None = None
        self._is_announced = self._is_swept = False
        self._is_leaving = False  # and nothing can be learnt of their wishes any more
        self._signs: object = None
        self._seen_s = 0.0
        self._uses_before_this_turn = records.uses

    @property
    def is_asking(self) -> bool:
        return self._admission is not None or self._vetting is not None

    @property
    def is_private(self) -> bool:
        """A rider may go private in the middle of a session."""
        session, present = self._lifecycle.session, self._records.present
        is_private_now = present is not None and present.member is not None and present.member.private
        is_unknown = self._is_leaving or self._check.is_in_doubt
        return is_private_now or is_unknown or (session is not None and session.plan.private)

    @property
    def is_taken(self) -> bool:
        """So that a start by the staff would be stored as somebody's, or end their programme."""
        lifecycle, chosen = self._lifecycle, self._lifecycle.start_defaults.chosen
        is_claimed = self._records.signed_in is not None or (chosen is not None and chosen.rider is not None)
        return is_claimed or lifecycle.is_under_way

    def is_demo_for(self, plan: SessionPlan) -> bool:
        """What the demo's bot plays is not the ride of whoever has signed in to look around."""
        is_own_rider = _same(plan.settings.rider, self._settings.rider)
        return (
            self._settings.simulate
            and is_same_rider(plan.found, self._records.signed_in)
            and not is_own_rider
        )

    def ask_to_admit(self, rider: str, pin: str | None) -> None:
        if name_key(rider) == GUEST:
            self._admission = Future()
            self._admission.set_result(RiderResponse(member=None))
        else:
            self._admission = self._disk.submit(self._records.admit, rider, pin)

    def admit_once_known(self, command: CommandId, now_s: float) -> bool:
        """Whether they have just sat down. Raises the `UserError` that says why they will not."""
        if self._admission is None or not self._admission.done():
            return False
        admission, self._admission = self._admission, None
        found = admission.result()
        profile = found.member.profile if found.member else None
        records = self._records
        if is_same_rider(found, records.signed_in):
            self._update(found)
        else:
            if is_same_rider(found, records.riding):  # they rode first, and signed in after
                self._update(found)
            else:
                self._clear()
            self._pass_to(found, command)
            self._headset_ui.hand_to(profile.name if profile else GUEST, profile)
        self._seen_s = now_s
        return True

    def check_rider(self, rider: str) -> None:
        """So that whoever chooses a locked rider hears of it now, and not from pedals that start nothing."""
        self._vetting = self._disk.submit(self._vet, rider)

    def is_vetted(self) -> bool:
        """True once. Raises the `UserError` that says why not."""
        if self._vetting is None or not self._vetting.done():
            return False
        vetting, self._vetting = self._vetting, None
        vetting.result()
        return True

    def sign_out(self) -> None:
        self._clear()
        self._pass_to(None, None)
        self._headset_ui.hand_to(None, None)

    def end_a_guests_turn(self) -> None:
        """They leave without signing out, and their games must not wait for the next person."""
        if self._has_had_a_guest:
            self.sign_out()

    def follow_start(self, plan: SessionPlan, command: CommandId) -> None:
        """Before it starts. One in another's name takes the station from whoever had it."""
        records, own = self._records, self._lifecycle.start_defaults
        if records.present:
            is_anothers = not is_same_rider(plan.found, records.present)
        else:
            is_anothers = plan.rider is not None and (own.signed_in is not None or self._has_had_a_guest)
        if is_anothers:
            chosen = own.chosen
            self._lifecycle.wipe_what_is_retained()
            self._pass_to(None, command)
            own.chosen = chosen  # the start keeps them only if they are its own
        records.riding = _as_called_here(plan.found, records.present) if plan.rider else None
        records.is_locked_out = False

    def update(self, is_anyone_there: bool, now_s: float) -> None:
        lifecycle, records = self._lifecycle, self._records
        if not self._is_announced:
            self._announce(None)
        if self._settings.broker and not self._is_swept:  # a station that died left its last rider's ratings
            self._is_swept = True
            if lifecycle.session is None:
                lifecycle.wipe_what_is_retained()
        self._follow_the_rider(now_s)
        signs = (lifecycle.phase, records.uses, lifecycle.start_defaults.chosen)
        if is_anyone_there or signs != self._signs or lifecycle.phase == "playing" or lifecycle.is_planning:
            self._signs, self._seen_s = signs, now_s
        limit_s = ABANDONED_PAUSE_S if lifecycle.phase == "paused" else SAME_RIDER_S
        if now_s - self._seen_s > limit_s and self._is_occupied and not (self.is_asking or self.is_held):
            if lifecycle.is_in_session:
                lifecycle.act("stop", now_s)
            elif lifecycle.session is None and records.member:
                lifecycle.start_defaults.keep_cap(records.member.profile.load_cap_w, now_s)
            self.sign_out()

    def close(self) -> None:
        if self._is_occupied:
            self.sign_out()

    @property
    def _is_occupied(self) -> bool:
        """At home, a session that nobody signed in for stays on show."""
        records, lifecycle = self._records, self._lifecycle
        if records.signed_in is not None or (self.is_private and lifecycle.session is not None):
            return True
        return self._has_had_a_guest or (records.in_gym and lifecycle.start_defaults.chosen is not None)

    @property
    def _has_had_a_guest(self) -> bool:
        """In a gym, where their games must not outlast their turn."""
        records = self._records
        is_used = self._lifecycle.session is not None or records.uses != self._uses_before_this_turn
        return records.in_gym and is_used

    def _follow_the_rider(self, now_s: float) -> None:
        lifecycle = self._lifecycle
        try:
            if changed := self._check.take_change(now_s):
                self._update(changed)
        except MustLeaveError:
            self._is_leaving = True
            if lifecycle.is_in_session:
                lifecycle.act("stop", now_s)
            self.sign_out()
            self._is_leaving = False

    def _update(self, changed: RiderResponse) -> None:
        before = self._records.present
        self._records.update(changed)
        self._records.changes += 1
        if (
            before
            and before.member
            and changed.member
            and before.member.profile.name != changed.member.profile.name
        ):
            self._lifecycle.rename(before.member.profile.name, changed.member.profile.name)
            self._announce(None)

    def _clear(self) -> None:
        self._lifecycle.clear()
        self._records.riding = None

    def _vet(self, rider: str) -> None:
        with suppress(RecordsUnavailableError):  # it may be back by the start, which will say if it is not
            self._records.find(rider)

    def _pass_to(self, found: RiderResponse | None, command: CommandId) -> None:
        self._records.pass_to(found)
        self._uses_before_this_turn = self._records.uses
        signed_in = None if found is None else found.member.profile.name if found.member else GUEST
        self._lifecycle.start_defaults.seat(signed_in)
        self._announce(command)

    def _announce(self, command: CommandId) -> None:
        member, self._is_announced = self._records.member, True
        rider = member.profile.name if member else None
        self._publish(SEAT, SignedIn(rider=rider, turn=self._records.turn, command=command))


def _as_called_here(found: RiderResponse, present: RiderResponse | None) -> RiderResponse:
    """A new name is left for the check to find, since it must also reach their programme and choices."""
    if not (present and present.member and found.member and is_same_rider(found, present)):
        return found
    profile = found.member.profile.model_copy(update={"name": present.member.profile.name})
    return found.model_copy(update={"member": found.member.model_copy(update={"profile": profile})})


def _same(name: str, other: str | None) -> bool:
    return other is not None and name_key(name) == name_key(other)
