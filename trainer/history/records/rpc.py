"""Asks the kiosk and waits for its answer, on any thread but the loop's."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress

from pydantic import ValidationError

from trainer.bus.messages.records import RecordsRequest, RecordsResponse
from trainer.history.records.requests import RecordsUnavailableError

PATIENCE_S = 1.5
TRIES = 3
AWAY = "The gym's kiosk, which keeps the riders and their load caps, does not answer. Ask the staff to check."


class RpcClient:
    def __init__(self, send: Callable[[RecordsRequest], None], patience_s: float = PATIENCE_S) -> None:
        self.is_online = False
        self._send = send
        self._patience_s = patience_s
        self._has_heard = threading.Event()
        self._waiting: dict[str, Future[RecordsResponse | None]] = {}  # one for each thread that is asking

    @property
    def has_heard(self) -> bool:
        return self._has_heard.is_set()

    def ask(self, ask: RecordsRequest) -> RecordsResponse:
        self._has_heard.wait(self._patience_s)  # a station that has just started is still connecting
        answered = self._waiting[ask.id] = Future()
        try:
            for _ in range(TRIES):
                if self.is_online and not answered.done():
                    self._send(ask)
                    with suppress(TimeoutError):
                        answered.result(self._patience_s)
        finally:
            self._waiting.pop(ask.id, None)
        if answered.done() and (answer := answered.result()):
            return answer
        raise RecordsUnavailableError(AWAY)

    def on_answer(self, payload: bytes) -> None:
        with suppress(ValidationError):
            answer = RecordsResponse.model_validate_json(payload)
            self._settle(answer.id, answer)

    def on_kiosk(self, is_online: bool) -> None:
        self.is_online = is_online
        self._has_heard.set()
        for ask_id in [] if is_online else list(self._waiting):
            self._settle(ask_id, None)

    def _settle(self, ask_id: str, answer: RecordsResponse | None) -> None:
        if answered := self._waiting.pop(ask_id, None):
            answered.set_result(answer)
