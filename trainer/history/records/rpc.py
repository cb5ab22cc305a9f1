"""Asks the kiosk and waits for its response, on any thread but the loop's."""

import secrets
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress

from pydantic import ValidationError

from trainer.bus.messages.records import RecordsRequest, RecordsResponse
from trainer.errors import UserError
from trainer.history.records.interface import R
from trainer.history.records.requests import LockedError, RecordsUnavailableError, Request

TIMEOUT_S = 1.5
TRIES = 3
AWAY = "The gym's kiosk, which keeps the riders and their load caps, does not answer. Ask the staff to check."


class RpcClient:
    def __init__(self) -> None:
        self.send: Callable[[RecordsRequest], object] = lambda request: None  # until there is a bus
        self.timeout_s = TIMEOUT_S
        self.is_online = False
        self.has_news = threading.Event()  # of whether the kiosk is online
        self._waiting: dict[str, Future[RecordsResponse | None]] = {}  # one for each thread that is asking

    def ask(self, request: Request, response: type[R]) -> R:
        body = request.model_dump(mode="json", exclude_unset=True)
        reply = self._call(RecordsRequest(id=secrets.token_hex(16), kind=request.kind, body=body))
        if reply.error is not None:
            kind = LockedError if reply.code == LockedError.code else UserError
            raise (RecordsUnavailableError if reply.may_retry else kind)(reply.error, code=reply.code)
        try:
            return response.model_validate(reply.body)
        except ValidationError:
            raise UserError("The kiosk's answer cannot be read. Run the same release everywhere.") from None

    def on_response(self, payload: bytes) -> None:
        with suppress(ValidationError):
            reply = RecordsResponse.model_validate_json(payload)
            self._settle(reply.id, reply)

    def on_kiosk(self, is_online: bool) -> None:
        self.is_online = is_online
        self.has_news.set()
        for request_id in [] if is_online else list(self._waiting):
            self._settle(request_id, None)

    def _call(self, request: RecordsRequest) -> RecordsResponse:
        self.has_news.wait(self.timeout_s)  # a station that has just started is still connecting
        answered = self._waiting[request.id] = Future()
        try:
            for _ in range(TRIES):
                if self.is_online and not answered.done():
                    self.send(request)
                    with suppress(TimeoutError):
                        answered.result(self.timeout_s)
        finally:
            self._waiting.pop(request.id, None)
        if answered.done() and (reply := answered.result()):
            return reply
        raise RecordsUnavailableError(AWAY)

    def _settle(self, request_id: str, reply: RecordsResponse | None) -> None:
        if answered := self._waiting.pop(request_id, None):
            answered.set_result(reply)
