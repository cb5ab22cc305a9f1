"""Control by Tacx FE-C pages, which need no permission and get no reply."""

import math

from devices.bike import clock, uuids
from devices.bike.codecs.fe_c import FeC, Page
from devices.bike.control.abilities import (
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
from devices.bike.control.channel import Channel
from devices.bike.transport import Link

SPANS = {SLOPE: SLOPES, ERG: Span(0, 4000, 1), RESISTANCE: Span(0, 100, 0.5)}
BIKE_KG = 10
# The ride that slopes are worked out for. Without these a trainer keeps the weight that another app gave it.
ROAD = (
    FeC(page=Page.USER, rider_kg=MASS_KG - BIKE_KG, bike_kg=BIKE_KG),
    FeC(page=Page.WIND, cw_kg_per_m=CW_KG_PER_M),
)
REPEAT_ROAD_AFTER_S = 30.0


class FeCChannel(Channel):
    repeat_after_s = 2.0  # Nothing says that a page was acted on, so a lost one must not be the last.

    async def open(self, link: Link) -> dict[ControlMode, Span]:
        self._new_link(link)
        self._road_due_s = -math.inf
        return SPANS

    async def take_control(self) -> None:
        self.in_control = True

    async def send(self, setting: Setting) -> None:
        if setting.kind is SLOPE:
            page = FeC(page=Page.TRACK, grade_percent=setting.value)
        elif setting.kind is ERG:
            page = FeC(page=Page.POWER, target_power_w=setting.value)
        else:
            page = FeC(page=Page.RESISTANCE, resistance_percent=setting.value)
        await self._link.write(uuids.FE_C_CONTROL, page.encode())
        # After the setting, since a link's first is light and must not wait.
        if setting.kind is SLOPE and clock.monotonic() >= self._road_due_s:
            for part in ROAD:
                await self._link.write(uuids.FE_C_CONTROL, part.encode())
            self._road_due_s = clock.monotonic() + REPEAT_ROAD_AFTER_S
