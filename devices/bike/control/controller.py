"""Keeps a trainer at the governor's load, through every link and every fault."""

import asyncio
import logging
import math
from collections.abc import Callable
from contextlib import suppress
from itertools import cycle

from devices.bike import clock, uuids
from devices.bike.control.abilities import ERG, Abilities, ControlMode
from devices.bike.control.actuator import Actuator
from devices.bike.control.channel import Channel, ControlError, NoReplyError, Problem
from devices.bike.control.data_watchdog import DataWatchdog
from devices.bike.control.fe_c import FeCChannel
from devices.bike.control.ftms import FtmsChannel
from devices.bike.control.governor import Governor
from devices.bike.control.limiter import Limiter
from devices.bike.control.wahoo import WahooChannel
from devices.bike.interface import BikeReading, Load
from devices.bike.transport import Link, LinkError

# In order of preference
CHANNELS: dict[str, Callable[[], Channel]] = {
    uuids.CONTROL_POINT: FtmsChannel,
    uuids.FE_C_CONTROL: FeCChannel,
    uuids.WAHOO_CONTROL: WahooChannel,
}

STEP_S = 0.25
RETRIES_S = (1.0, 2.0)  # In turn: some trainers count even a refused command as too recent.
RECONNECT_AFTER_S = 30.0  # FTMS's own limit for a reply, after which only a new link helps.
LAST_WORD_S = 1.5
LAST_WORD_RETRY_S = 0.1

MAY_BE_HEAVY = "; the resistance may still be on"
SLOWER_FIX = "It is being tried again, more slowly"
OVER_CAP_FIX = "Shift to an easier gear, or pedal more slowly"

log = logging.getLogger(__name__)


