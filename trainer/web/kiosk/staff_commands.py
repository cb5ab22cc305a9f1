"""The staff's commands, from the page to the station's reply."""

import secrets
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from devices.status import DeviceState
from trainer.bus.messages import Command
from trainer.bus.topics import REPLY
from trainer.web.kiosk.gym import GymSnapshot
from trainer.web.kiosk.messages import WallOrder, WallReply
from trainer.web.kiosk.station_state import parsed
from trainer.web.kiosk.summaries import MAX_SENTENCE
from trainer.web.kiosk.wall_client import WallClient

REPLY_LIMIT_S = 10.0
START_EXPIRY = timedelta(seconds=30)
MAX_AWAITED = 512


class _Awaited(NamedTuple):
    viewer: WallClient
    request: WallOrder
    until_s: float


class StaffCommands:
    def __init__(self, send: Callable[[str, Command], None]) -> None:
        self._send = send
        self._awaited: dict[tuple[str, object], _Awaited] = {}

    def give(self, viewer: WallClient, request: WallOrder, snapshot: GymSnapshot, now_s: float) -> None:
        if refusal := self._refusal(viewer, request, snapshot):
            _answer(viewer, request, refusal)
            return
        # Someone may sign in while the command is on its way, so the station checks too.
        choices = request.choices.model_dump() | {"if_free": True} if request.action == "start" else {}
        # A late start would load a bike unasked. A stop must work however wrong the station's clock is.
        expires_at = datetime.now(UTC) + START_EXPIRY if request.action in ("start", "resume") else None
        command_id = f"kiosk-{secrets.token_hex(8)}"
        command = Command(id=command_id, action=request.action, expires_at=expires_at, **choices)
        self._awaited[request.station, command.id] = _Awaited(viewer, request, now_s + REPLY_LIMIT_S)
        self._send(request.station, command)

    def on_reply(self, station: str, payload: bytes, retained: bool) -> None:
        reply = None if retained else parsed(REPLY, payload)
        if reply and (awaited := self._awaited.pop((station, reply.id), None)):
            error = None if reply.ok else (reply.error or "The station refused.")[:MAX_SENTENCE]
            _answer(awaited.viewer, awaited.request, error)

    def give_up_on_late_replies(self, now_s: float) -> None:
        for key in [key for key, awaited in self._awaited.items() if now_s >= awaited.until_s]:
            viewer, request, _ = self._awaited.pop(key)
            _answer(
                viewer, request, f"{request.station} did not answer. Look at the bike before trying again."
            )

    def _refusal(self, viewer: WallClient, request: WallOrder, snapshot: GymSnapshot) -> str | None:
        card = snapshot.stations.get(request.station)
        if viewer.role != "staff":
            return "Only staff may do that. Open the staff's link, which `trainer kiosk links` shows."
        if snapshot.gym.broker.state is not DeviceState.CONNECTED:
            return "The kiosk cannot reach the broker just now, so no station can hear it."
        if card is None:
            return "There is no such station."
        if card.presence != "live":
            return f"{card.name} is not answering. Check its power and its network."
        if card.loading:
            return f"{card.name} is still starting. Try again in a moment."
        if request.action == "start" and card.occupied:
            return f"{card.name} is in use. Its rider starts it, or signs out."
        if len(self._awaited) >= MAX_AWAITED:
            return "Too many orders are waiting for an answer. Try again in a moment."
        return None


def _answer(viewer: WallClient, request: WallOrder, error: str | None) -> None:
    viewer.replies.append(WallReply(id=request.id, station=request.station, ok=error is None, error=error))
