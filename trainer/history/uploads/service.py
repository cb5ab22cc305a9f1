"""What the outbox sees of a service, and the one way that each is called."""

import json
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Any, ClassVar, NamedTuple

import aiohttp

from trainer.history.database.whole_rides import WholeRide
from trainer.history.uploads.connections import Keys, PlannedWorkout, ServiceName

MAX_ANSWER_BYTES = 4_000_000
LONGEST_WAIT_S = 86_400
DESCRIPTION = "Ridden inside a match, with football-trainer."
TITLES: dict[ServiceName, str] = {"intervals": "intervals.icu", "strava": "Strava"}


class ServiceError(Exception):
    """Its words are ours and fit for the page. What a service says is never shown or logged."""

    def __init__(self, problem: str, *, wait_s: float = 0, needs_rider: bool = False) -> None:
        super().__init__(problem)
        self.wait_s, self.needs_rider = wait_s, needs_rider


class RefusedError(Exception):
    """One ride or workout will not do, and the rest may."""


class Answer(NamedTuple):
    status: int
    body: Any  # None unless it is JSON

    def field(self, name: str) -> Any:
        return self.body.get(name) if isinstance(self.body, dict) else None


class Service(ABC):
    """For one rider. `keep` returns once changed keys are on the disk."""

    name: ClassVar[ServiceName]

    def __init__(
        self,
        http: aiohttp.ClientSession,
        url: str,
        keys: Keys,
        keep: Callable[[Keys], Awaitable[None]],
        clock: Callable[[], float],
    ) -> None:
        self._http, self._url, self._keys, self._keep, self._clock = http, url.rstrip("/"), keys, keep, clock
        self._title = TITLES[self.name]

    @abstractmethod
    async def check(self) -> None:
        """That new keys work."""

    @abstractmethod
    async def upload(self, ride: WholeRide, fit: bytes, queued: int | None) -> int | None:
        """None once the service has the ride. Otherwise an id, to come back with as `queued`."""

    async def planned_workout(self, day: str) -> PlannedWorkout | None:
        return None

    async def leave(self) -> None:
        return

    def _usual_wait_s(self) -> float:
        """When it is asked too often, and does not say for how long to wait."""
        return 60

    async def _call(self, method: str, url: str, **options: Any) -> Answer:
        """A redirect is not followed, since the keys would go with it."""
        try:
            async with self._http.request(method, url, allow_redirects=False, **options) as response:
                content = bytearray()
                async for chunk in response.content.iter_any():
                    content += chunk
                    if len(content) > MAX_ANSWER_BYTES:
                        raise self._unexpected(response.status)
        except (aiohttp.ClientError, TimeoutError):
            raise ServiceError(f"{self._title} cannot be reached. It will be tried again.") from None
        if response.status == HTTPStatus.TOO_MANY_REQUESTS:
            said = response.headers.get(aiohttp.hdrs.RETRY_AFTER, "")
            wait_s = min(int(said), LONGEST_WAIT_S) if said.isdecimal() else self._usual_wait_s()
            problem = f"{self._title} has had too many requests for now. It will be tried again."
            raise ServiceError(problem, wait_s=wait_s)
        if response.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            raise ServiceError(f"{self._title} is down (error {response.status}). It will be tried again.")
        try:
            return Answer(response.status, json.loads(content))
        except (ValueError, RecursionError):
            return Answer(response.status, None)

    def _unexpected(self, status: int) -> ServiceError:
        """Such as a hotel's sign-in page, which must not pass for an upload that was taken."""
        return ServiceError(
            f"{self._title} gave an answer that cannot be read (status {status}). It will be tried again."
        )


def form_with(ride: WholeRide, fit: bytes, fields: dict[str, str]) -> aiohttp.FormData:
    form = aiohttp.FormData(fields)
    form.add_field("file", fit, filename=f"{ride.id}.fit", content_type="application/octet-stream")
    return form


def labels_of(ride: WholeRide) -> dict[str, str]:
    return {
        "name": ride.title[:1].upper() + ride.title[1:],
        "description": DESCRIPTION,
        "external_id": ride.id,
    }
