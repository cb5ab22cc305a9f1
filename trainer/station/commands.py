"""Answers every command, and runs none twice."""

from collections import OrderedDict, deque
from collections.abc import Callable
from typing import Annotated, NamedTuple

from pydantic import BaseModel, Field, ValidationError

from trainer.bus.messages import Command, Reply
from trainer.errors import UserError
from trainer.station.faults import describe_fault

MAX_WAITING = 64
MAX_REMEMBERED = 1024
REMEMBER_S = 300


class _Addressed(BaseModel):
    """As much of a faulty command as it takes to answer it."""

    id: Annotated[str, Field(max_length=64)] | int


class _Answered(NamedTuple):
    command: Command
    reply: Reply
    at_s: float


class CommandQueue:
    """`obey` carries a command out, or raises `UserError` with the reason it cannot."""

    def __init__(self, obey: Callable[[Command], None], send: Callable[[Reply], None]) -> None:
        self._obey = obey
        self._send = send
        self._waiting: deque[Command] = deque()
        self._answered: OrderedDict[str | int, _Answered] = OrderedDict()

    def hear(self, payload: bytes) -> None:
        try:
            command = Command.model_validate_json(payload)
        except ValidationError as error:
            self._send(Reply(id=_id_in(payload), ok=False, error=describe_fault(error)))
            return
        if len(self._waiting) < MAX_WAITING:
            self._waiting.append(command)
        else:
            busy = f"{MAX_WAITING} commands are already waiting. Send it again in a moment."
            self._send(Reply(id=command.id, ok=False, error=busy))

    def run_next(self, now_s: float) -> None:
        """One a tick, so that a flood cannot hold up the game."""
        if self._waiting:
            self._send(self._answer(self._waiting.popleft(), now_s))

    def refuse_waiting(self, reason: str) -> None:
        while self._waiting:
            self._send(Reply(id=self._waiting.popleft().id, ok=False, error=reason))

    def _answer(self, command: Command, now_s: float) -> Reply:
        self._forget_old(now_s)
        if earlier := self._answered.get(command.id):
            if earlier.command == command:
                return earlier.reply
            return Reply(id=command.id, ok=False, error="Another command just used this id. Give a new one.")
        try:
            self._obey(command)
            reply = Reply(id=command.id, ok=True)
        except UserError as refusal:
            reply = Reply(id=command.id, ok=False, error=str(refusal))
        self._answered[command.id] = _Answered(command, reply, now_s)
        return reply

    def _forget_old(self, now_s: float) -> None:
        while self._answered and (
            len(self._answered) >= MAX_REMEMBERED
            or now_s - next(iter(self._answered.values())).at_s > REMEMBER_S
        ):
            self._answered.popitem(last=False)


def _id_in(payload: bytes) -> str | int | None:
    try:
        return _Addressed.model_validate_json(payload).id
    except ValidationError:
        return None
