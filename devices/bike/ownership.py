"""Whether a person has said that a bike is theirs. Until then it is only read: it may be a neighbour's."""

import asyncio
import shlex

from devices.bike.control import MAY_BE_HEAVY
from devices.bike.control.channel import Problem
from devices.bike.discovered import DiscoveredDevice
from devices.bike.options import BikeOptions


class Ownership:
    def __init__(self, options: BikeOptions, is_confirmed: bool) -> None:
        self.confirmed = asyncio.Event()
        if is_confirmed:
            self.confirmed.set()
        self._options = options
        self._remember = options.remember if is_confirmed else None

    def connected(self, device: DiscoveredDevice) -> None:
        """A bike that was named is remembered, unless that would replace another."""
        known, remember, self._remember = self._options.remembered_bike, self._remember, None
        if remember and (known is None or (not known.confirmed and device.is_at(known.address))):
            remember(device.address, device.name)

    def doubt(self, device: DiscoveredDevice) -> Problem:
        known = self._options.remembered_bike
        is_known = known is not None and device.is_at(known.address)
        # Only its announcement tells of a network trainer whose one connection is taken.
        label = device.name if device.on_network and not is_known else device.address
        command = f"`{self._options.pair_command} {shlex.quote(label)}`"
        problem = f"{device.name} is only read until you confirm that it is your bike"
        if is_known and self._options.left_heavy:
            problem += MAY_BE_HEAVY
        if device.is_held:
            return Problem(
                f"{problem}, and another program may be using it", f"If it is yours, run {command}"
            )
        return Problem(problem, f"Confirm it on the page, or run {command}")