class Controller:
    """For one trainer. What it has learnt, and whether it owes a light load, outlives each link."""

    def __init__(
        self, mode: ControlMode, note_load: Callable[[bool], None] = lambda may_be_heavy: None
    ) -> None:
        self._mode = mode
        self._note_load = note_load
        self._governor = Governor()
        self._limiter = Limiter()
        self._data_watchdog = DataWatchdog()
        self._reading = BikeReading()
        self._resumed_at_s = -math.inf
        self._owes_start = False
        self._actuator: Actuator | None = None
        self._inherits_load = False
        self._hold = False
        self._unanswered_since_s = math.inf
        self._has_answered = self._reconnected_for_replies = False
        self._fault: Problem | None = None
        self._limit: Problem | None = None

    @property
    def problem(self) -> Problem | None:
        """Why the bike is not pushing back as asked, and the fix."""
        halt = self._actuator.channel.halt if self._actuator else None
        return halt or self._fault or self._limit

    @property
    def applied_w(self) -> float | None:
        """The load that the trainer last accepted: 0 when light, None when it is not known."""
        return self._actuator.applied_w if self._actuator else None

    @property
    def may_be_heavy(self) -> bool:
        """A load has been sent, and light has not been confirmed since."""
        return self._actuator is not None and self._actuator.may_be_heavy

    def ask(self, load: Load | None, now_s: float) -> None:
        self._governor.ask(load, now_s)
        if load:
            self._resumed_at_s = load.resumed_at_s

    def on_reading(self, reading: BikeReading, now_s: float) -> None:
        """The reading of all sensors together. Give it often, so that its expiry is seen."""
        self._governor.on_reading(reading, now_s)
        self._reading = reading

    def on_trainer_reading(self, reading: BikeReading, now_s: float) -> None:
        """The trainer's own reading, after each of its packets."""
        self._data_watchdog.on_reading(reading, now_s)

    def assume_heavy(self) -> None:
        """A program that was killed may have left a load on, so the first link starts by lifting it."""
        self._inherits_load = True

    def takes_on(self, link: Link) -> bool:
        """Whether there is anything to control. If not, though a mode was chosen, `problem` says so."""
        if self._mode is ControlMode.OFF:
            return False
        has_controls = not link.characteristics.isdisjoint(CHANNELS)
        self._limit = None if has_controls else _shortfall(link.name, self._mode, None)
        return has_controls

    async def run(self, link: Link, power_scale: float = 1.0) -> None:
        """Control the trainer until the link drops. If cancelled, make it light first, within LAST_WORD_S.

        Sets `link.dropped` when only a new link can help. `power_scale` is true watts over the trainer's.
        """
        self._note_load(True)
        self._data_watchdog.new_link(clock.monotonic())
        self._unanswered_since_s = math.inf
        actuator, retries_s = None, cycle(RETRIES_S)
        try:
            while not link.dropped.is_set():
                if actuator:
                    await actuator.channel.pace.wait()  # First, so that what is sent is the newest.
                began_s, pause_s = clock.monotonic(), STEP_S
                try:
                    actuator = actuator or await self._open(link, power_scale)
                    await self._step(link, actuator, clock.monotonic())
                    self._fault, retries_s = None, cycle(RETRIES_S)
                    if actuator.applied_w is not None:  # A step that sent nothing shows nothing.
                        self._unanswered_since_s, self._has_answered = math.inf, True
                except (ControlError, LinkError) as error:
                    self._fail(link, error, began_s)
                    pause_s = next(retries_s)
                with suppress(TimeoutError):
                    async with asyncio.timeout(began_s + pause_s - clock.monotonic()):
                        await link.dropped.wait()
        finally:
            self._fault = None
            if actuator:
                if not link.dropped.is_set():
                    await _last_word(actuator)
                actuator.forget_setting()
                self._note_load(actuator.owes_light)

    async def _open(self, link: Link, power_scale: float) -> Actuator:
        if self._actuator:
            await self._actuator.channel.open(link)
            self._actuator.new_link()
        else:
            channel = next(make() for uuid, make in CHANNELS.items() if uuid in link.characteristics)
            abilities = Abilities(self._mode, await channel.open(link))
            self._actuator = Actuator(channel, abilities, power_scale, self._inherits_load)
        return self._actuator

    async def _step(self, link: Link, actuator: Actuator, now_s: float) -> None:
        channel = actuator.channel
        self._catch_up(actuator, now_s)
        load = self._governor.wanted(now_s)
        if load is None and actuator.abilities.retry_floors(now_s):
            actuator.assume_heavy()
        self._hold = load.hold if load else self._hold
        kind = actuator.abilities.kind(self._hold)
        self._limit = self._what_limits(link.name, actuator, kind) if load else None

        if channel.halt or actuator.applied_w is None:
            self._governor.restart()
            if actuator.owes_light:
                await actuator.make_light()
                return
        if channel.halt or self._data_watchdog.awaits_data():
            return
        if self._data_watchdog.is_muted():
            await actuator.make_light()
            if self._data_watchdog.was_muted:
                self._give_up_control(link)
            self._data_watchdog.was_muted = True
            link.dropped.set()
        elif self._data_watchdog.needs_waking(now_s) and not actuator.may_be_heavy:
            # Some bikes measure nothing until they are started, and some only after a stop and a start.
            self._data_watchdog.woke(now_s)
            await self._start(actuator, stop_first=self._data_watchdog.wakes > 1)
        elif self._owes_start or (load and kind and actuator.applied_w is None):
            await self._start(actuator)
        elif actuator.applied_w is not None:
            if load:
                await channel.start()
            await self._follow(actuator, load, now_s)

    def _catch_up(self, actuator: Actuator, now_s: float) -> None:
        """With what the trainer and the rider have said since the last step."""
        channel = actuator.channel
        if channel.in_control:
            self._data_watchdog.under_control(now_s)
        else:
            actuator.forget_setting()
        if channel.was_misread:
            channel.was_misread = False
            actuator.assume_heavy()
        self._owes_start |= channel.resume(
            self._resumed_at_s
        )  # Even with no data: a paused bike may send none.
        actuator.abilities.retry_refusals(now_s)

    async def _start(self, actuator: Actuator, stop_first: bool = False) -> None:
        await actuator.take_control()
        await actuator.channel.start(stop_first)
        self._owes_start = False
        await actuator.make_light()  # Start may resume an old load, and a ramp must begin from a known one.

    async def _follow(self, actuator: Actuator, load: Load | None, now_s: float) -> None:
        limiter, abilities = self._limiter, actuator.abilities
        if (
            load
            and (applied := actuator.applied)
            and (instead := abilities.kind(self._hold, avoid_slope=True))
        ):
            limiter.step(self._reading, load.cap_w, applied, instead, now_s)
        kind = abilities.kind(self._hold, limiter.avoids_slope)
        share = limiter.cadence_share if kind is ERG and not self._hold else 1.0
        watts = self._governor.step(now_s, kind is ERG, share, actuator.worth_trying_w(kind))
        await actuator.set_load(watts, self._hold, limiter.ceiling_w, limiter.avoids_slope)
        if watts == 0 and limiter.is_over_while_light(self._reading, now_s):
            await actuator.leave_light_slope()

    def _what_limits(self, name: str, actuator: Actuator, kind: ControlMode | None) -> Problem | None:
        if self._limiter.is_at_lightest:
            return Problem(f"{name} takes more than your cap even at its lightest", OVER_CAP_FIX)
        if refusal := actuator.refusal:
            return Problem(f"{name} {refusal}", "If it should take more, switch it off and on")
        return _shortfall(name, self._mode, kind)

    def _fail(self, link: Link, error: ControlError | LinkError, began_s: float) -> None:
        if self._actuator:
            self._actuator.forget_setting()
        fix = SLOWER_FIX if self._actuator and self._actuator.channel.pace.is_suspected else error.fix
        self._fault = Problem(error.problem + (MAY_BE_HEAVY if self.may_be_heavy else ""), fix)
        if not isinstance(error, NoReplyError | LinkError):
            return
        self._unanswered_since_s = min(self._unanswered_since_s, began_s)
        overdue = clock.monotonic() - self._unanswered_since_s >= RECONNECT_AFTER_S
        # A bike that has never answered is still worth reading, so it is not dropped over and over.
        if overdue and (self._has_answered or self.may_be_heavy or not self._reconnected_for_replies):
            self._reconnected_for_replies = True
            link.dropped.set()

    def _give_up_control(self, link: Link) -> None:
        self._mode = ControlMode.OFF
        self._limit = Problem(
            f"{link.name} stops sending data when it is controlled, so it is now only read",
            "Set the resistance on the bike itself; the control mode off avoids this pause",
        )


async def _last_word(actuator: Actuator) -> None:
    """Light at once and not by the ramp, since there may be no time for a second command."""
    try:
        async with asyncio.timeout(LAST_WORD_S + 2 * actuator.channel.pace.gap_s):
            while actuator.owes_light:
                try:
                    return await actuator.make_light()
                except (ControlError, LinkError):
                    await asyncio.sleep(LAST_WORD_RETRY_S)
    except TimeoutError:
        log.warning("The bike did not confirm a light load%s", MAY_BE_HEAVY)


def _shortfall(name: str, mode: ControlMode, kind: ControlMode | None) -> Problem | None:
    """A bike with only a knob is no fault, unless the rider chose a mode for it."""
    if mode in (ControlMode.AUTO, kind):
        return None
    instead = f"{kind} is used" if kind else "it is only read"
    return Problem(f"{name} has no {mode} mode, so {instead}", "Choose the control mode auto")
