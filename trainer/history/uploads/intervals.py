"""intervals.icu, by a rider's API key."""

import base64
from http import HTTPStatus
from typing import Any

from aiohttp import encode_basic_auth, hdrs
from pydantic import BaseModel, TypeAdapter, ValidationError

from profiles.workouts.builder import WorkoutError
from profiles.workouts.zwo import read_zwo
from trainer.history.database.whole_rides import WholeRide
from trainer.history.uploads.connections import PlannedWorkout
from trainer.history.uploads.service import Answer, RefusedError, Service, ServiceError, form_with, labels_of
from trainer.text import one_line, quoted

MAX_WORKOUT_BYTES = 24_000  # it must fit one of the kiosk's answers, however it is escaped
MAX_NAME = 80
RIDES = ("Ride", "VirtualRide", "GravelRide", "MountainBikeRide", "TrackRide")
WRONG_KEY = (
    "intervals.icu does not accept that API key. Copy it again from Settings, under Developer Settings."
)
_REFUSALS = (HTTPStatus.BAD_REQUEST, HTTPStatus.REQUEST_ENTITY_TOO_LARGE, HTTPStatus.UNPROCESSABLE_ENTITY)


class _Event(BaseModel):
    id: int
    name: str | None = None
    type: str | None = None
    workout_file_base64: str | None = None


_EVENTS = TypeAdapter(list[_Event])


class Intervals(Service):
    name = "intervals"

    async def check(self) -> None:
        answer = await self._as_athlete("GET", "sport-settings/Ride")
        if answer.status != HTTPStatus.OK or answer.body is None:
            raise self._unexpected(answer.status)

    async def upload(self, ride: WholeRide, fit: bytes, queued: int | None) -> None:
        """It knows a duplicate by the file's hash, and answers 200 in place of 201."""
        paired = {"paired_event_id": str(ride.event)} if ride.event else {}
        form = form_with(ride, fit, {})
        answer = await self._as_athlete("POST", "activities", params=labels_of(ride) | paired, data=form)
        if paired and answer.status in (
            *_REFUSALS,
            HTTPStatus.NOT_FOUND,
        ):  # the workout may have been deleted
            return await self.upload(ride._replace(event=None), fit, queued)
        if answer.status in _REFUSALS:
            raise RefusedError(f"error {answer.status}")
        if answer.status not in (HTTPStatus.OK, HTTPStatus.CREATED) or not isinstance(answer.body, dict):
            raise self._unexpected(answer.status)
        return None

    async def planned_workout(self, day: str) -> PlannedWorkout | None:
        """The day's first that can be ridden."""
        query = {"oldest": day, "newest": day, "category": "WORKOUT", "ext": "zwo"}
        answer = await self._as_athlete("GET", "events", params=query)
        try:
            events = [event for event in _EVENTS.validate_python(answer.body) if event.type in RIDES]
        except ValidationError:
            raise self._unexpected(answer.status) from None
        refusals = []
        for event in events:
            try:
                return _workout_of(event)
            except RefusedError as refusal:
                refusals.append(refusal)
        if refusals:
            raise refusals[0]
        return None

    async def _as_athlete(self, method: str, path: str, **options: Any) -> Answer:
        login = {hdrs.AUTHORIZATION: encode_basic_auth("API_KEY", self._keys.secret)}
        answer = await self._call(method, f"{self._url}/athlete/0/{path}", headers=login, **options)
        if answer.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            raise ServiceError(WRONG_KEY, needs_rider=True)
        return answer


def _workout_of(event: _Event) -> PlannedWorkout:
    name = one_line(event.name or "")[:MAX_NAME] or "Planned workout"
    try:
        content = base64.b64decode(event.workout_file_base64 or "")
        if not content:
            raise WorkoutError("it has no steps.")
        if len(content) > MAX_WORKOUT_BYTES:
            raise WorkoutError(f"it is over {MAX_WORKOUT_BYTES // 1000} KB.")
        zwo = content.decode("utf-8-sig")
        read_zwo(zwo, name)
    except (WorkoutError, ValueError) as error:
        why = one_line(str(error)) if isinstance(error, WorkoutError) else "its file is damaged."
        raise RefusedError(f"Today's workout, {quoted(name)}, cannot be ridden: {why}") from None
    return PlannedWorkout(event=event.id, name=name, zwo=zwo)
