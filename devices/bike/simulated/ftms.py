"""The control side of a simulated FTMS trainer, with the faults that real ones have."""

import asyncio
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from devices.bike import clock, uuids
from devices.bike.codecs.control_point import ControlReply, ControlRequest, Opcode, Result, StopKind
from devices.bike.codecs.features import Features, LevelRange, Measures, PowerRange, Target
from devices.bike.codecs.machine_status import Change, MachineStatus
from devices.bike.codecs.packet import Packet, PacketError
from devices.bike.control import ControlMode
from devices.bike.simulated.brake import Brake

ATT_WRONG_LENGTH = 0x0D
REPLY_AFTER_S = 0.03
LEVELS = LevelRange(min_level=0, max_level=100, step_level=0.1)
POWERS = PowerRange(min_w=0, max_w=2000, step_w=1)
TARGET_OF: dict[int, Target] = {
    Opcode.RESISTANCE: Target.RESISTANCE,
    Opcode.POWER: Target.POWER,
    Opcode.SIMULATION: Target.SIMULATION,
}


class AttError(Exception):
    """The machine refused a read or a write."""

    def __init__(self, code: int) -> None:
        super().__init__(f"ATT error 0x{code:02x}")
        self.code = code


@dataclass(frozen=True, kw_only=True)
class Firmware:
    """How one model behaves. The defaults follow the standard."""

    targets: tuple[Target, ...] = (Target.RESISTANCE, Target.POWER, Target.SIMULATION)
    levels: LevelRange = LEVELS
    powers: PowerRange = POWERS
    lowest_grade_percent: float = -10
    missing: tuple[str, ...] = ()  # Characteristics that it does not have.
    one_byte_level: bool = False
    whole_levels: bool = False  # It takes 10 for level 10, and not for 1.0.
    clamps_levels: bool = False
    reports_level_times: int | None = None  # Its data has the level, in wholes (1) or in tenths (10).
    least_gap_s: float = 0  # It refuses a command that comes sooner after the last it took.
    too_soon_result: Result = Result.NOT_PERMITTED
    bad_value_result: Result = Result.INVALID_PARAMETER
    # In turn. With 0 the reply is indicated before the write returns.
    reply_after_s: tuple[float, ...] = (0, REPLY_AFTER_S)
    att_unsubscribed: int = 0xFD
    att_busy: int = 0xFE
    woken_by: tuple[Opcode, ...] = ()  # It measures nothing until it has been sent these, in a row.
    zeros_while_asleep: bool = False
    muted_by_control: bool = False
    needs_start: bool = False  # It takes no setting until it has been started on this link.


