"""Whichever of two headsets turns up: one on this computer's OpenXR runtime, or one's own browser."""

from devices.headset import problems
from devices.headset.interface import Buzz, Headset, HeadsetState
from devices.status import DeviceState, DeviceStatus


class EitherHeadset:
    """The one that is being worn keeps the game until it is not.

    If `is_optional`, a computer with no OpenXR simply has no headset, which is no problem to report.
    """

    def __init__(self, native: Headset, browser: Headset, *, is_optional: bool = False) -> None:
        self._is_optional = is_optional
        self._native, self._browser = native, browser
        self._in_use = native

    @property
    def status(self) -> DeviceStatus:
        """Once a browser is expected, it is no fault that the computer has no OpenXR."""
        native, browser = self._native.status, self._browser.status
        if browser.state is DeviceState.OFF:
            return browser if self._is_optional and native in problems.NOT_SET_UP else native
        is_browsers = self._in_use is self._browser and browser.state is not DeviceState.SEARCHING
        return browser if is_browsers or native in problems.NOT_SET_UP else native

    def state(self, now_s: float) -> HeadsetState | None:
        other = self._browser if self._in_use is self._native else self._native
        state, others = self._in_use.state(now_s), other.state(now_s)
        if state is None and others is not None:
            self._in_use = other
            return others
        return state

    def buzz(self, buzz: Buzz) -> None:
        self._in_use.buzz(buzz)

    def recentre(self) -> None:
        self._in_use.recentre()

    def show(self, scene: bytes) -> None:
        self._in_use.show(scene)

    async def run(self) -> None:
        """The browser needs no task: the web server brings it."""
        await self._native.run()
