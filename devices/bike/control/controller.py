"""Keeps a trainer at the governor's load, through every link and every fault."""

import asyncio
import logging
import math
import time
from contextlib import suppress

from devices.bike import uuids
from devices.bike.control.abilities import ERG, Abilities, ControlMode, Setting
from devices.bike.control.channel import Channel, ControlError, NoReplyError, Problem, SettingRefusedError
from devices.bike.control.fe_c import FeCChannel
from devices.bike.control.ftms import FtmsChannel
from devices.bike.control.governor import Governor
from devices.bike.control.vigil import Vigil
from devices.bike.interface import BikeReading, Load
from devices.bike.transport import Link, LinkError

STEP_S = 0.25
RETRY_S = 1.0
RECONNECT_AFTER_S = 30.0  # FTMS's own limit for a reply, after which only a new link helps.
LAST_WORD_S = 1.5
LAST_WORD_RETRY_S = 0.1

MAY_BE_HEAVY = "; the resistance may still be on"

log = logging.getLogger(__name__)


def can_control(link: Link) -> bool:
    return not link.characteristics.isdisjoint((uuids.CONTROL_POINT, uuids.FE_C_CONTROL))


class Controller:
    """For one trainer. What it has learnt, and whether it owes a light load, outlives each link."""

    def __init__(self, mode: ControlMode) -> None:
        self._mode = mode
        self._governor = Governor()
        self._vigil = Vigil(0.0)
        self._ftms, self._fe_c = FtmsChannel(), FeCChannel()
        self._channel: Channel = self._ftms
        self._abilities = Abilities({})
        self._has_opened = False
        self._power_scale = 1.0
        self._applied_w: float | None = None
        self._hold = False
        self._sent: Setting | None = None  # None while nobody knows what the trainer is set to.
        self._sent_at_s = -math.inf
        self._in_force: ControlMode | None = None
        self._may_be_heavy = False
        self._talks_under_control = False
        self._unanswered_since_s = math.inf
        self._reconnected_for_replies = False
        self._fault: Problem | None = None
        self._limit: Problem | None = None

    @property
    def problem(self) -> Problem | None:
        """Why the bike is not pushing back as asked, and the fix."""
        return self._channel.halt or self._fault or self._limit

    @property
    def applied_w(self) -> float | None:
        """The load that the trainer last accepted: 0 when light, None when it is not known."""
        return self._applied_w

    def ask(self, load: Load | None, now_s: float) -> None:
        self._governor.ask(load, now_s)

    def heard(self, reading: BikeReading, now_s: float) -> None:
        """Give this after each packet, and when the reading expires."""
        self._governor.heard(reading, now_s)
        self._vigil.heard(reading, now_s)

    def assume_heavy(self) -> None:
        """Something else may have left a load on, so the next link starts by making the trainer light."""
        self._may_be_heavy = True

    async def run(self, link: Link, power_scale: float = 1.0) -> None:
        """Control the trainer until the link drops. If cancelled, make it light first, within LAST_WORD_S.

        Sets `link.dropped` when only a new link can help. `power_scale` is true watts over the trainer's.
        """
        if self._mode is ControlMode.OFF or not can_control(link):
            await link.dropped.wait()
            return
        self._channel = self._ftms if uuids.CONTROL_POINT in link.characteristics else self._fe_c
        self._power_scale, self._vigil = power_scale, Vigil(time.monotonic())
        self._unanswered_since_s = math.inf
        is_open = False
        try:
            while not link.dropped.is_set():
                began_s, pause_s = time.monotonic(), STEP_S
                try:
                    is_open = is_open or await self._open(link)
                    await self._step(link, time.monotonic())
                    self._fault, self._unanswered_since_s = None, math.inf
                except (ControlError, LinkError) as error:
                    self._fail(link, error, began_s)
                    pause_s = RETRY_S
                with suppress(TimeoutError):
                    async with asyncio.timeout(began_s + pause_s - time.monotonic()):
                        await link.dropped.wait()
        finally:
            if is_open and self._may_be_heavy and not link.dropped.is_set():
                await self._last_word()
            self._forget_setting()
            self._fault = None

    async def _open(self, link: Link) -> bool:
        spans = await self._channel.open(link)
        if not self._has_opened:
            self._abilities, self._has_opened = Abilities(spans), True
        return True

    async def _step(self, link: Link, now_s: float) -> None:
        channel = self._channel
        if not channel.in_control:
            self._forget_setting()
        load = None if channel.halt else self._governor.wanted(now_s)
        self._hold = load.hold if load else self._hold
        kind = self._abilities.kind(self._mode, self._hold)
        if load:
            self._limit = self._shortfall(link.name, kind)
        self._talks_under_control |= self._vigil.talks_under_control

        if self._may_be_heavy and (self._sent is None or channel.halt):
            await self._make_light()
        elif channel.halt:
            self._governor.restart()
        elif self._vigil.is_muted(now_s) and not (self._talks_under_control or self._may_be_heavy):
            self._give_up_control(link)
        elif self._vigil.needs_waking(now_s):
            await self._wake(now_s)
        elif kind is not None and (load or self._sent):
            await self._follow_governor(kind, now_s)

    async def _follow_governor(self, kind: ControlMode, now_s: float) -> None:
        if self._sent is None:
            await self._make_light()  # So that the ramp starts from a load that is known.
            return
        watts = self._governor.step(now_s, in_erg=kind is ERG)
        is_due = now_s - self._sent_at_s >= self._channel.repeat_after_s
        if watts == 0:
            if self._may_be_heavy or is_due:
                await self._make_light()
            return
        setting = self._abilities.setting(self._mode, self._hold, watts / self._power_scale)
        if setting and (setting != self._sent or is_due):
            self._may_be_heavy = True  # Before sending: a command can act and its reply be lost.
            if not await self._send(setting):
                return
        self._applied_w = watts
        await self._channel.start()

    async def _make_light(self) -> None:
        self._governor.restart()
        done: set[Setting] = set()
        # A refusal changes what light is, so the list is drawn up again after each command.
        while settings := [s for s in self._abilities.light(self._mode, self._in_force) if s not in done]:
            await self._take_control()
            if await self._send(settings[0]):
                done.add(settings[0])
        self._may_be_heavy = False
        self._applied_w = 0.0 if done else None

    async def _send(self, setting: Setting) -> bool:
        """Whether the trainer took it. If not, it has told us enough to choose another."""
        before = self._in_force
        if self._applied_w is not None or before is None:
            self._in_force = setting.kind
        try:
            await self._channel.send(setting)
        except SettingRefusedError as refusal:
            self._in_force = before
            if self._abilities.refused(setting, refusal.out_of_range):
                return False
            raise
        self._abilities.accepted(setting)
        self._sent, self._sent_at_s, self._in_force = setting, time.monotonic(), setting.kind
        self._reconnected_for_replies = False
        return True

    async def _take_control(self) -> None:
        if not self._channel.in_control:
            self._vigil.asking_for_control(time.monotonic())
            await self._channel.take_control()

    async def _wake(self, now_s: float) -> None:
        """Some bikes send nothing until they are started, and some only after a stop and a start."""
        self._vigil.woke(now_s)
        await self._take_control()
        if self._vigil.wakes > 1:
            await self._channel.stop()
        await self._channel.start()

    async def _last_word(self) -> None:
        """Light in one command and not by the ramp, since there may be no time for a second."""
        try:
            async with asyncio.timeout(LAST_WORD_S):
                while self._may_be_heavy:
                    try:
                        await self._make_light()
                    except (ControlError, LinkError):
                        await asyncio.sleep(LAST_WORD_RETRY_S)
        except TimeoutError:
            log.warning("The bike did not confirm a light load%s", MAY_BE_HEAVY)

    def _fail(self, link: Link, error: ControlError | LinkError, began_s: float) -> None:
        self._forget_setting()
        self._fault = Problem(error.problem + (MAY_BE_HEAVY if self._may_be_heavy else ""), error.fix)
        if not isinstance(error, NoReplyError | LinkError):
            return
        self._unanswered_since_s = min(self._unanswered_since_s, began_s)
        overdue = time.monotonic() - self._unanswered_since_s >= RECONNECT_AFTER_S
        # Only once: a bike that never answers is still worth reading without a break.
        if overdue and not self._reconnected_for_replies:
            self._reconnected_for_replies = True
            link.dropped.set()

    def _forget_setting(self) -> None:
        self._sent = self._applied_w = None

    def _give_up_control(self, link: Link) -> None:
        self._mode = ControlMode.OFF
        self._limit = Problem(
            f"{link.name} stops sending data when it is controlled, so it is now only read",
            "Set the resistance on the bike itself; the control mode off avoids this pause",
        )
        link.dropped.set()

    def _shortfall(self, name: str, kind: ControlMode | None) -> Problem | None:
        """A bike with only a knob is no fault, unless the rider chose a mode for it."""
        if self._mode in (ControlMode.AUTO, kind):
            return None
        instead = f"{kind} is used" if kind else "it is only read"
        return Problem(f"{name} has no {self._mode} mode, so {instead}", "Choose the control mode auto")
