"""Answers every command, and runs none twice."""

from collections import OrderedDict, deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from pydantic import ValidationError

from trainer.bus.command_id import command_id_in
from trainer.bus.messages import Command, Reply
from trainer.errors import UserError
from trainer.modes.registry import MODE_ACTIONS
from trainer.station.validation import describe_validation_error

MAX_WAITING = 64
MAX_REMEMBERED = 1024
REMEMBER_S = 300

Respond = Callable[[UserError | str | None], None]  # with why not, or else any game that was saved


class _Taken(NamedTuple):
    command: Command
    reply: Reply | None  # None until it is known
    at_s: float


class CommandQueue:
    def __init__(self, send: Callable[[Reply], None]) -> None:
        self._send = send
        self._waiting: deque[Command] = deque()
        self._urgent: deque[Command] = deque()  # the modes' own, which are played against the clock
        self._closed_because: UserError | None = None
        self._taken: OrderedDict[str | int, _Taken] = OrderedDict()

    def on_command(self, payload: bytes) -> None:
        try:
            command = Command.model_validate_json(payload)
        except ValidationError as error:
            self._send(
                _reply(command_id_in(payload), UserError(describe_validation_error(error), code="invalid"))
            )
            return
        queue = self._urgent if command.action in MODE_ACTIONS else self._waiting
        if self._closed_because:
            self._send(_reply(command.id, self._closed_because))
        elif len(queue) < MAX_WAITING:
            queue.append(command)
        else:
            busy = f"{MAX_WAITING} commands are already waiting. Send it again in a moment."
            self._send(_reply(command.id, UserError(busy, code="busy")))

    def take_next(self, now_s: float, *, holds_sign_ins: bool = False) -> tuple[Command, Respond] | None:
        """One a tick, so that a flood cannot hold up the game."""
        if not self._waiting or (holds_sign_ins and self._waiting[0].action in ("sign_in", "sign_out")):
            return None
        return self._take(self._waiting.popleft(), now_s)

    def take_urgent(self, now_s: float) -> Iterator[tuple[Command, Respond]]:
        while self._urgent:
            if taken := self._take(self._urgent.popleft(), now_s):
                yield taken

    def close(self, refusal: UserError) -> None:
        """Refuses those that wait, and all that come later."""
        self._closed_because = refusal
        for queue in (self._waiting, self._urgent):
            while queue:
                self._send(_reply(queue.popleft().id, refusal))

    def _take(self, command: Command, now_s: float) -> tuple[Command, Respond] | None:
        """None for a repeat, which is dealt with here."""
        self._forget_old(now_s)
        if earlier := self._taken.get(command.id):
            if earlier.command != command:
                used = UserError("Another command just used this id. Give a new one.", code="id_reused")
                self._send(_reply(command.id, used))
            elif earlier.reply:
                self._send(earlier.reply)
            return None

        def respond(result: UserError | str | None) -> None:
            reply = _reply(command.id, result)
            self._taken[command.id] = _Taken(command, reply, now_s)
            self._send(reply)

        self._taken[command.id] = _Taken(command, None, now_s)
        return command, respond

    def _forget_old(self, now_s: float) -> None:
        taken = self._taken
        while taken and (
            len(taken) >= MAX_REMEMBERED or now_s - next(iter(taken.values())).at_s > REMEMBER_S
        ):
            taken.popitem(last=False)


def _reply(command_id: str | int | None, result: UserError | str | None) -> Reply:
    if isinstance(result, UserError):
        return Reply(id=command_id, ok=False, error=str(result), code=result.code)
    return Reply(id=command_id, ok=True, game=result)
