"""Who may use the gateway. Every route needs the token, unless it is named as public."""

import hmac
import re
import secrets
import time
from collections import OrderedDict
from collections.abc import Collection
from ipaddress import ip_address

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler, Middleware

from trainer.bus.loopback import LOOPBACK
from trainer.web.rate_limit import RateLimit

TOKEN_BYTES = 16
GUESSES_AT_ONCE = 5
GUESS_EVERY_S = 5
MAX_GUESSERS = 1024
COOKIE_LIFE_S = 30 * 24 * 3600

_PORT = re.compile(r":\d{1,5}$")
_LOCAL_NAMES = (LOOPBACK, "localhost", "[::1]")
_CHALLENGE = {hdrs.WWW_AUTHENTICATE: "Bearer"}
_WRONG_TOKEN = {hdrs.WWW_AUTHENTICATE: 'Bearer error="invalid_token"'}


def new_token() -> str:
    return secrets.token_urlsafe(TOKEN_BYTES)


def is_own_screen(request: web.Request) -> bool:
    """Whether the browser is on the station's own computer, which needs no token."""
    return request.remote is not None and ip_address(request.remote).is_loopback


class Guesses:
    """Counted by address, so that one guesser locks nobody else out."""

    def __init__(self) -> None:
        self._limits: OrderedDict[str, RateLimit] = OrderedDict()

    def are_spent(self, address: str, now_s: float) -> bool:
        return address in self._limits and self._limits[address].is_spent(now_s)

    def count(self, address: str, now_s: float) -> None:
        self._limits.setdefault(address, RateLimit(1 / GUESS_EVERY_S, GUESSES_AT_ONCE)).allows(now_s)
        self._limits.move_to_end(address)
        if len(self._limits) > MAX_GUESSERS:
            self._limits.popitem(last=False)


def guard(token: str | None, public: Collection[Handler]) -> Middleware:
    """With no token, nobody but the station's own screen gets past the `public` handlers."""
    guesses = Guesses()

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        _refuse_other_sites(request)
        if not (is_own_screen(request) or request.match_info.handler in public):
            _demand(token, request, guesses)
        return await handler(request)

    return check


async def join(request: web.Request) -> web.Response:
    """Whoever gets here has passed the guard. A scanned token becomes a cookie, which scripts cannot read."""
    response = web.Response(status=web.HTTPNoContent.status_code)
    if not is_own_screen(request):
        response.set_cookie(
            _cookie_name(request), _offered(request), max_age=COOKIE_LIFE_S, httponly=True, samesite="Strict"
        )
    return response


def _refuse_other_sites(request: web.Request) -> None:
    """Any site open in a browser can reach us, by our address or by pointing its own name at it."""
    host = request.headers.get(hdrs.HOST, "").lower()
    names = _LOCAL_NAMES if is_own_screen(request) else reached_at(request)[:1]
    if _PORT.sub("", host) not in names:
        raise web.HTTPForbidden(text=f"Open this page as {' or '.join(names)}.")
    own_origin = f"http://{host}"
    if request.headers.get(hdrs.ORIGIN, own_origin).lower() != own_origin:
        raise web.HTTPForbidden(text="Pages from other sites may not use this station.")


def _demand(token: str | None, request: web.Request, guesses: Guesses) -> None:
    offered, address, now_s = _offered(request), request.remote or "", time.monotonic()
    if not offered or token is None:
        raise web.HTTPUnauthorized(headers=_CHALLENGE, text="Scan the code on the station's screen.")
    if guesses.are_spent(address, now_s):
        raise web.HTTPTooManyRequests(
            headers={hdrs.RETRY_AFTER: str(GUESS_EVERY_S)},
            text=f"Too many wrong codes. Try again in {GUESS_EVERY_S} seconds.",
        )
    if not hmac.compare_digest(offered.encode(errors="replace"), token.encode()):
        guesses.count(address, now_s)
        raise web.HTTPUnauthorized(headers=_WRONG_TOKEN, text="That code is out of date. Scan the new one.")


def _offered(request: web.Request) -> str:
    scanned = request.headers.get(hdrs.AUTHORIZATION, "").removeprefix("Bearer ")
    return scanned or request.cookies.get(_cookie_name(request), "")


def _cookie_name(request: web.Request) -> str:
    """A browser shares cookies between ports, and stations may share a computer."""
    return f"station-{reached_at(request)[1]}"


def reached_at(request: web.Request) -> tuple[str, int]:
    address: tuple[str, int] = request.get_extra_info("sockname", (LOOPBACK, 0))
    return address
