"""Answers every command, and runs none twice."""

from collections import OrderedDict, deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from pydantic import ValidationError

from trainer.bus.command_id import command_id_in
from trainer.bus.messages import Command, Reply, SessionPhase
from trainer.modes.registry import MODE_ACTIONS
from trainer.station.validation import describe_validation_error
from trainer.text import quoted

MAX_WAITING = 64
MAX_REMEMBERED = 1024
REMEMBER_S = 300

ALLOWED_WHILE: dict[str, tuple[SessionPhase, ...]] = {
    "start": ("idle", "finished"),
    "pause": ("playing", "paused"),
    "resume": ("paused",),
    "stop": ("playing", "paused"),
    "choose": ("idle", "finished"),
    "save": ("playing", "paused", "finished"),
    "sign_in": ("idle", "finished"),
    "sign_out": ("idle", "finished"),
}
_SEAT_ACTIONS = ("sign_in", "sign_out")
NOT_STARTED = "Nothing is being played. Start a session first."
_OBJECTIONS: dict[SessionPhase, str] = {
    "idle": NOT_STARTED,
    "playing": "The session is already playing.",
    "finished": "The session has finished. Start a new one.",
}

Tell = Callable[[str | None, str | None], None]  # why not, or else any game that was saved


def objection_to(action: str, phase: SessionPhase, has_next_part: bool) -> str | None:
    if has_next_part and action in ("skip", "stop"):  # which includes a programme's break
        return None
    if action == "skip":
        return "There is nothing to skip to: no further part of a programme is to come."
    if action not in ALLOWED_WHILE:
        actions = ", ".join([*ALLOWED_WHILE, "skip", *MODE_ACTIONS])
        return f"There is no action {quoted(action)}. Give one of {actions}."
    if phase in ALLOWED_WHILE["stop"] and "idle" in ALLOWED_WHILE[action]:
        return "A session is under way. Stop it first."
    return None if phase in ALLOWED_WHILE[action] else _OBJECTIONS[phase]


class _Answered(NamedTuple):
    command: Command
    reply: Reply | None  # None until it is known
    at_s: float


class CommandQueue:
    def __init__(self, send: Callable[[Reply], None]) -> None:
        self._send = send
        self._waiting: deque[Command] = deque()
        self._urgent: deque[Command] = deque()  # the modes' own, which are played against the clock
        self._taken: Command | None = None
        self._closed_because: str | None = None
        self._answered: OrderedDict[str | int, _Answered] = OrderedDict()

    @property
    def is_answering(self) -> bool:
        return self._taken is not None

    @property
    def taken_id(self) -> str | int | None:
        return self._taken.id if self._taken else None

    def on_command(self, payload: bytes) -> None:
        try:
            command = Command.model_validate_json(payload)
        except ValidationError as error:
            self._send(Reply(id=command_id_in(payload), ok=False, error=describe_validation_error(error)))
            return
        queue = self._urgent if command.action in MODE_ACTIONS else self._waiting
        if self._closed_because:
            self._send(Reply(id=command.id, ok=False, error=self._closed_because))
        elif len(queue) < MAX_WAITING:
            queue.append(command)
        else:
            busy = f"{MAX_WAITING} commands are already waiting. Send it again in a moment."
            self._send(Reply(id=command.id, ok=False, error=busy))

    def take_next(self, now_s: float, *, is_seat_held: bool = False) -> Command | None:
        """A command to carry out and then `answer`. One a tick, so that a flood cannot hold up the game."""
        if not self._waiting or (is_seat_held and self._waiting[0].action in _SEAT_ACTIONS):
            return None
        command = self._waiting.popleft()
        self._taken = command if self._is_new(command, now_s) else None
        return self._taken

    def take_urgent(self, now_s: float) -> Iterator[tuple[Command, Tell]]:
        while self._urgent:
            if self._is_new(command := self._urgent.popleft(), now_s):
                yield command, self._promise(command, now_s)

    def answer(self, refusal: str | None, now_s: float) -> None:
        """Reply to the command that was taken, if there is one."""
        if self._taken:
            self.put_off(now_s)(refusal, None)

    def put_off(self, now_s: float) -> Tell:
        """Lets others go ahead of the command that was taken. Call the result to reply to it."""
        command, self._taken = self._taken, None
        assert command is not None
        return self._promise(command, now_s)

    def refuse_waiting(self, reason: str) -> None:
        """And all that come later."""
        self._closed_because = reason
        for command in filter(None, (self._taken, *self._waiting, *self._urgent)):
            self._send(Reply(id=command.id, ok=False, error=reason))
        self._taken = None
        self._waiting.clear()
        self._urgent.clear()

    def _is_new(self, command: Command, now_s: float) -> bool:
        """One that is not has been dealt with."""
        self._forget_old(now_s)
        earlier = self._answered.get(command.id)
        if earlier and earlier.command != command:
            used = "Another command just used this id. Give a new one."
            self._send(Reply(id=command.id, ok=False, error=used))
        elif earlier and earlier.reply:
            self._send(earlier.reply)
        return earlier is None

    def _promise(self, command: Command, now_s: float) -> Tell:
        self._answered[command.id] = _Answered(command, None, now_s)

        def reply(refusal: str | None, game: str | None) -> None:
            sent = Reply(id=command.id, ok=refusal is None, error=refusal, game=game)
            self._answered[command.id] = _Answered(command, sent, now_s)
            self._send(sent)

        return reply

    def _forget_old(self, now_s: float) -> None:
        while self._answered and (
            len(self._answered) >= MAX_REMEMBERED
            or now_s - next(iter(self._answered.values())).at_s > REMEMBER_S
        ):
            self._answered.popitem(last=False)
