"""Control through the FTMS control point: permission, one command at a time, and the machine's status."""

import asyncio
import logging
import math
from contextlib import suppress
from typing import TypeVar

from devices.bike import uuids
from devices.bike.codecs.control_point import (
    MAX_ONE_BYTE_LEVEL,
    ControlReply,
    ControlRequest,
    Opcode,
    Result,
    StopKind,
)
from devices.bike.codecs.features import Features, LevelRange, PowerRange, Target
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
from devices.bike.control.channel import ControlError, NoReplyError, Problem, SettingRefusedError
from devices.bike.transport import REFUSED_FIX, Link, LinkError

REPLY_TIMEOUT_S = 3.0
BUSY_TRIES = 8
BUSY_WAIT_S = 0.15

ATT_WRONG_LENGTH = 0x0D
# Not subscribed, or still busy with a command: FD and FE by the standard, 80 and 81 by older habit.
ATT_NOT_READY = (0x80, 0x81, 0xFD, 0xFE)

TARGETS = {SLOPE: Target.SIMULATION, ERG: Target.POWER, RESISTANCE: Target.RESISTANCE}
# For a trainer that does not say. Few levels, since too light is the safe way to be wrong.
ASSUMED_POWERS = Span(0, 1000, 1)
ASSUMED_LEVELS = Span(1, 16, 1)

AnyPacket = TypeVar("AnyPacket", bound=Packet)

log = logging.getLogger(__name__)


class FtmsChannel:
    repeat_after_s = math.inf

    def __init__(self) -> None:
        self.in_control = False
        self.halt: Problem | None = None
        self._started = False
        self._stopped_by_us = False
        self._one_byte_level: bool | None = None
        self._awaited: tuple[int, asyncio.Future[int]] | None = None

    async def open(self, link: Link) -> dict[ControlMode, Span]:
        self._link = link
        self.in_control = self._started = False
        await link.subscribe(uuids.CONTROL_POINT, self._on_reply)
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
                await self._command(ControlRequest(opcode=Opcode.START))
                self._started = True
        finally:
            self._stopped_by_us = False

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
            raise ControlError(refusal, REFUSED_FIX)

    async def _set_level(self, level: float) -> int:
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
        """The result code. A trainer that is not ready is given a moment."""
        for _ in range(BUSY_TRIES):
            try:
                return await self._exchange(request)
            except LinkError as error:
                if error.att_code == ATT_WRONG_LENGTH:
                    return Result.INVALID_PARAMETER
                if error.att_code not in ATT_NOT_READY:
                    raise
                await asyncio.sleep(BUSY_WAIT_S)
        raise NoReplyError(f"{self._link.name} is not ready for commands", REFUSED_FIX)

    async def _exchange(self, request: ControlRequest) -> int:
        reply = asyncio.get_running_loop().create_future()
        self._awaited = request.opcode, reply  # Before the write, which the reply can overtake.
        try:
            async with asyncio.timeout(REPLY_TIMEOUT_S):
                await self._link.write(uuids.CONTROL_POINT, request.encode())
                return int(await reply)
        except TimeoutError:
            raise NoReplyError(f"{self._link.name} does not answer commands", REFUSED_FIX) from None
        finally:
            self._awaited = None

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
            if self._awaited and self._awaited[0] == reply.request_opcode and not self._awaited[1].done():
                self._awaited[1].set_result(reply.result)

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
                case Change.STOPPED if not (self._stopped_by_us or self.halt):
                    fix = "Press Start on its console to bring the resistance back"
                    self.halt = Problem(f"{name} was stopped from its console", fix)
                case Change.STARTED:
                    self.halt = None
