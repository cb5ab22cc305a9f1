"""Who may use a station's or a kiosk's server. Every route needs a token, unless it is named as public."""

import re
import time
from collections.abc import Collection, Mapping
from datetime import timedelta
from ipaddress import ip_address

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler, Middleware

from trainer.bus.listen import LOOPBACK
from trainer.web.auth.certificate import Certificate
from trainer.web.auth.rate_limit import RateLimits
from trainer.web.auth.tokens import STAFF_LIFE, AccessRole, AuthenticatedRequest, TokenStore

GUESSES_AT_ONCE, GUESS_EVERY_S = 5, 5
REQUESTS_AT_ONCE, REQUESTS_PER_S = 300, 50
COOKIE_LIFE = timedelta(days=400)  # the most that a browser allows; it is the token that ends a cookie
HEALTH = "/health"
LOCAL_NAMES = (LOOPBACK, "localhost", "[::1]")

_PORT = re.compile(r":\d{1,5}$")
_CALLER = web.RequestKey("caller", AuthenticatedRequest)
_TOKENS = web.RequestKey("tokens", TokenStore)


def guard(
    tokens: TokenStore,
    *,
    public: Collection[Handler],
    own_screen: AccessRole,
    only: Mapping[Handler, Collection[AccessRole]] | None = None,
    link_posts: Handler | None = None,
    certificate: Certificate | None = None,
) -> Middleware:
    """A handler in `only` is for the roles given there, and for the own screen, which needs no token.

    Any other is open to riders and staff, and to the wall for reading. The wall may also open a link and
    use `link_posts`, so whoever takes a link's messages must ask `caller.role.may_command`.
    """
    requests = RateLimits(REQUESTS_PER_S, REQUESTS_AT_ONCE)
    guesses = RateLimits(1 / GUESS_EVERY_S, GUESSES_AT_ONCE)

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        is_own, wanted = is_own_screen(request), request.match_info.handler
        _screen(request, requests, certificate)
        if wanted in public:
            return await handler(request)
        needs_no_token = is_own and (own_screen.may_command or not _brings_token(tokens, request))
        caller = AuthenticatedRequest(own_screen) if needs_no_token else _admit(tokens, request, guesses)
        if only and wanted in only:
            is_allowed = is_own or caller.role in only[wanted]
        else:
            only_reads = request.method in (hdrs.METH_GET, hdrs.METH_HEAD) or wanted in (join, link_posts)
            is_allowed = caller.role.may_command or (caller.role is AccessRole.WALL and only_reads)
        if not is_allowed:
            raise web.HTTPForbidden(text=f"The {caller.role}'s code does not allow that.")
        request[_CALLER], request[_TOKENS] = caller, tokens
        with tokens.in_use_by(caller):
            response = await _while_it_lasts(caller, request, handler)
        if wanted == link_posts and not is_own:  # the link has a limit of its own
            requests.refund(request.remote or "")
        return response

    return check


def screening(certificate: Certificate) -> Middleware:
    """What `guard` asks of every request, for a server that has no tokens and admits callers itself."""
    requests = RateLimits(REQUESTS_PER_S, REQUESTS_AT_ONCE)

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        _screen(request, requests, certificate)
        return await handler(request)

    return check


async def join(request: web.Request) -> web.Response:
    """Whoever gets here has passed the guard. A scanned token becomes a cookie, which scripts cannot read."""
    response, caller = web.Response(status=web.HTTPNoContent.status_code), caller_of(request)
    if caller.credential:
        response.set_cookie(
            _cookie_name(request),
            request[_TOKENS].pass_for(caller),
            max_age=int((STAFF_LIFE if caller.role is AccessRole.STAFF else COOKIE_LIFE).total_seconds()),
            httponly=True,
            samesite="Strict",
            secure=request.secure,
        )
    return response


def caller_of(request: web.Request) -> AuthenticatedRequest:
    return request[_CALLER]


def is_own_screen(request: web.Request) -> bool:
    """Whether the browser is on the server's own computer, and asks for it by a name that only it can."""
    is_near = request.remote is not None and ip_address(request.remote).is_loopback
    return is_near and _host_name(request) in LOCAL_NAMES


