"""Puts one trainer at a load, or at light, and knows what it may be set to when a command goes astray."""

import math

from devices.bike import clock
from devices.bike.control.abilities import ERG, RESISTANCE, SLOPE, Abilities, ControlMode, Setting
from devices.bike.control.channel import Channel, ControlError, NoReplyError, SettingRefusedError
from devices.bike.control.limiter import Applied
from devices.bike.transport import LinkError

EXTRA_TRIES = 2


class Actuator:
    def __init__(self, channel: Channel, abilities: Abilities, power_scale: float, is_heavy: bool) -> None:
        self.channel = channel
        self.abilities = abilities
        self.may_be_heavy = self._has_been_heavy = is_heavy
        self.applied_w: float | None = None  # None while nobody knows what the trainer is set to.
        self._power_scale = power_scale
        self._loaded_kinds: set[ControlMode] = set()
        self._sent: Setting | None = None
        self._sent_at_s = self._changed_at_s = -math.inf
        self._extras_failed = 0

    @property
    def owes_light(self) -> bool:
        """A trainer that gives no replies may have missed the last light setting too."""
        return self.may_be_heavy or (self._has_been_heavy and self.channel.repeat_after_s < math.inf)

    @property
    def applied(self) -> Applied | None:
        """None unless a load is on."""
        if not (self._sent and self.applied_w):
            return None
        return Applied(self._sent.kind, self._true_w(self._sent), self._changed_at_s)

    @property
    def refusal(self) -> str | None:
        return self.abilities.refusal(self._sent)

    def worth_trying_w(self, kind: ControlMode | None) -> float:
        return self.abilities.next_try_w(kind) * self._scale(kind) if kind else math.inf

    def new_link(self) -> None:
        self.abilities.forget_refusals()
        self._extras_failed = 0

    def assume_heavy(self) -> None:
        self.may_be_heavy = True
        self.forget_setting()

    def forget_setting(self) -> None:
        self._sent = self.applied_w = None

    async def take_control(self) -> None:
        if not self.channel.in_control:
            await self.channel.take_control()

    async def set_load(self, watts: float, hold: bool, ceiling_w: float, avoid_slope: bool) -> None:
        """Sends nothing if the trainer is there already."""
        is_due = clock.monotonic() - self._sent_at_s >= self.channel.repeat_after_s
        if watts == 0:
            if self.may_be_heavy or is_due:
                await self.make_light()
            return
        limited_w = min(watts, ceiling_w)
        kind = self.abilities.kind_for(limited_w / self._power_scale, hold, avoid_slope)
        setting = self.abilities.setting(kind, limited_w / self._scale(kind)) if kind else None
        if setting and (setting != self._sent or is_due):
            # Before sending, since a command can act and its reply be lost.
            self.may_be_heavy = self._has_been_heavy = True
            self._loaded_kinds.add(setting.kind)
            if not await self._send(setting):
                return
        self.applied_w = watts

    async def make_light(self) -> None:
        done: set[Setting] = set()
        is_repeat = self._has_been_heavy and not self.may_be_heavy and self.channel.repeat_after_s < math.inf
        # A refusal changes what light is, so the list is drawn up again after each command.
        while settings := [s for s in self.abilities.light(self._loaded_kinds, is_repeat) if s not in done]:
            await self.take_control()
            try:
                if await self._send(settings[0]):
                    done.add(settings[0])
            except NoReplyError:
                raise
            except ControlError:
                if settings[0].kind is ERG and settings[1:] and self.channel.in_control:
                    done.add(settings[0])  # The next setting leaves ERG, so this one must not hold it up.
                    continue
                # Start comes second, as it may resume the old load. But some take no setting without it.
                await self.channel.start()
                raise
        self.may_be_heavy, self.applied_w = False, 0.0 if done else None
        self._loaded_kinds.clear()
        if self._has_been_heavy:
            await self._make_light_at_speed()

    async def leave_light_slope(self) -> None:
        if self._sent and self._sent.kind is SLOPE and (setting := self.abilities.light_off_slope()):
            await self._send(setting)

    async def _make_light_at_speed(self) -> None:
        """The trainer is light already at an ordinary speed, so a failure here is no fault."""
        while self._extras_failed < EXTRA_TRIES and self._sent and self._sent.kind is SLOPE:
            if (setting := self.abilities.light_at_speed()) is None or setting == self._sent:
                return
            try:
                if await self._send(setting):
                    self._extras_failed = 0
            except (ControlError, LinkError):
                self._extras_failed += 1
                return

    def _scale(self, kind: ControlMode) -> float:
        """A level is a guess at watts, so a scale may only make it lighter."""
        return max(self._power_scale, 1.0) if kind is RESISTANCE else self._power_scale

    def _true_w(self, setting: Setting) -> float:
        return self.abilities.watts(setting) * self._scale(setting.kind)

    async def _send(self, setting: Setting) -> bool:
        """Whether the trainer took it. If not, it has told us enough to choose another."""
        try:
            await self.channel.send(setting)
        except SettingRefusedError as refusal:
            if self.abilities.refused(setting, refusal.out_of_range, clock.monotonic()):
                return False
            self.channel.pace.refused()
            raise
        self.abilities.accepted(setting)
        if setting != self._sent:
            self._changed_at_s = clock.monotonic()
        self._sent, self._sent_at_s = setting, clock.monotonic()
        return True
