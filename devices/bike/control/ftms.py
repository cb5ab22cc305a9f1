"""Control through the FTMS control point: permission, one command at a time, and the machine's status."""

import asyncio
import logging
import math
from contextlib import suppress
from typing import TypeVar

from devices.bike import clock, uuids
from devices.bike.codecs.control_point import (
    MAX_ONE_BYTE_LEVEL,
    ControlReply,
    ControlRequest,
    Opcode,
    Result,
    StopKind,
)
from devices.bike.codecs.features import Features, LevelRange, PowerRange, Target
from devices.bike.codecs.indoor_bike import IndoorBikeData
from devices.bike.codecs.machine_status import Change, MachineStatus
from devices.bike.codecs.packet import Packet, PacketError
from devices.bike.control.abilities import (
    CRR,
    CW_KG_PER_M,
    ERG,
    RESISTANCE,
    SLOPE,
    SLOPES,
    ControlMode,
    Setting,
    Span,
)
from devices.bike.control.channel import Channel, ControlError, NoReplyError, Problem, SettingRefusedError
from devices.bike.control.exchange import Exchange
from devices.bike.control.level_units import LevelUnits
from devices.bike.transport import REFUSED_FIX, Link, LinkError

BUSY_TRIES = 8
BUSY_WAIT_S = 0.15

ATT_WRONG_LENGTH = 0x0D
# Not subscribed, or still busy with a command: FD and FE by the standard, 80 and 81 by older habit.
ATT_NOT_READY = (0x80, 0x81, 0xFD, 0xFE)

OFTEN_REFUSED = (Opcode.START, Opcode.STOP)

TARGETS = {SLOPE: Target.SIMULATION, ERG: Target.POWER, RESISTANCE: Target.RESISTANCE}
# For a trainer that does not say. Few levels, since too light is the safe way to be wrong.
ASSUMED_POWERS = Span(0, 1000, 1)
ASSUMED_LEVELS = Span(1, 16, 1)

AnyPacket = TypeVar("AnyPacket", bound=Packet)

log = logging.getLogger(__name__)


class NotReadyError(NoReplyError):
    pass