def reached_at(request: web.Request) -> tuple[str, int]:
    address: tuple[str, int] = request.get_extra_info("sockname", (LOOPBACK, 0))
    return address


async def _while_it_lasts(
    caller: AuthenticatedRequest, request: web.Request, handler: Handler
) -> web.StreamResponse:
    """A request held open must not outlive its token, and be answered for the next rider."""
    async with caller.lasting():
        response = await handler(request)
        if response.prepared or not caller.is_over:
            return response
    raise _out_of_date()


def _screen(request: web.Request, requests: RateLimits, certificate: Certificate | None) -> None:
    is_own = is_own_screen(request)
    if not (is_own or requests.allows(request.remote or "", time.monotonic())):
        raise too_many("Too many requests. Try again in a moment.", retry_s=1)
    _refuse_other_sites(request, certificate.names if certificate else ())
    if certificate and not (request.secure or is_own):
        _send_to_https(request)


def _send_to_https(request: web.Request) -> None:
    """No page is served in clear, so none can send a PIN or a token that way. Only `/health` is answered."""
    origin = f"https://{_host_name(request)}:{reached_at(request)[1]}"
    if hdrs.AUTHORIZATION in request.headers or request.method not in (hdrs.METH_GET, hdrs.METH_HEAD):
        # A program that was redirected would go on sending it in clear, and nobody would know.
        raise web.HTTPForbidden(text=f"Other devices must use HTTPS: {origin}/")
    if request.path != HEALTH:
        raise web.HTTPTemporaryRedirect(f"{origin}/{str(request.rel_url).removeprefix('/')}")


def _refuse_other_sites(request: web.Request, certified: Collection[str]) -> None:
    """Any site open in a browser can reach us, by our address or by pointing its own name at it."""
    names = [*(name for name in certified if name not in LOCAL_NAMES), reached_at(request)[0]]
    if not (is_own_screen(request) or _host_name(request) in names):
        raise web.HTTPForbidden(text=f"Open this page as {' or '.join(names)}.")
    own_origin = f"{request.scheme}://{request.headers[hdrs.HOST].lower()}"
    if request.headers.get(hdrs.ORIGIN, own_origin).lower() != own_origin:
        raise web.HTTPForbidden(text="Pages from other sites may not use this one.")


def _brings_token(tokens: TokenStore, request: web.Request) -> bool:
    """A cookie that has run out is none: it must not shut the own screen out."""
    cookie = request.cookies.get(_cookie_name(request), "")
    return hdrs.AUTHORIZATION in request.headers or tokens.role_of(cookie) is not None


def _admit(tokens: TokenStore, request: web.Request, guesses: RateLimits) -> AuthenticatedRequest:
    address, now_s = request.remote or "", time.monotonic()
    scanned = request.headers.get(hdrs.AUTHORIZATION, "").removeprefix("Bearer ")
    offered = [each for each in (scanned, request.cookies.get(_cookie_name(request))) if each]
    if not offered:
        raise web.HTTPUnauthorized(
            headers={hdrs.WWW_AUTHENTICATE: "Bearer"}, text="Scan the code on the screen."
        )
    if scanned and guesses.is_spent(address, now_s):
        raise too_many(f"Too many wrong codes. Try again in {GUESS_EVERY_S} seconds.", GUESS_EVERY_S)
    for credential in offered:
        if role := tokens.role_of(credential):
            return AuthenticatedRequest(role, credential)
    if scanned:  # the last rider's page, still asking with its cookie, must not lock its owner out
        guesses.allows(address, now_s)
    raise _out_of_date()


def _out_of_date() -> web.HTTPUnauthorized:
    return web.HTTPUnauthorized(
        headers={hdrs.WWW_AUTHENTICATE: 'Bearer error="invalid_token"'},
        text="That code is out of date. Scan the new one.",
    )


def too_many(text: str, retry_s: int) -> web.HTTPTooManyRequests:
    return web.HTTPTooManyRequests(headers={hdrs.RETRY_AFTER: str(retry_s)}, text=text)


def _host_name(request: web.Request) -> str:
    return _PORT.sub("", request.headers.get(hdrs.HOST, "").lower())


def _cookie_name(request: web.Request) -> str:
    """A browser shares cookies between ports, and stations may share a computer."""
    return f"station-{reached_at(request)[1]}"
