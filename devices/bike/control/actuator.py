"""Puts one trainer at a load, or at light, and knows what it may be set to when a command goes astray."""

import math
import time

from devices.bike.control.abilities import ERG, Abilities, ControlMode, Setting
from devices.bike.control.channel import Channel, ControlError, NoReplyError, SettingRefusedError


class Actuator:
    def __init__(self, channel: Channel, abilities: Abilities, power_scale: float, is_heavy: bool) -> None:
        self.channel = channel
        self.abilities = abilities
        self.may_be_heavy = self._has_been_heavy = is_heavy
        self.applied_w: float | None = None  # None while nobody knows what the trainer is set to.
        self._power_scale = power_scale
        self._loaded_kinds: set[ControlMode] = set()
        self._sent: Setting | None = None
        self._sent_at_s = -math.inf

    @property
    def owes_light(self) -> bool:
        """A trainer that gives no replies may have missed the last light setting too."""
        return self.may_be_heavy or (self._has_been_heavy and self.channel.repeat_after_s < math.inf)

    def forget_setting(self) -> None:
        self._sent = self.applied_w = None

    async def take_control(self) -> None:
        if not self.channel.in_control:
            await self.channel.take_control()

    async def set_load(self, watts: float, hold: bool) -> None:
        """Sends nothing if the trainer is there already."""
        is_due = time.monotonic() - self._sent_at_s >= self.channel.repeat_after_s
        if watts == 0:
            if self.may_be_heavy or is_due:
                await self.make_light()
            return
        scale = self._power_scale
        if self.abilities.kind(hold) is ControlMode.RESISTANCE:
            scale = max(scale, 1.0)  # A level is a guess at watts, so a scale may only make it lighter.
        setting = self.abilities.setting(watts / scale, hold)
        if setting and (setting != self._sent or is_due):
            # Before sending, since a command can act and its reply be lost.
            self.may_be_heavy = self._has_been_heavy = True
            self._loaded_kinds.add(setting.kind)
            if not await self._send(setting):
                return
        self.applied_w = watts

    async def make_light(self) -> None:
        done: set[Setting] = set()
        # A refusal changes what light is, so the list is drawn up again after each command.
        while settings := [s for s in self.abilities.light(self._loaded_kinds) if s not in done]:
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

    async def _send(self, setting: Setting) -> bool:
        """Whether the trainer took it. If not, it has told us enough to choose another."""
        try:
            await self.channel.send(setting)
        except SettingRefusedError as refusal:
            if self.abilities.refused(setting, refusal.out_of_range):
                return False
            raise
        self.abilities.accepted(setting)
        self._sent, self._sent_at_s = setting, time.monotonic()
        return True
