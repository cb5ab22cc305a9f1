"""The records of a station in a gym, which the kiosk keeps. What it cannot take yet waits on the station."""

import json
import threading
from contextlib import suppress

from devices.status import DeviceState, DeviceStatus
from profiles.settings import GUEST
from trainer.atomic_write import make_folder, write_atomically
from trainer.errors import UserError
from trainer.history.database.errors import StoreError
from trainer.history.database.ride_recorder import RideRecorder
from trainer.history.records.interface import Records
from trainer.history.records.requests import (
    LookUp,
    ReadMember,
    RecordsUnavailableError,
    RiderResponse,
    SaveComfort,
    StoredRider,
)
from trainer.history.records.rpc import RpcClient
from trainer.history.records.upload_queue import UploadQueue

_COMFORT_SUFFIX = ".comfort-1"  # after the rider's identity. The number is the format's version
_NAME = "the gym's records"
_KIOSK_AWAY = DeviceStatus(
    DeviceState.DOWN,
    _NAME,
    problem=f"The gym's kiosk does not answer, so members can start only as {GUEST}.",
    fix="Check that the kiosk is running. Sessions are held here until it is back.",
)
_NAME_SHARED = DeviceStatus(
    DeviceState.DOWN,
    "this station's name",
    problem="Another station has started with this one's name, and each obeys the other's commands.",
    fix="Give the other a name and an account of its own, then restart this one.",
)


class KioskRecords:
    is_public, rides_add_riders, is_remote = True, False, True

    def __init__(self, upload_queue: UploadQueue, local: Records) -> None:
        self.rpc = RpcClient()
        self.ask = self.rpc.ask
        self.recorder: RideRecorder | None = upload_queue.recorder
        self.has_duplicate_name = False
        self._queue = upload_queue
        self._local = local
        self._comfort_lock = threading.Lock()  # so that an unsent change cannot overtake a newer one

    def look_up(self, rider: str) -> RiderResponse:
        """Whoever rode here before there was a kiosk still has their cap, unless it has since met them."""
        found = self.ask(LookUp(rider=rider), RiderResponse)
        if found.member or (here := self._local.look_up(rider)).member is None:
            return found
        there = self.ask(ReadMember(**here.credentials, with_history=True), RiderResponse)
        return found if there.member or there.is_deleted else here

    def save_comfort(self, change: SaveComfort) -> RiderResponse:
        file = self._queue.folder / f"{change.identity}{_COMFORT_SUFFIX}"
        with self._comfort_lock:
            try:
                found = self.ask(change, RiderResponse)
            except RecordsUnavailableError:
                with suppress(UserError):  # the caller still has it, and tries again
                    make_folder(file.parent)
                    write_atomically(file, change.model_dump_json(exclude={"identity"}).encode())
                raise
            with suppress(OSError):
                file.unlink()
        return found

    def send_unsent_comfort(self) -> None:
        with self._comfort_lock, suppress(OSError, RecordsUnavailableError):  # it is tried again
            for file in list(self._queue.folder.glob(f"*{_COMFORT_SUFFIX}")):
                try:
                    self.ask(SaveComfort(identity=file.stem, **json.loads(file.read_bytes())), RiderResponse)
                except RecordsUnavailableError:
                    raise
                except (UserError, ValueError, TypeError):
                    pass  # a new PIN, or a damaged file: waiting mends neither
                file.unlink()

    def with_unsent(self, member: StoredRider) -> StoredRider:
        with suppress(StoreError):  # the recorder reports it
            if ftp_w := self._queue.measured_ftp_w(member.identity):
                profile = member.profile.model_copy(update={"ftp_w": ftp_w, "ftp_given": True})
                return member.model_copy(update={"profile": profile, "tested": True})
        return member

    def devices(self) -> dict[str, DeviceStatus]:
        return {"kiosk": self._status()} | ({"station": _NAME_SHARED} if self.has_duplicate_name else {})

    def _status(self) -> DeviceStatus:
        if not self.rpc.has_news.is_set():
            return DeviceStatus(DeviceState.SEARCHING, _NAME)
        if not self.rpc.is_online:
            return _KIOSK_AWAY
        if error := self._queue.error:
            problem = f"A session has not reached the kiosk. {error}"
            return DeviceStatus(DeviceState.DOWN, _NAME, problem, "It is held here and sent again.")
        return DeviceStatus(DeviceState.CONNECTED, _NAME)
