"""Writes what devices send into a packet log. Nothing is ever written to a device."""

import asyncio
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import TextIO

from devices.bike import clock, packet_log, uuids
from devices.bike.codecs import CODECS
from devices.bike.discovered import DiscoveredDevice, is_network_address
from devices.bike.packet_log import Connect, Drop, Entry, Event, Has, Notify, Read
from devices.bike.search import Search, Transports
from devices.bike.transport import Link, LinkError

FIRST_TRIES = 2  # A first Bluetooth connection often fails where the second works.
RETRY_S = 0.5
MAX_CHARACTERISTICS = 100  # So that their line stays within a log's limit.

STREAMS = (*CODECS, uuids.MACHINE_STATUS)
POWER_FEATURE, SPEED_CADENCE_FEATURE = uuids.sig_uuid(0x2A65), uuids.sig_uuid(0x2A5C)
MAKER, MODEL, FIRMWARE = (uuids.sig_uuid(short) for short in (0x2A29, 0x2A24, 0x2A26))
# Not the serial number or the system ID, which identify the device as its address does.
VALUES = (
    *(uuids.MACHINE_FEATURE, uuids.POWER_RANGE, uuids.LEVEL_RANGE, POWER_FEATURE, SPEED_CADENCE_FEATURE),
    *(MAKER, MODEL, FIRMWARE),
)


class PacketRecorder:
    """`file` should be line-buffered. `say` is given each change in a device's state, as a sentence."""

    def __init__(self, file: TextIO, transports: Transports, say: Callable[[str], None]) -> None:
        self.packets = 0
        self.cut_short: str | None = None  # Why the log could take no more.
        self._file, self._transports, self._say = file, transports, say
        self._searches: list[Search] = []
        self._bytes = 0
        self._zero_s = 0.0
        self._started, self._stopped = asyncio.Event(), asyncio.Event()

    def stop(self) -> None:
        self._stopped.set()

    async def run(
        self, bike: DiscoveredDevice | str | None, sensors: Sequence[DiscoveredDevice | str], seconds: float
    ) -> None:
        """For `seconds` from the bike's first link, or until stopped. Raises LinkError if there is none."""
        self._searches = [
            Search(bike, self._transports, "bike"),
            *(Search(sensor, self._transports, "sensor") for sensor in sensors),
        ][: packet_log.MAX_DEVICES]
        jobs = [self._follow(number) for number in range(1, len(self._searches) + 1)]
        tasks = [asyncio.create_task(job) for job in (*jobs, self._time(seconds), self._stopped.wait())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self.stop()
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
        for task in done:
            task.result()

    async def _time(self, seconds: float) -> None:
        await self._started.wait()
        await asyncio.sleep(seconds)

    async def _follow(self, number: int) -> None:
        search = self._searches[number - 1]
        others = self._searches[1:] if number == 1 else self._searches[: number - 1]

        def is_taken(device: DiscoveredDevice) -> bool:
            return any(other.names(device) for other in others)

        if number > 1:
            await self._started.wait()
        failures, told = 0, ""
        while True:
            try:
                device = await search.find(is_taken)
                if number > 1 and is_taken(device):
                    await asyncio.Event().wait()  # It was named twice.
                async with self._transports.to(device).connect(device) as link:
                    search.keep(device)
                    told = ""
                    await self._listen(number, device, link)
            except LinkError as error:
                failures += 1
                if not self._started.is_set():
                    if failures == FIRST_TRIES:
                        raise
                elif error.problem != told:
                    told = error.problem
                    self._say(f"{error.problem}. {error.fix}.")
            await asyncio.sleep(RETRY_S)

    async def _listen(self, number: int, device: DiscoveredDevice, link: Link) -> None:
        if not self._started.is_set():
            self._zero_s = clock.monotonic()
            self._write(packet_log.header())
            self._started.set()
        self._say(f"Recording {link.name}.")
        self._note(number, Connect(without_address(link.name, device)))
        self._note(number, Has(tuple(sorted(link.characteristics)[:MAX_CHARACTERISTICS])))
        for uuid in filter(link.characteristics.__contains__, STREAMS):
            try:
                await link.subscribe(uuid, partial(self._on_packet, number, uuid))
            except LinkError as refusal:
                self._note_refusal(number, uuid, refusal)
        for uuid in filter(link.characteristics.__contains__, VALUES):
            try:
                data = (await link.read(uuid))[: packet_log.MAX_PACKET_BYTES]
            except LinkError as refusal:
                self._note_refusal(number, uuid, refusal)
                continue
            if uuid in (MAKER, MODEL, FIRMWARE):
                data = without_address(data.decode(errors="replace"), device)[:100].encode()
            self._note(number, Read(uuid, data))
        await link.dropped.wait()
        self._note(number, Drop())
        self._say(f"The link to {link.name} dropped.")

    def _on_packet(self, number: int, uuid: str, data: bytes) -> None:
        self.packets += self._note(number, Notify(uuid, data[: packet_log.MAX_PACKET_BYTES]))

    def _note(self, number: int, event: Event) -> bool:
        at_s = clock.monotonic() - self._zero_s
        if at_s > packet_log.MAX_SECONDS:
            return False
        return self._write(packet_log.line_of(Entry(at_s, number, event)))

    def _note_refusal(self, number: int, uuid: str, refusal: LinkError) -> None:
        """Without its message, which may hold the address."""
        code = "" if refusal.att_code is None else f" with ATT error {refusal.att_code:#04x}"
        self._write(f"# device {number} refused {uuid}{code}\n")

    def _write(self, text: str) -> bool:
        if self._stopped.is_set():
            return False
        self._bytes += len(text.encode()) + 1  # Room for a carriage return, should an editor add them.
        if self._bytes > packet_log.MAX_LOG_BYTES:
            self.cut_short = f"a log holds at most {packet_log.MAX_LOG_BYTES // 10**6} MB"
        else:
            try:
                self._file.write(text)
                return True
            except OSError as error:
                self.cut_short = error.strerror
        self.stop()
        return False


def without_address(text: str, device: DiscoveredDevice) -> str:
    """Makers put a device's address in its name, whole or just the last bytes."""
    for address in filter(None, (device.address, device.other_address)):
        if is_network_address(address):
            patterns = [
                re.escape(address),
                re.escape(address.partition("//")[2].rpartition(":")[0] or address),
            ]
        else:
            pairs = re.findall("[0-9a-fA-F]{2}", address)
            patterns = ["[-:_ ]?".join(pairs[start:]) for start in range(len(pairs) - 1)]
        for pattern in patterns:
            text = re.sub(pattern, "", text, flags=re.IGNORECASE)
    return text.strip()
