"""Follows who has the station, and renews the phones' token whenever it passes to someone else."""

from collections import OrderedDict
from collections.abc import Callable

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from trainer.bus.messages import Command
from trainer.bus.records import Seat
from trainer.records.records import Records
from trainer.web.guard.access import is_own_screen
from trainer.web.guard.keys import Keys, Role, Visit

SEATING_ACTIONS = ("sign_in", "start")
MAX_CLAIMS = 256


class Seating:
    def __init__(self, keys: Keys, on_renewal: Callable[[], object]) -> None:
        self._keys = keys
        self._on_renewal = on_renewal
        self._claims: OrderedDict[str | int | None, str] = OrderedDict()
        self.seat: Seat | None = None

    def note(self, command: Command, visit: Visit) -> None:
        """If this command takes the seat, its sender is spared. An id that two have used spares neither."""
        if command.action not in SEATING_ACTIONS:
            return
        is_first = self._claims.get(command.id, visit.credential) == visit.credential
        self._claims[command.id] = visit.credential if is_first else ""
        if len(self._claims) > MAX_CLAIMS:
            self._claims.popitem(last=False)

    def hear(self, seat: Seat) -> bool:
        """Whether a signed-in rider has left. One who signs in after riding keeps that ride's report."""
        before, self.seat = self.seat, seat
        if before is None or before.turn == seat.turn:
            return False
        self._keys.renew(Role.RIDER, sparing=self._claims.get(seat.command, ""))
        self._claims.clear()
        self._on_renewal()
        return before.rider is not None

    def in_step_with(self, records: Records) -> Middleware:
        """The records know of a new rider at once, but the token is renewed only when the broker tells."""

        @web.middleware
        async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
            member, heard_of = records.member, self.seat and self.seat.rider
            is_behind = member is not None and member.profile.name != heard_of
            if is_behind and request.path.split("/")[1:2] == ["me"] and not is_own_screen(request):
                refusal = {"error": "The station is changing riders. Try again in a moment."}
                return web.json_response(refusal, status=web.HTTPServiceUnavailable.status_code)
            return await handler(request)

        return check
