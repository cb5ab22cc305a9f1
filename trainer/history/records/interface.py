"""Where a station's riders are kept: in its own database, or at a gym's kiosk."""

from typing import Protocol, TypeVar

from pydantic import BaseModel

from devices.status import DeviceStatus
from trainer.history.database.ride_recorder import RideRecorder
from trainer.history.records.requests import Request, RiderResponse, SaveComfort, StoredRider

R = TypeVar("R", bound=BaseModel)


class Records(Protocol):
    """Every method but `devices` waits for a disk or the broker."""

    is_public: bool  # strangers take turns, so nobody is listed to displays, and guests leave unannounced
    rides_add_riders: bool  # a ride under a new name stores a rider, who has no PIN
    is_remote: bool  # riders may change elsewhere while the station is cut off from the broker
    recorder: RideRecorder | None  # if rides do not go into the station's own history

    def ask(self, request: Request, response: type[R]) -> R: ...

    def look_up(self, rider: str) -> RiderResponse: ...

    def save_comfort(self, change: SaveComfort) -> RiderResponse: ...

    def with_unsent(self, member: StoredRider) -> StoredRider:
        """With what this station knows of them and the records do not yet."""

    def devices(self) -> dict[str, DeviceStatus]: ...
