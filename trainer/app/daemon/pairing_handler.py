"""Answers `pairing/command`, one at a time and none twice, and keeps `pairing` true."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from pydantic import ValidationError

from trainer.app.daemon.pairing_actions import PairingActions
from trainer.bus.command_id import command_id_in
from trainer.bus.messages.pairing import PairingCommand, PairingOutcome, Pairings
from trainer.errors import UserError
from trainer.station.validation import describe_validation_error
from trainer.text import one_line

MAX_REMEMBERED = 256
REREAD_EVERY_S = 1.0  # `trainer bike pair` and `forget` change the file under a running station
NOT_AUTO = "This station's settings choose its bike. Set bike to auto to pair one here."
BUSY = "The station is still busy with its devices. Try again in a moment."


class PairingHandler:
    """With no `actions`, everything is refused."""

    def __init__(self, actions: PairingActions | None, publish: Callable[[Pairings], None]) -> None:
        self._actions = actions
        self._publish = publish
        self._state = Pairings(unavailable=None if actions else NOT_AUTO)
        self._taken: PairingCommand | None = None
        self._has_taken = asyncio.Event()
        self._answered: deque[PairingOutcome] = deque(maxlen=MAX_REMEMBERED)

    def on_command(self, payload: bytes) -> None:
        try:
            command = PairingCommand.model_validate_json(payload)
        except ValidationError as error:
            cause = describe_validation_error(error)
            self._update(outcome=PairingOutcome(id=command_id_in(payload), ok=False, text=cause))
            return
        if earlier := next((outcome for outcome in self._answered if outcome.id == command.id), None):
            self._update(outcome=earlier)
        elif self._actions and self._taken is None:
            self._taken = command
            self._has_taken.set()
            self._update(busy=command.action)
        elif command != self._taken:
            self._update(
                outcome=PairingOutcome(id=command.id, ok=False, text=BUSY if self._actions else NOT_AUTO)
            )

    async def run(self) -> None:
        self._update()
        while actions := self._actions:
            await self._list_devices(actions)
            with suppress(TimeoutError):
                async with asyncio.timeout(REREAD_EVERY_S):
                    await self._has_taken.wait()
            if self._taken:
                outcome = await _carry_out(actions, self._taken)
                await self._list_devices(actions)
                self._answered.append(outcome)
                self._taken = None
                self._has_taken.clear()
                self._update(busy=None, outcome=outcome)

    async def _list_devices(self, actions: PairingActions) -> None:
        try:
            await actions.follow_file()
            devices, unavailable = await actions.devices(), None
        except UserError as error:
            devices, unavailable = [], str(error)
        changes = {"devices": devices, "unavailable": unavailable, "unconfirmed": actions.unconfirmed}
        if self._state.model_copy(update=changes) != self._state:
            self._update(**changes)

    def _update(self, **changes: object) -> None:
        self._state = self._state.model_copy(update=changes)
        self._publish(self._state)


async def _carry_out(actions: PairingActions, command: PairingCommand) -> PairingOutcome:
    try:
        match command.action:
            case "scan":
                text = await actions.scan()
            case "pair":
                text = await actions.pair(command.address)
            case "forget":
                text = await actions.forget(command.address)
    except UserError as error:
        return PairingOutcome(id=command.id, ok=False, text=one_line(str(error)))
    return PairingOutcome(id=command.id, ok=True, text=one_line(text))
