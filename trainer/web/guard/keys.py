"""The tokens of one server, the role that each gives, and the requests that are using them now."""

import contextlib
import hmac
import secrets
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

TOKEN_BYTES = 16


class Role(StrEnum):
    RIDER = "rider"
    STAFF = "staff"
    WALL = "wall"
    MONITOR = "monitor"

    @property
    def may_command(self) -> bool:
        return self in (Role.RIDER, Role.STAFF)


@dataclass(eq=False)
class Visit:
    """One request or WebSocket. When its token is renewed it is over, and `on_end` is called."""

    role: Role
    credential: str = field(default="", repr=False)  # the own screen has none, and is never shut out
    is_over: bool = False
    on_end: Callable[[], object] = lambda: None


def new_token() -> str:
    return secrets.token_urlsafe(TOKEN_BYTES)


class Keys:
    """A browser swaps the token for a pass of its own, so that a renewal can spare one phone of several."""

    def __init__(self, tokens: Mapping[Role, str | None]) -> None:
        self._tokens = {role: token for role, token in tokens.items() if token}
        self._spared: dict[Role, str] = {}
        self._visits: set[Visit] = set()

    def token(self, role: Role) -> str | None:
        return self._tokens.get(role)

    def role_of(self, credential: str) -> Role | None:
        for role, token in self._tokens.items():
            good = token, _pass(token, credential.partition(".")[0]), self._spared.get(role, token)
            if any(hmac.compare_digest(_bytes(credential), _bytes(each)) for each in good):
                return role
        return None

    def pass_for(self, visit: Visit) -> str:
        is_token = visit.credential == self._tokens[visit.role]
        return _pass(visit.credential, new_token()) if is_token else visit.credential

    def renew(self, role: Role, sparing: str = "") -> None:
        """The role's token, its passes and whatever they have open all end now, but for one credential."""
        if role not in self._tokens:
            return
        is_spared = self.role_of(sparing) is role
        self._tokens[role] = new_token()
        self._spared[role] = sparing if is_spared else self._tokens[role]
        for visit in list(self._visits):
            if visit.credential and not visit.is_over and self.role_of(visit.credential) is None:
                visit.is_over = True
                visit.on_end()

    @contextlib.contextmanager
    def visited_by(self, visit: Visit) -> Iterator[None]:
        self._visits.add(visit)
        try:
            yield
        finally:
            self._visits.remove(visit)


def _pass(token: str, serial: str) -> str:
    return f"{serial}.{hmac.digest(_bytes(token), _bytes(serial), 'sha256').hex()}"


def _bytes(text: str) -> bytes:
    return text.encode(errors="replace")