class FtmsChannel(Channel):
    def __init__(self) -> None:
        self._started = self._refused_start = self._stopped_by_us = False
        self._resumable_after_s = math.inf
        self._one_byte_level: bool | None = None
        self._units: LevelUnits | None = None

    async def open(self, link: Link) -> dict[ControlMode, Span]:
        self._new_link(link)
        self._exchange, self._started = Exchange(link, uuids.CONTROL_POINT), False
        await link.subscribe(uuids.CONTROL_POINT, self._on_reply)
        if uuids.INDOOR_BIKE_DATA in link.characteristics:
            with suppress(LinkError):
                await link.subscribe(uuids.INDOOR_BIKE_DATA, self._on_data)
        if uuids.MACHINE_STATUS in link.characteristics:
            with suppress(LinkError):  # Without it, lost control still shows in the next reply.
                await link.subscribe(uuids.MACHINE_STATUS, self._on_status)
        spans = {SLOPE: SLOPES, ERG: ASSUMED_POWERS, RESISTANCE: ASSUMED_LEVELS}
        if (powers := await self._read(uuids.POWER_RANGE, PowerRange)) and powers.max_w > max(
            powers.min_w, 0
        ):
            spans[ERG] = Span(max(powers.min_w, 0), powers.max_w, powers.step_w or 1)
        levels = await self._read(uuids.LEVEL_RANGE, LevelRange)
        if levels and levels.max_level > max(levels.min_level, 0):
            spans[RESISTANCE] = Span(max(levels.min_level, 0), levels.max_level, levels.step_level or 1)
        is_claimed = spans[RESISTANCE] is not ASSUMED_LEVELS
        self._units = self._units or LevelUnits(spans[RESISTANCE] if is_claimed else None)
        if features := await self._read(uuids.MACHINE_FEATURE, Features):
            return {kind: span for kind, span in spans.items() if TARGETS[kind] in features.target_bits}
        return spans

    async def take_control(self) -> None:
        result = await self._command(ControlRequest(opcode=Opcode.REQUEST_CONTROL))
        if result not in (
            Result.SUCCESS,
            Result.NOT_SUPPORTED,
        ):  # Some obey anyone, and know no such request.
            raise ControlError(f"{self._link.name} refuses to be controlled", REFUSED_FIX)
        self.in_control = True

    async def start(self, stop_first: bool = False) -> None:
        try:
            if stop_first and not self.halt:
                self._started, self._stopped_by_us = False, True
                await self._command(ControlRequest(opcode=Opcode.STOP, stop_kind=StopKind.STOP))
            if self.in_control and not (self._started or self.halt):
                # Any result will do: trainers that are running already, or always, refuse this.
                result = await self._command(ControlRequest(opcode=Opcode.START))
                self._started, self._refused_start = True, result != Result.SUCCESS
                if self._refused_start:
                    self.pace.doubt()
                if result == Result.INVALID_PARAMETER:  # Start has none, so this is its word for "too soon".
                    self.pace.refused()
        finally:
            self._stopped_by_us = False

    def resume(self, asked_at_s: float) -> bool:
        if self.halt is None or asked_at_s < self._resumable_after_s:
            return False
        self.halt, self._started = None, False
        return True

    async def send(self, setting: Setting) -> None:
        if setting.kind is RESISTANCE:
            result = await self._set_level(setting.value)
        elif setting.kind is ERG:
            result = await self._command(
                ControlRequest(opcode=Opcode.POWER, target_power_w=int(setting.value))
            )
        else:
            result = await self._command(
                ControlRequest(
                    opcode=Opcode.SIMULATION,
                    wind_mps=0,
                    grade_percent=setting.value,
                    crr=CRR,
                    cw_kg_per_m=CW_KG_PER_M,
                )
            )
        refusal = f"{self._link.name} refused the {setting.kind} setting {setting.value:g}"
        if result in (Result.NOT_SUPPORTED, Result.INVALID_PARAMETER):
            raise SettingRefusedError(refusal, out_of_range=result == Result.INVALID_PARAMETER)
        if result == Result.NOT_PERMITTED:
            self.in_control = False
            raise ControlError(f"Control of {self._link.name} was lost", REFUSED_FIX)
        if result != Result.SUCCESS:
            self._started &= not self._refused_start  # It may have needed that after all.
            raise ControlError(refusal, REFUSED_FIX)

    async def _set_level(self, level: float) -> int:
        assert self._units
        result = await self._send_level(self._units.on_the_wire(level))
        is_out_of_range = result == Result.INVALID_PARAMETER
        if (is_out_of_range or result == Result.FAILED) and self._units.refused(is_out_of_range):
            result = await self._send_level(self._units.on_the_wire(level))
        if result == Result.SUCCESS:
            self._units.accepted()
        return result

    async def _send_level(self, level: float) -> int:
        """In two bytes, or else in one. The form that works first is kept."""
        for one_byte in (False, True) if self._one_byte_level is None else (self._one_byte_level,):
            sent = min(level, MAX_ONE_BYTE_LEVEL) if one_byte else level
            result = await self._command(
                ControlRequest(opcode=Opcode.RESISTANCE, level=sent, one_byte_level=one_byte)
            )
            if result == Result.SUCCESS:
                self._one_byte_level = one_byte
            if result != Result.INVALID_PARAMETER:
                break
        return result

    async def _command(self, request: ControlRequest) -> int:
        """The result code."""
        try:
            async with self.pace:
                result = await self._ask_when_ready(request)
        except (LinkError, NotReadyError):
            self.pace.refused()
            raise
        if result == Result.SUCCESS:
            self.pace.accepted()
        elif result in (Result.FAILED, Result.NOT_PERMITTED) and request.opcode not in OFTEN_REFUSED:
            self.pace.refused()
        return result

    async def _ask_when_ready(self, request: ControlRequest) -> int:
        for _ in range(BUSY_TRIES):
            try:
                return await self._exchange.ask(request.encode())
            except LinkError as error:
                if error.att_code == ATT_WRONG_LENGTH:
                    return Result.INVALID_PARAMETER
                if error.att_code not in ATT_NOT_READY:
                    raise
                await asyncio.sleep(BUSY_WAIT_S)
        raise NotReadyError(f"{self._link.name} is not ready for commands", REFUSED_FIX)

    async def _read(self, uuid: str, codec: type[AnyPacket]) -> AnyPacket | None:
        if uuid in self._link.characteristics:
            try:
                return codec.parse(await self._link.read(uuid))
            except (LinkError, PacketError) as error:
                if self._link.dropped.is_set():
                    raise ControlError(f"The link to {self._link.name} dropped", REFUSED_FIX) from error
                log.debug("Doing without %s: %s", codec.TITLE, error)
        return None

    def _on_reply(self, data: bytes) -> None:
        with suppress(PacketError):
            reply = ControlReply.parse(data)
            self._exchange.answered(reply.request_opcode, reply.result)

    def _on_data(self, data: bytes) -> None:
        with suppress(PacketError):
            if self._units and (level := IndoorBikeData.parse(data).resistance_raw) is not None:
                self.was_misread |= self._units.on_level(level, clock.monotonic())

    def _on_status(self, data: bytes) -> None:
        name = self._link.name
        with suppress(PacketError):
            match MachineStatus.parse(data).opcode:
                case Change.CONTROL_LOST:
                    self.in_control = False
                case Change.RESET:
                    self.in_control = self._started = False
                case Change.SAFETY_KEY:
                    fix = "Put the key back and press Start on its console"
                    self.halt = Problem(f"{name} was stopped by its safety key", fix)
                    self._resumable_after_s = math.inf
                case Change.STOPPED if not (self._stopped_by_us or self.halt):
                    fix = "To bring the resistance back, pause and resume here, or press Start on the bike"
                    self.halt = Problem(f"{name} paused itself, or was stopped from its console", fix)
                    self._resumable_after_s = clock.monotonic()
                case Change.STARTED:
                    self.halt = None
