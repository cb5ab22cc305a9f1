"""The records of a station that has no kiosk."""

from pathlib import Path
from typing import cast

from devices.status import DeviceStatus
from trainer.history.database.ride_recorder import RideRecorder
from trainer.history.records.interface import R
from trainer.history.records.requests import LookUp, Request, RiderResponse, SaveComfort, StoredRider
from trainer.history.records.server import RecordsServer


class LocalRecords:
    is_public, rides_add_riders, is_remote = False, True, False
    recorder: RideRecorder | None = None

    def __init__(self, data_dir: Path, station: str) -> None:
        self._server = RecordsServer(data_dir, needs_pin=False)
        self._station = station

    def ask(self, request: Request, response: type[R]) -> R:
        return cast("R", self._server.serve(self._station, request))

    def look_up(self, rider: str) -> RiderResponse:
        return self.ask(LookUp(rider=rider), RiderResponse)

    def save_comfort(self, change: SaveComfort) -> RiderResponse:
        return self.ask(change, RiderResponse)

    def with_unsent(self, member: StoredRider) -> StoredRider:
        return member

    def devices(self) -> dict[str, DeviceStatus]:
        return {}
