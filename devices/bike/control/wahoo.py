"""Control of an older Wahoo trainer, which is unlocked and then set through a characteristic of its own."""

from contextlib import suppress

from devices.bike import uuids
from devices.bike.codecs.packet import PacketError
from devices.bike.codecs.wahoo import SUCCESS, UNLOCK_KEY, Opcode, WahooReply, WahooRequest
from devices.bike.control.abilities import (
    CRR,
    CW_KG_PER_M,
    ERG,
    MASS_KG,
    RESISTANCE,
    SLOPE,
    SLOPES,
    ControlMode,
    Setting,
    Span,
)
from devices.bike.control.channel import Channel, ControlError, NoReplyError
from devices.bike.control.exchange import Exchange
from devices.bike.transport import REFUSED_FIX, Link

SPANS = {SLOPE: SLOPES, ERG: Span(0, 2000, 1), RESISTANCE: Span(0, 100, 0.5)}
# The road starts flat, so it is given no drag until it has its grade.
ROAD = WahooRequest(opcode=Opcode.SIMULATION, weight_kg=MASS_KG, crr=0, cw_kg_per_m=0)
AIR = WahooRequest(opcode=Opcode.AIR, cw_kg_per_m=CW_KG_PER_M)


class WahooChannel(Channel):
    async def open(self, link: Link) -> dict[ControlMode, Span]:
        self._new_link(link)
        self._exchange = Exchange(link, uuids.WAHOO_CONTROL)
        await link.subscribe(uuids.WAHOO_CONTROL, self._on_reply)
        return SPANS

    async def take_control(self) -> None:
        with suppress(NoReplyError):  # Other apps do not wait for this reply. The next one will tell.
            await self._command(WahooRequest(opcode=Opcode.UNLOCK, key=UNLOCK_KEY))
        self.in_control, self._is_on_road = True, False

    async def send(self, setting: Setting) -> None:
        was_on_road, self._is_on_road = self._is_on_road, False
        if setting.kind is SLOPE:
            # Apps differ tenfold on the unit of rolling resistance, so it is sent as part of the grade.
            grade = WahooRequest(opcode=Opcode.GRADE, rise_plus_one=1 + setting.value / 100 + CRR)
            for request in (grade,) if was_on_road else (ROAD, grade, AIR):
                await self._command(request)
            self._is_on_road = True
        elif setting.kind is ERG:
            await self._command(WahooRequest(opcode=Opcode.POWER, target_power_w=int(setting.value)))
        else:
            await self._command(WahooRequest(opcode=Opcode.RESISTANCE, ease=1 - setting.value / 100))

    async def _command(self, request: WahooRequest) -> None:
        async with self.pace:
            result = await self._exchange.ask(request.encode())
        if result != SUCCESS:
            self.pace.refused()
            self.in_control = False
            raise ControlError(f"{self._link.name} refused a command", REFUSED_FIX)
        self.pace.accepted()

    def _on_reply(self, data: bytes) -> None:
        with suppress(PacketError):
            reply = WahooReply.parse(data)
            self._exchange.answered(reply.request_opcode, reply.result)
