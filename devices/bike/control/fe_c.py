"""Control by Tacx FE-C pages, which need no permission and get no reply."""

from devices.bike import uuids
from devices.bike.codecs.fe_c import FeC, Page
from devices.bike.control.abilities import ERG, RESISTANCE, SLOPE, SLOPES, ControlMode, Setting, Span
from devices.bike.control.channel import Problem
from devices.bike.transport import Link

SPANS = {SLOPE: SLOPES, ERG: Span(0, 4000, 1), RESISTANCE: Span(0, 100, 0.5)}


class FeCChannel:
    repeat_after_s = 2.0  # Nothing says that a page was acted on, so a lost one must not be the last.
    halt: Problem | None = None
    in_control = False

    async def open(self, link: Link) -> dict[ControlMode, Span]:
        self._link, self.in_control = link, False
        return SPANS

    async def take_control(self) -> None:
        self.in_control = True

    async def start(self, stop_first: bool = False) -> None:
        """FE-C trainers run whenever they are pedalled."""

    async def send(self, setting: Setting) -> None:
        if setting.kind is SLOPE:
            page = FeC(page=Page.TRACK, grade_percent=setting.value)
        elif setting.kind is ERG:
            page = FeC(page=Page.POWER, target_power_w=setting.value)
        else:
            page = FeC(page=Page.RESISTANCE, resistance_percent=setting.value)
        await self._link.write(uuids.FE_C_CONTROL, page.encode())
