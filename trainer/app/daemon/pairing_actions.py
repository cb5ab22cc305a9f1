"""Scanning, pairing and forgetting at a running station. Each answers with a sentence or a UserError."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from devices.bike import scan
from devices.bike.discovered import DiscoveredDevice
from devices.bike.search import SCAN_S, WAKE_FIX
from profiles.settings import Settings
from trainer.app.bike_setup import pair as pairs
from trainer.app.bike_setup.listing import rows_of, signal_in_words
from trainer.app.bike_setup.radio import link_errors_to_the_user, real_transports
from trainer.app.config import pairing
from trainer.app.config.device_selection import as_nearby
from trainer.app.daemon.device_factory import choose_bike
from trainer.app.daemon.swappable_bike import SwappableBike
from trainer.bus.messages.pairing import ListedDevice, UnconfirmedBike
from trainer.errors import UserError

MAX_HEARD = 30
LISTED_FIELDS = ("name", "address", "heard", "abilities", "paired", "confirmed")
WATCH_EVERY_S = 0.1
IN_SESSION = "Devices cannot be changed during a session. Stop it first."

T = TypeVar("T")


class PairingActions:
    """The bike is released for all of it but a confirmation: an adapter runs one scan at a time."""

    def __init__(self, settings: Settings, bike: SwappableBike, is_in_session: Callable[[], bool]) -> None:
        self._settings = settings
        self._bike = bike
        self._is_in_session = is_in_session
        self._heard: list[DiscoveredDevice] = []
        self._in_use: pairing.Pairing | None = None

    @property
    def unconfirmed(self) -> UnconfirmedBike | None:
        device = self._bike.unconfirmed
        if device is None or device.is_held:
            return None
        return UnconfirmedBike(name=device.name, address=device.address)

    async def follow_file(self) -> None:
        """A plain confirmation takes effect at once. Any other change waits until the session is over."""
        paired = await self._paired()
        in_use = self._in_use = self._in_use or paired
        bike = self._bike.bike
        if bike and paired.bike and paired.bike.confirmed and paired.bike.power_scale == 1:
            was_unconfirmed = bike.unconfirmed is not None
            bike.confirm(as_nearby(paired.bike))
            if was_unconfirmed and bike.unconfirmed is None:
                in_use = self._in_use = in_use.model_copy(update={"bike": paired.bike})
        if paired != in_use and not self._is_in_session():
            async with self._bike.released():
                await self._open_bike()

    async def devices(self) -> list[ListedDevice]:
        return [
            ListedDevice.model_validate(
                {"signal": signal_in_words(row)} | {key: getattr(row, key) for key in LISTED_FIELDS}
            )
            for row in rows_of(self._heard, await self._paired())
        ]

    async def scan(self) -> str:
        self._refuse_in_session()
        async with self._bike.released():
            heard = await self._until_a_session(scan.scan(SCAN_S, real_transports().network))
        # Some bikes do not say what they measure. Nor do televisions, so those are a last resort.
        has_bike = any(device.is_bike for device in heard)
        likely = [d for d in heard if d.abilities or (not has_bike and d.name != d.address)]
        self._heard = sorted(likely, key=lambda device: not device.abilities)[:MAX_HEARD]
        return "Choose your bike, sensor or remote." if self._heard else f"Nothing was heard. {WAKE_FIX}."

    async def pair(self, address: str | None) -> str:
        if (read := self._bike.unconfirmed) and address and read.is_at(address) and not read.is_held:
            return await asyncio.to_thread(pairs.confirm, self._settings, read)
        self._refuse_in_session()
        # Only what was heard: a client must not make the station connect to a host of its choosing.
        wanted = next((device for device in self._heard if address and device.is_at(address)), None)
        if wanted is None:
            raise UserError("That device was not heard in the last scan. Scan again, and choose one.")
        if wanted.is_held:
            raise UserError(f"{wanted.name} is in use by another station or program on this computer.")
        async with self._bike.released():
            device, abilities = await self._until_a_session(pairs.meet(wanted, WAKE_FIX))
            sentence = await asyncio.to_thread(pairs.pair_met, self._settings, device, abilities)
            await self._open_bike()
        return sentence

    async def forget(self, address: str | None) -> str:
        paired = await self._paired()
        self._refuse_in_session()
        moved = [each for each in self._heard if each.is_remote and each.address == address]
        by_id = (known for known in paired.remotes for each in moved if known.id == each.other_address)
        if (known := paired.at(address or "") or next(by_id, None)) is None:
            raise UserError("That device is not paired. Choose one that is.")
        async with self._bike.released():
            sentences = await asyncio.to_thread(pairs.forget, self._settings, known.address)
            await self._open_bike()
        return " ".join(sentences)

    async def _open_bike(self) -> None:
        before, self._in_use = self._in_use, await self._paired()
        is_forgotten = self._in_use.bike is None and before is not None and before.bike is not None
        self._bike.bike = None  # A bike that was just forgotten would at once be found and read again.
        if not is_forgotten:
            self._bike.bike = await asyncio.to_thread(choose_bike, self._settings)

    async def _paired(self) -> pairing.Pairing:
        return await asyncio.to_thread(pairing.load, self._settings.data_dir, self._settings.station)

    def _refuse_in_session(self) -> None:
        if self._is_in_session():
            raise UserError(IN_SESSION)

    async def _until_a_session(self, work: Coroutine[Any, Any, T]) -> T:
        """A session that starts meanwhile gets its bike back."""
        task = asyncio.create_task(work)
        try:
            while not task.done():
                await asyncio.wait([task], timeout=WATCH_EVERY_S)
                self._refuse_in_session()
            with link_errors_to_the_user():
                return task.result()
        finally:
            task.cancel()
            await asyncio.gather(task, return_exceptions=True)
