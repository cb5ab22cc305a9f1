"""Answers `pairing/command`, one at a time and none twice, and keeps `pairing` true."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from pydantic import ValidationError

from trainer.app.daemon.pairing_actions import PairingActions
from trainer.app.daemon.pairing_buttons import ButtonMapper
from trainer.bus.command_id import command_id_in
from trainer.bus.messages.buttons import RemotePress
from trainer.bus.messages.pairing import PairingCommand, PairingOutcome, Pairings
from trainer.errors import UserError
from trainer.station.handlebar import USUAL
from trainer.station.validation import describe_validation_error
from trainer.text import one_line

MAX_REMEMBERED = 256
REREAD_EVERY_S = 1.0  # `trainer bike pair` and `forget` change the file under a running station
BETWEEN_PRESSES_S = 0.2
MAPPING = ("map", "reset_map")
NOT_AUTO = "This station's settings choose its bike. Set bike to auto to pair one here."
BUSY = "The station is still busy with its devices. Try again in a moment."


class PairingHandler:
    """With no `actions`, nothing is paired, but buttons can still be mapped."""

    def __init__(
        self, actions: PairingActions | None, publish: Callable[[Pairings], None], buttons: ButtonMapper
    ) -> None:
        self._buttons = buttons
        self._pressed_s = -math.inf
        buttons.handlebar.on_press = self._on_press
        self._actions = actions
        self._publish = publish
        self._state = Pairings(unavailable=None if actions else NOT_AUTO, usual_remote=USUAL)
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
        elif self._actions is None and command.action not in MAPPING:
            self._update(outcome=PairingOutcome(id=command.id, ok=False, text=NOT_AUTO))
        elif self._taken is None:
            self._taken = command
            self._has_taken.set()
            self._update(busy=command.action)
        elif command != self._taken:
            self._update(outcome=PairingOutcome(id=command.id, ok=False, text=BUSY))

    async def run(self) -> None:
        await self._buttons.load()
        self._update(buttons=self._buttons.map)
        while True:
            await self._list_devices()
            with suppress(TimeoutError):
                async with asyncio.timeout(REREAD_EVERY_S):
                    await self._has_taken.wait()
            if self._taken:
                outcome = await self._carry_out(self._taken)
                await self._list_devices()
                self._answered.append(outcome)
                self._taken = None
                self._has_taken.clear()
                self._update(busy=None, outcome=outcome, buttons=self._buttons.map)

    def _on_press(self, button: str) -> None:
        if time.monotonic() - self._pressed_s >= BETWEEN_PRESSES_S:
            self._pressed_s, before = time.monotonic(), self._state.pressed
            self._update(pressed=RemotePress(number=before.number + 1 if before else 1, button=button))

    async def _list_devices(self) -> None:
        if (actions := self._actions) is None:
            return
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

    async def _carry_out(self, command: PairingCommand) -> PairingOutcome:
        actions = self._actions
        try:
            if actions is None or command.action in MAPPING:
                text = await self._buttons.carry_out(command)
            elif command.action == "scan":
                text = await actions.scan()
            elif command.action == "pair":
                text = await actions.pair(command.address)
            else:
                text = await actions.forget(command.address)
        except UserError as error:
            return PairingOutcome(id=command.id, ok=False, text=one_line(str(error)))
        return PairingOutcome(id=command.id, ok=True, text=one_line(text))
