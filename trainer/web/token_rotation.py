"""Follows who has the station, and renews the phones' token whenever it passes to someone else."""

from collections import OrderedDict
from collections.abc import Callable

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from trainer.bus.messages import Command
from trainer.bus.messages.records import SignedIn
from trainer.history.records.client import RecordsClient
from trainer.web.auth.access import is_own_screen
from trainer.web.auth.tokens import AccessRole, AuthenticatedRequest, TokenStore

TOKEN_ROTATION_ACTIONS = ("sign_in", "start")
MAX_CLAIMS = 256
_RIDERS_OWN = ("me", "games", "unreadable-games", "game-author")


class TokenRotation:
    def __init__(
        self, tokens: TokenStore, records: RecordsClient | None, on_renewal: Callable[[], object]
    ) -> None:
        self._tokens = tokens
        self._records = records
        self._on_renewal = on_renewal
        self._claims: OrderedDict[str | int | None, str] = OrderedDict()
        self.signed_in: SignedIn | None = None

    @property
    def turn(self) -> str | None:
        """The records know of a new one at once, with no broker in between."""
        if self._records:
            return self._records.turn
        return self.signed_in.turn if self.signed_in else None

    @property
    def is_behind(self) -> bool:
        """The broker has yet to tell of the present turn, so phones still hold the last one's token."""
        if self.signed_in is None:
            return self._records is not None and self._records.member is not None
        return self.signed_in.turn != self.turn

    def note(self, command: Command, caller: AuthenticatedRequest) -> None:
        """The sender of a command that takes over is spared. An id that two have used spares neither."""
        if command.action not in TOKEN_ROTATION_ACTIONS:
            return
        is_first = self._claims.get(command.id, caller.credential) == caller.credential
        self._claims[command.id] = caller.credential if is_first else ""
        if len(self._claims) > MAX_CLAIMS:
            self._claims.popitem(last=False)

    def on_sign_in(self, signed_in: SignedIn) -> bool:
        """Whether someone has left. One who signs in after riding keeps that ride's report."""
        before, self.signed_in = self.signed_in, signed_in
        if before is None or before.turn == signed_in.turn:
            return False
        self._tokens.renew(AccessRole.RIDER, sparing=self._claims.get(signed_in.command, ""))
        self._claims.clear()
        self._on_renewal()
        return before.rider is not None or signed_in.rider is None

    def in_step(self) -> Middleware:
        @web.middleware
        async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
            is_personal = request.path.removeprefix("/").partition("/")[0] in _RIDERS_OWN
            if is_personal and self.is_behind and not is_own_screen(request):
                refusal = {"error": "The station is changing riders. Try again in a moment."}
                return web.json_response(refusal, status=web.HTTPServiceUnavailable.status_code)
            return await handler(request)

        return check
