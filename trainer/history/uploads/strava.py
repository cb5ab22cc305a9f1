"""Strava, by an app that the rider has registered: an open-source program can keep no secret of its own."""

import asyncio
from collections.abc import Callable
from datetime import UTC, datetime
from http import HTTPStatus
from typing import Any
from urllib.parse import urlencode

from aiohttp import encode_basic_auth, hdrs
from pydantic import BaseModel, ValidationError
from yarl import URL

from trainer.history.database.whole_rides import WholeRide
from trainer.history.uploads.service import Answer, RefusedError, Service, ServiceError, form_with, labels_of

SCOPE = "activity:write"
SITE = "https://www.strava.com"
# Strava is moving its API, and has named this day for the end of the old address.
OLD_API, NEW_API, MOVED_UNIX_S = (
    f"{SITE}/api/v3",
    "https://api-v3.strava.com",
    datetime(2027, 6, 1, tzinfo=UTC).timestamp(),
)
REFRESH_EARLY_S = 600
LIMIT_WINDOW_S = 900  # its counts start afresh on each quarter of an hour
NOT_ACCEPTED = "Strava does not accept the app's ID and secret, or your consent. Connect again."
FORBIDDEN = "Strava refuses your app. Check its athlete limit and your subscription, then try again."


class _Tokens(BaseModel):
    access_token: str
    refresh_token: str
    expires_in: float


def oauth_url(api_url: str | None, path: str) -> str:
    """It stays at the site, wherever the API is. Only a stand-in has its own."""
    is_stravas = not api_url or (URL(api_url).host or "").endswith(".strava.com")
    return f"{SITE if is_stravas else URL(api_url or '').origin()}/oauth/{path}"


def consent_url(api_url: str | None, client_id: str, back_to: str, state: str) -> str:
    query = {"client_id": client_id, "redirect_uri": back_to, "response_type": "code", "scope": SCOPE}
    return f"{oauth_url(api_url, 'authorize')}?{urlencode(query | {'state': state})}"


class Strava(Service):
    name = "strava"

    async def check(self) -> None:
        if self._keys.code:
            await self._get_tokens(grant_type="authorization_code", code=self._keys.code)

    async def upload(self, ride: WholeRide, fit: bytes, queued: int | None) -> int | None:
        """An upload is only queued at first. One that it has had before ends in an error that says so."""
        fields = labels_of(ride) | {"data_type": "fit", "trainer": "1"}
        if queued is not None:
            answer = await self._as_athlete("GET", f"uploads/{queued}")
        if queued is None or answer.status == HTTPStatus.NOT_FOUND:
            answer = await self._as_athlete("POST", "uploads", lambda: form_with(ride, fit, fields))
        if answer.field("activity_id") or "duplicate of" in str(answer.field("error")):
            return None
        if answer.field("error") or answer.status == HTTPStatus.BAD_REQUEST:
            raise RefusedError("it could not read the file")
        if answer.status not in (HTTPStatus.OK, HTTPStatus.CREATED) or not isinstance(
            answer.field("id"), int
        ):
            raise self._unexpected(answer.status)
        return int(answer.field("id"))

    async def leave(self) -> None:
        keys = self._keys
        if keys.refresh_token:
            login = {hdrs.AUTHORIZATION: encode_basic_auth(keys.client_id, keys.secret)}
            await self._call(
                "POST", oauth_url(self._url, "revoke"), headers=login, data={"token": keys.refresh_token}
            )

    def _usual_wait_s(self) -> float:
        return LIMIT_WINDOW_S - self._clock() % LIMIT_WINDOW_S

    async def _as_athlete(self, method: str, path: str, form: Callable[[], Any] = lambda: None) -> Answer:
        url = f"{self._url or (OLD_API if self._clock() < MOVED_UNIX_S else NEW_API)}/{path}"
        for is_second_try in (False, True):  # a token may be ended before its time
            if is_second_try or self._clock() > self._keys.expires_unix_s - REFRESH_EARLY_S:
                await self._get_tokens(grant_type="refresh_token", refresh_token=self._keys.refresh_token)
            bearer = {hdrs.AUTHORIZATION: f"Bearer {self._keys.access_token}"}
            answer = await self._call(method, url, headers=bearer, data=form())
            if answer.status == HTTPStatus.FORBIDDEN:
                raise ServiceError(FORBIDDEN, needs_rider=True)
            if answer.status != HTTPStatus.UNAUTHORIZED:
                return answer
        raise ServiceError(NOT_ACCEPTED, needs_rider=True)

    async def _get_tokens(self, **grant: str) -> None:
        """The answer may end the old refresh token, so even a station that is stopping waits to store it."""
        exchange = asyncio.create_task(self._exchange(grant))
        try:
            await asyncio.shield(exchange)
        except asyncio.CancelledError:
            await asyncio.gather(exchange, return_exceptions=True)
            raise

    async def _exchange(self, grant: dict[str, str]) -> None:
        app = {"client_id": self._keys.client_id, "client_secret": self._keys.secret}
        answer = await self._call("POST", oauth_url(self._url, "token"), data=app | grant)
        if answer.status in (HTTPStatus.BAD_REQUEST, HTTPStatus.UNAUTHORIZED):
            raise ServiceError(NOT_ACCEPTED, needs_rider=True)
        if answer.status == HTTPStatus.FORBIDDEN:
            raise ServiceError(FORBIDDEN, needs_rider=True)
        try:
            tokens = _Tokens.model_validate(answer.body)
        except ValidationError:
            raise self._unexpected(answer.status) from None
        fresh = tokens.model_dump(exclude={"expires_in"})
        self._keys = self._keys.model_copy(
            update=fresh | {"code": "", "expires_unix_s": self._clock() + tokens.expires_in}
        )
        await self._keep(self._keys)
