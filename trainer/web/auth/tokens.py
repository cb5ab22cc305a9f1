"""The tokens of one server, the role that each gives, and the requests that are using them now."""

import asyncio
import contextlib
import hmac
import secrets
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from enum import StrEnum

TOKEN_BYTES = 16
STAFF_LIFE = timedelta(days=7)


class AccessRole(StrEnum):
    RIDER = "rider"
    STAFF = "staff"
    WALL = "wall"
    MONITOR = "monitor"

    @property
    def may_command(self) -> bool:
        return self in (AccessRole.RIDER, AccessRole.STAFF)


@dataclass(eq=False)
class AuthenticatedRequest:
    """One request or link. It is over when its token has been renewed or has expired."""

    role: AccessRole
    credential: str = field(default="", repr=False)  # the own screen has none, and is never shut out
    is_over: bool = False
    _life: asyncio.Timeout | None = None

    def end(self) -> None:
        self.is_over = True
        if self._life:
            self._life.reschedule(0)

    @contextlib.asynccontextmanager
    async def lasting(self) -> AsyncIterator[None]:
        """The block is left as soon as the request is over. Of nested blocks, only the innermost is."""
        outer = self._life
        try:
            async with asyncio.timeout(0 if self.is_over else None) as self._life:
                yield
        except TimeoutError:
            if not self.is_over:
                raise
        finally:
            self._life = outer


def new_token() -> str:
    return secrets.token_urlsafe(TOKEN_BYTES)


class TokenStore:
    """A browser swaps the token for a pass of its own, so that a renewal can spare one phone of several."""

    def __init__(self, tokens: Mapping[AccessRole, str | None]) -> None:
        self._tokens = {role: [token] for role, token in tokens.items() if token}
        self._spared: dict[AccessRole, str] = {}
        self._callers: set[AuthenticatedRequest] = set()

    def token(self, role: AccessRole) -> str | None:
        return next(iter(self._tokens.get(role, [])), None)

    def role_of(self, credential: str) -> AccessRole | None:
        serial = credential.partition(".")[0]
        for role, tokens in self._tokens.items():
            good = [*tokens, *(_pass(token, serial) for token in tokens), self._spared.get(role)]
            if any(each and hmac.compare_digest(_bytes(credential), _bytes(each)) for each in good):
                return role
        return None

    def pass_for(self, caller: AuthenticatedRequest) -> str:
        is_token = caller.credential in self._tokens[caller.role]
        return _pass(caller.credential, new_token()) if is_token else caller.credential

    def renew(self, role: AccessRole, sparing: str = "") -> None:
        if role in self._tokens:
            self._spared[role] = sparing if self.role_of(sparing) is role else ""
            self.replace(role, [new_token()])

    def replace(self, role: AccessRole, tokens: Iterable[str]) -> None:
        """The role's other tokens, their passes and whatever they have open all end now."""
        before, self._tokens[role] = self._tokens.get(role), list(tokens)
        if before == self._tokens[role]:
            return
        for caller in list(self._callers):
            if caller.credential and not caller.is_over and self.role_of(caller.credential) is None:
                caller.end()

    @contextlib.contextmanager
    def in_use_by(self, caller: AuthenticatedRequest) -> Iterator[None]:
        self._callers.add(caller)
        try:
            yield
        finally:
            self._callers.remove(caller)


def _pass(token: str, serial: str) -> str:
    return f"{serial}.{hmac.digest(_bytes(token), _bytes(serial), 'sha256').hex()}"


def _bytes(text: str) -> bytes:
    return text.encode(errors="replace")
