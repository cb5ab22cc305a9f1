"""The control side of a simulated Wahoo trainer from before FTMS."""

from collections.abc import Callable, Mapping

from devices.bike import uuids
from devices.bike.codecs.packet import PacketError
from devices.bike.codecs.wahoo import SUCCESS, UNLOCK_KEY, Opcode, WahooReply, WahooRequest
from devices.bike.control import ControlMode
from devices.bike.simulated.brake import ROLLING, Brake
from devices.bike.simulated.ftms import ATT_WRONG_LENGTH, AttError

FAILURE = 0


class WahooControl:
    def __init__(self, brake: Brake, subscribers: Mapping[str, Callable[[bytes], None]]) -> None:
        self._brake = brake
        self._subscribers = subscribers
        self._crr = ROLLING
        self.is_unlocked = False

    def write(self, data: bytes) -> None:
        try:
            request = WahooRequest.parse(data)
        except PacketError:
            raise AttError(ATT_WRONG_LENGTH) from None
        self.is_unlocked |= request.key == UNLOCK_KEY
        is_taken = self.is_unlocked and not request.truncated and request.opcode in set(Opcode)
        if is_taken:
            self._perform(request)
        if send := self._subscribers.get(uuids.WAHOO_CONTROL):
            reply = WahooReply(result=SUCCESS if is_taken else FAILURE, request_opcode=request.opcode)
            send(reply.encode() + b"\x01\x00" + data[1:])

    def _perform(self, request: WahooRequest) -> None:
        if request.cw_kg_per_m is not None:
            self._brake.air_kg_per_m = request.cw_kg_per_m / 2
        if request.ease is not None:
            self._brake.set(ControlMode.RESISTANCE, 1 - request.ease)
        elif request.target_power_w is not None:
            self._brake.set(ControlMode.ERG, request.target_power_w)
        elif request.crr is not None:
            self._crr = request.crr
            self._set_rise(0)
        elif request.rise_plus_one is not None and self._brake.mode is ControlMode.SLOPE:
            self._set_rise(request.rise_plus_one - 1)

    def _set_rise(self, rise: float) -> None:
        self._brake.set(ControlMode.SLOPE, 100 * (rise + self._crr - ROLLING))
