"""Who has the station, and leaving nothing of them behind for the next person."""

from concurrent.futures import Executor, Future
from contextlib import suppress

from profiles.riders import name_key
from profiles.settings import GUEST
from trainer.bus.records import Seat
from trainer.bus.topics import SEAT
from trainer.records.questions import AwayError, Found
from trainer.records.records import Records
from trainer.station.conductor import Conductor
from trainer.station.headset.cockpit import Cockpit
from trainer.station.planning.own_starts import SAME_RIDER_S
from trainer.station.reporting.reporter import Publish

ABANDONED_PAUSE_S = 1800

CommandId = str | int | None


class Seating:
    def __init__(
        self, records: Records, conductor: Conductor, cockpit: Cockpit, disk: Executor, publish: Publish
    ) -> None:
        self.is_held = False  # by a game that is being saved
        self._records = records
        self._conductor = conductor
        self._cockpit = cockpit
        self._disk = disk
        self._publish = publish
        self._admission: Future[Found] | None = None
        self._vetting: Future[None] | None = None
        self._is_announced = self._is_swept = False
        self._signs: object = None
        self._seen_s = 0.0

    @property
    def is_asking(self) -> bool:
        return self._admission is not None or self._vetting is not None

    @property
    def is_private(self) -> bool:
        """A rider may go private in the middle of a session."""
        session, member = self._conductor.session, self._records.member
        return session is not None and (session.plan.private or (member is not None and member.private))

    def ask_to_admit(self, rider: str, pin: str | None) -> None:
        if name_key(rider) == GUEST:
            self._admission = Future()
            self._admission.set_result(Found(member=None))
        else:
            self._admission = self._disk.submit(self._records.admit, rider, pin)

    def admit_once_known(self, command: CommandId, now_s: float) -> bool:
        """Whether they have just sat down. Raises the `UserError` that says why they will not."""
        if self._admission is None or not self._admission.done():
            return False
        admission, self._admission = self._admission, None
        found = admission.result()
        profile = found.member.profile if found.member else None
        name, session = profile.name if profile else GUEST, self._conductor.session
        is_namesake = self._records.is_namesake(found.member)
        if profile and _same(name, self._conductor.own_starts.seated) and not is_namesake:
            self._records.seat(found)
        else:
            if is_namesake or not (profile and session and _same(name, session.settings.rider)):
                self._conductor.clear()
            self._pass_to(found, command)
            self._cockpit.hand_to(name, profile)
        self._seen_s = now_s
        return True

    def ask_to_vet(self, rider: str) -> None:
        """So that whoever chooses a locked rider hears of it now, and not from pedals that start nothing."""
        self._vetting = self._disk.submit(self._vet, rider)

    def is_vetted(self) -> bool:
        """True once. Raises the `UserError` that says why not."""
        if self._vetting is None or not self._vetting.done():
            return False
        vetting, self._vetting = self._vetting, None
        vetting.result()
        return True

    def give_up(self) -> None:
        self._conductor.clear()
        self._pass_to(None, None)
        self._cockpit.hand_to(None, None)

    def follow_start(self, command: CommandId) -> None:
        """A start in another's name takes the station from whoever was signed in."""
        self._records.is_locked_out = False
        session, seated = self._conductor.session, self._conductor.own_starts.seated
        if session and seated and not _same(session.settings.rider, seated):
            self._pass_to(None, command)

    def follow(self, is_anyone_there: bool, now_s: float) -> None:
        conductor, records = self._conductor, self._records
        if not self._is_announced:
            self._announce(None)
        if records.in_gym and not self._is_swept:  # a station that died left its last rider's ratings
            self._is_swept = True
            if conductor.session is None:
                conductor.wipe_what_is_retained()
        signs = (conductor.phase, records.uses)
        if is_anyone_there or signs != self._signs or conductor.phase == "playing" or conductor.is_planning:
            self._signs, self._seen_s = signs, now_s
        limit_s = ABANDONED_PAUSE_S if conductor.phase == "paused" else SAME_RIDER_S
        if now_s - self._seen_s > limit_s and self._is_occupied and not (self.is_asking or self.is_held):
            if conductor.is_in_session:
                conductor.act("stop", now_s)
            elif conductor.session is None and records.member:
                conductor.own_starts.keep_cap(records.member.profile.load_cap_w, now_s)
            self.give_up()

    def close(self) -> None:
        if self._is_occupied:
            self.give_up()

    @property
    def _is_occupied(self) -> bool:
        """At home, a session that nobody signed in for stays on show."""
        is_shared = self._records.in_gym or self.is_private
        return self._records.seated is not None or (is_shared and self._conductor.session is not None)

    def _vet(self, rider: str) -> None:
        with suppress(AwayError):  # it may be back by the start, which will say if it is not
            self._records.look_up(rider)

    def _pass_to(self, found: Found | None, command: CommandId) -> None:
        self._records.seat(found)
        seated = None if found is None else found.member.profile.name if found.member else GUEST
        self._conductor.own_starts.seat(seated)
        self._announce(command)

    def _announce(self, command: CommandId) -> None:
        member, self._is_announced = self._records.member, True
        rider = member.profile.name if member else None
        self._publish(SEAT, Seat(rider=rider, turn=self._records.new_turn(), command=command))


def _same(name: str, other: str | None) -> bool:
    return other is not None and name_key(name) == name_key(other)
