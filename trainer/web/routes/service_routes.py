"""The routes by which a rider connects intervals.icu and Strava. Keys only ever come in."""

import re
import secrets
from typing import Any, NamedTuple

from aiohttp import hdrs, web
from pydantic import BaseModel, ConfigDict, Field

from trainer.errors import UserError
from trainer.history.records.training_requests import (
    ChangeService,
    PublicKey,
    ReadPublicKey,
    ReadServices,
    Services,
)
from trainer.history.uploads.connections import Keys, ServiceName
from trainer.history.uploads.sealing import seal
from trainer.history.uploads.strava import SCOPE, consent_url
from trainer.web.routes.game_requests import small_body
from trainer.web.routes.rider_access import RiderAccess, Route

_KEY = re.compile(r"[!-~]{1,200}")


class _Typed(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True)

    secret: str
    client_id: str = ""


class _Consent(BaseModel):
    """What Strava adds to the address when it sends the rider back."""

    state: str
    code: str = Field(default="", max_length=200)
    scope: str = ""


class _Awaited(NamedTuple):
    turn: str
    state: str
    keys: Keys


class ServiceRoutes:
    def __init__(self, access: RiderAccess, strava_url: str | None) -> None:
        self._access, self._strava_url = access, strava_url
        self._awaited: _Awaited | None = None
        self.routes: list[Route] = [
            ("GET", "/me/services", self._read),
            ("PUT", "/me/services/intervals", self._connect_intervals),
            ("PUT", "/me/services/strava", self._ask_strava),
            ("PUT", "/me/services/strava/consent", self._connect_strava),
            *((method, "/me/services/{service}", self._retry_or_leave) for method in ("POST", "DELETE")),
        ]

    async def _read(self, _: web.Request) -> web.Response:
        access = self._access
        return access.answer(await access.ask(ReadServices(**access.who()), Services), is_a_use=False)

    async def _connect_intervals(self, request: web.Request) -> web.Response:
        who, typed = self._access.who(), _Typed.model_validate_json(await small_body(request))
        if not _KEY.fullmatch(typed.secret):
            raise UserError("Give the API key as intervals.icu shows it, with no spaces.")
        return await self._connect(who, "intervals", Keys(secret=typed.secret))

    async def _ask_strava(self, request: web.Request) -> web.Response:
        self._access.signed_in()
        turn, typed = self._access.records.turn, _Typed.model_validate_json(await small_body(request))
        if not (re.fullmatch("[0-9]{1,20}", typed.client_id) and _KEY.fullmatch(typed.secret)):
            raise UserError("Give your Strava app's client ID, which is a number, and its client secret.")
        self._awaited = _Awaited(turn, secrets.token_urlsafe(), Keys(**dict(typed)))
        back_to = f"{request.url.origin()}/"
        return web.json_response(consent_url(self._strava_url, typed.client_id, back_to, self._awaited.state))

    async def _connect_strava(self, request: web.Request) -> web.Response:
        who, turn = self._access.who(), self._access.records.turn
        consent, awaited = _Consent.model_validate_json(await small_body(request)), self._awaited
        if awaited is None or (turn, consent.state) != (awaited.turn, awaited.state):
            raise UserError("That answer from Strava is out of date. Connect again.")
        self._awaited = None
        if not consent.code or SCOPE not in re.split("[ ,]", consent.scope):
            raise UserError(
                "Strava was not allowed to take uploads. Connect again, and leave that box ticked."
            )
        return await self._connect(who, "strava", awaited.keys.model_copy(update={"code": consent.code}))

    async def _connect(self, who: dict[str, Any], service: ServiceName, keys: Keys) -> web.Response:
        access = self._access
        sealed = seal(keys, (await access.ask(ReadPublicKey(), PublicKey)).key, who["identity"])
        change = ChangeService(**who, service=service, action="connect", sealed=sealed)
        return access.answer(await access.ask(change, Services))

    async def _retry_or_leave(self, request: web.Request) -> web.Response:
        access, action = self._access, "disconnect" if request.method == hdrs.METH_DELETE else "retry"
        change = ChangeService.model_validate(access.who() | {"action": action, **request.match_info})
        return access.answer(await access.ask(change, Services))