class FtmsControl:
    def __init__(
        self, firmware: Firmware, brake: Brake, subscribers: Mapping[str, Callable[[bytes], None]]
    ) -> None:
        self.firmware = firmware
        self.answers = True  # False hangs its control point, until the next link.
        self.key_is_in = True
        self._brake = brake
        self._subscribers = subscribers
        self._commands = 0
        self._took_at_s = -math.inf
        self._level = firmware.levels.min_level
        self._pending_reply: asyncio.TimerHandle | None = None
        self.end_link()

    @property
    def characteristics(self) -> dict[str, list[str]]:
        offered = {uuids.CONTROL_POINT: ["write", "indicate"], uuids.MACHINE_STATUS: ["notify"]}
        offered |= {uuid: ["read"] for uuid in self.values}
        return {uuid: flags for uuid, flags in offered.items() if uuid not in self.firmware.missing}

    @property
    def values(self) -> dict[str, Packet]:
        measures = (Measures.CADENCE, Measures.HEART_RATE, Measures.POWER)
        return {
            uuids.MACHINE_FEATURE: Features(machine_bits=measures, target_bits=self.firmware.targets),
            uuids.LEVEL_RANGE: self.firmware.levels,
            uuids.POWER_RANGE: self.firmware.powers,
        }

    @property
    def reported_level(self) -> int | None:
        times = self.firmware.reports_level_times
        return None if times is None else int(self._level * times)

    @property
    def is_asleep(self) -> bool:
        return self._latest != self.firmware.woken_by

    @property
    def is_silent(self) -> bool:
        return self._muted or (self.is_asleep and not self.firmware.zeros_while_asleep)

    def end_link(self) -> None:
        if self._pending_reply:
            self._pending_reply.cancel()
        self._pending_reply = None
        self._latest: tuple[int, ...] = ()
        self._granted = self._muted = self._started = False
        self.answers = True

    def lose_control(self) -> None:
        """As when another app asks for it."""
        self._granted = False
        self._announce(MachineStatus(opcode=Change.CONTROL_LOST))

    def pull_safety_key(self) -> None:
        self.key_is_in = False
        self._announce(MachineStatus(opcode=Change.SAFETY_KEY))

    def press_stop(self, kind: StopKind = StopKind.STOP) -> None:
        self._announce(MachineStatus(opcode=Change.STOPPED, stop_kind=kind))

    def press_start(self) -> None:
        if self.key_is_in:
            self._announce(MachineStatus(opcode=Change.STARTED))

    def write(self, data: bytes) -> None:
        if uuids.CONTROL_POINT not in self._subscribers:
            raise AttError(self.firmware.att_unsubscribed)
        if self._pending_reply:
            raise AttError(self.firmware.att_busy)
        try:
            request = ControlRequest.parse(data)
        except PacketError:
            raise AttError(ATT_WRONG_LENGTH) from None
        if not self.answers:
            return
        if clock.monotonic() - self._took_at_s < self.firmware.least_gap_s:
            result = self.firmware.too_soon_result
        elif (result := self._perform(request)) == Result.SUCCESS:
            self._took_at_s = clock.monotonic()
        reply = ControlReply(request_opcode=request.opcode, result=result)
        delay_s = self.firmware.reply_after_s[self._commands % len(self.firmware.reply_after_s)]
        self._commands += 1
        if delay_s:
            self._pending_reply = asyncio.get_running_loop().call_later(delay_s, self._reply, reply)
        else:
            self._reply(reply)

    def _perform(self, request: ControlRequest) -> Result:
        if request.opcode == Opcode.REQUEST_CONTROL:
            self._granted, self._muted = True, self.firmware.muted_by_control
        elif not self._granted:
            return Result.NOT_PERMITTED
        elif request.truncated:
            return Result.INVALID_PARAMETER
        elif request.opcode == Opcode.START:
            self._started = True
            self.press_start()
        elif request.opcode == Opcode.STOP:
            self.press_stop()
        elif self.firmware.needs_start and not self._started:
            return Result.FAILED
        elif TARGET_OF.get(request.opcode) in self.firmware.targets:
            return Result.SUCCESS if self._set_brake(request) else self.firmware.bad_value_result
        else:
            return Result.NOT_SUPPORTED
        if self.is_asleep:
            self._latest = (*self._latest, request.opcode)[-len(self.firmware.woken_by) :]
        return Result.SUCCESS

    def _set_brake(self, request: ControlRequest) -> bool:
        levels, powers = self.firmware.levels, self.firmware.powers
        if (level := request.level) is not None:
            in_its_form = bool(request.one_byte_level) == self.firmware.one_byte_level
            level = round(10 * level) if self.firmware.whole_levels else level
            in_range = min(max(level, levels.min_level), levels.max_level)
            if not (in_its_form and (level == in_range or self.firmware.clamps_levels)):
                return False
            self._level = in_range
            share = (in_range - levels.min_level) / (levels.max_level - levels.min_level)
            self._brake.set(ControlMode.RESISTANCE, share)
        elif (watts := request.target_power_w) is not None and powers.min_w <= watts <= powers.max_w:
            self._brake.set(ControlMode.ERG, watts)
        elif (grade := request.grade_percent) is not None and grade >= self.firmware.lowest_grade_percent:
            self._brake.set(ControlMode.SLOPE, grade)
        else:
            return False
        return True

    def _reply(self, reply: ControlReply) -> None:
        self._pending_reply = None
        if send := self._subscribers.get(uuids.CONTROL_POINT):
            send(reply.encode())

    def _announce(self, status: MachineStatus) -> None:
        if send := self._subscribers.get(uuids.MACHINE_STATUS):
            send(status.encode())
