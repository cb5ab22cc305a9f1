"""Keeps a station's button map, which its pages and its handlebar remote follow."""

import asyncio
import logging

from profiles.settings import Settings
from trainer import station_file
from trainer.bus.messages.buttons import MAX_MAPPED, ButtonMap
from trainer.bus.messages.pairing import PairingCommand
from trainer.errors import UserError
from trainer.station.handlebar import Handlebar

VERSION = 1
FOLDER = "buttons"

log = logging.getLogger(__name__)


class ButtonMapper:
    def __init__(self, settings: Settings, handlebar: Handlebar) -> None:
        self.map = ButtonMap()
        self.handlebar = handlebar
        self._path = settings.data_dir / FOLDER / f"{settings.station}.json"

    async def load(self) -> None:
        try:
            self._use(await self._stored())
        except UserError as error:
            log.warning("The buttons are as usual. %s", error)

    async def carry_out(self, command: PairingCommand) -> str:
        """A file that cannot be read is refused, and so is never written over."""
        changed = await self._stored()
        if command.action == "reset_map":
            changed = ButtonMap()
        elif command.device is None or command.button is None:
            raise UserError("Give `device` and `button`, and `does` unless it is to do nothing.")
        else:
            bindings = getattr(changed, command.device) | {command.button: command.does}
            if len(bindings) > MAX_MAPPED:
                raise UserError(f"A device takes {MAX_MAPPED} changes. Reset the buttons first.")
            changed = changed.model_copy(update={command.device: bindings})
        await asyncio.to_thread(station_file.write, self._path, changed, VERSION)
        self._use(changed)
        return "Saved."

    async def _stored(self) -> ButtonMap:
        afresh = "choose your buttons again"
        return (await asyncio.to_thread(station_file.read, self._path, ButtonMap, VERSION, afresh))[0]

    def _use(self, changed: ButtonMap) -> None:
        self.map, self.handlebar.mapped = changed, changed.remote
