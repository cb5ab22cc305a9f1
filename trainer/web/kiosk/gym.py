"""Every station that the broker tells of, gathered into one snapshot."""

import logging
from collections.abc import Collection
from typing import NamedTuple

from devices.status import DeviceState
from trainer.bus.messages import AvailableChoices, Device
from trainer.bus.topics import RATINGS, SESSION, STATUS, is_station_name
from trainer.web.kiosk.featured import Featured
from trainer.web.kiosk.messages import WallGym, WallLeader, WallMeters, WallPitch, WallStation
from trainer.web.kiosk.station_state import StationState, parsed

MAX_STATIONS = 256
MAX_LAST_RATINGS = 6

log = logging.getLogger(__name__)


class GymSnapshot(NamedTuple):
    """All that any page could be shown at one moment."""

    gym: WallGym
    stations: dict[str, WallStation]
    meters: dict[str, WallMeters]
    pitches: dict[str, WallPitch]
    offers: dict[str, AvailableChoices]


class Gym:
    def __init__(self) -> None:
        self._stations: dict[str, StationState] = {}
        self._featured = Featured()
        self._has_said_full = False

    def on_status(self, name: str, payload: bytes, retained: bool, now_s: float) -> None:
        if not payload:  # how MQTT clears a retained message
            self._stations.pop(name, None)
        elif (status := parsed(STATUS, payload)) and (station := self._admit(name, retained, now_s)):
            station.on_status(status)

    def on_session(self, name: str, payload: bytes, retained: bool, now_s: float) -> None:
        if not payload and name in self._stations:
            self._stations[name].on_session(None, now_s)
        elif (session := parsed(SESSION, payload)) and (station := self._admit(name, retained, now_s)):
            station.on_session(session, now_s)

    def on_ratings(self, name: str, payload: bytes, retained: bool, now_s: float) -> None:
        if not payload and name in self._stations:
            self._stations[name].on_ratings(None, now_s)
        elif (ratings := parsed(RATINGS, payload)) and (station := self._admit(name, retained, now_s)):
            station.on_ratings(ratings, now_s)

    def on_telemetry(self, name: str, payload: bytes, retained: bool) -> None:
        if not retained and name in self._stations:
            self._stations[name].telemetry_slot = payload

    def on_frame(self, name: str, payload: bytes, retained: bool) -> None:
        if not retained and name in self._stations:
            self._stations[name].frame_slot = payload

    def with_a_match(self, names: Collection[str]) -> list[str]:
        return [name for name in names if name in self._stations and self._stations[name].has_match]

    def snapshot(
        self, broker: Device, leaderboard: list[WallLeader], watched: Collection[str], now_s: float
    ) -> GymSnapshot:
        for station in self._stations.values():
            station.refresh(now_s, is_watched=station.name in watched)
            if broker.state is not DeviceState.CONNECTED and not station.is_live:
                station.forget_rider()  # the station, or the broker, says it all again
        listed = [station for station in self._stations.values() if station.is_listed]
        showable = {station.name for station in listed if station.has_match}
        playing = {name for name in showable if self._stations[name].card.phase == "playing"}
        rated = [each for each in listed if each.last_ratings and each.is_live]
        rated.sort(key=lambda each: -each.rated_at_s)
        return GymSnapshot(
            WallGym(
                broker=broker,
                featured=self._featured.choose(playing, showable, now_s),
                last_ratings=[each.last_ratings for each in rated[:MAX_LAST_RATINGS] if each.last_ratings],
                leaderboard=leaderboard,
            ),
            stations={each.name: each.card for each in listed},
            meters={each.name: each.meters for each in listed if each.meters},
            pitches={each.name: each.pitch for each in listed if each.pitch},
            offers={each.name: each.offer for each in listed},
        )

    def _admit(self, name: str, retained: bool, now_s: float) -> StationState | None:
        if name not in self._stations:
            if not (is_station_name(name) and self._make_room(retained)):
                return None
            self._stations[name] = StationState(name)
        station = self._stations[name]
        if not retained:
            station.seen_at_s = now_s
        return station

    def _make_room(self, retained: bool) -> bool:
        """A station that speaks takes the place of the one that has been gone longest."""
        if len(self._stations) < MAX_STATIONS:
            return True
        gone = [] if retained else [station for station in self._stations.values() if not station.is_live]
        if gone:
            del self._stations[min(gone, key=lambda station: station.seen_at_s).name]
        elif not self._has_said_full:
            self._has_said_full = True
            log.warning("The broker tells of over %d stations, so some are not shown.", MAX_STATIONS)
        return bool(gone)
