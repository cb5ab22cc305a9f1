"""Whether a bike is the rider's. One that was merely the only bike heard may be a neighbour's."""

import logging

from devices.bike.control.channel import Problem
from devices.bike.interface import BikeReading
from devices.bike.options import BikeOptions
from devices.bike.sighting import Nearby

BESIDE_US_DBM = -75

log = logging.getLogger(__name__)


class Ownership:
    def __init__(self, options: BikeOptions, is_chosen: bool) -> None:
        self.is_ours = is_chosen  # Only then is it given a load.
        self.doubt: Problem | None = None  # While there is one, nothing at all is written to it.
        self._options = options
        self._remember = None if options.remembered_bike else options.remember
        self._guess: Nearby | None = None

    def connected(self, device: Nearby) -> None:
        if self.is_ours:
            self._adopt(device)
        elif self._guess is None:
            self.doubt = self._doubt_about(device)
            if self.doubt is None:
                self._guess = device
                log.warning(
                    "No bike is paired, so %s is taken, the only one near. If it is not yours, pair "
                    "yours on the page or with `trainer bike pair` before you start.",
                    device.name,
                )

    def in_session(self, reading: BikeReading) -> None:
        """A bike that is pedalled while this station plays is taken to be under its rider."""
        if self._guess and not self.doubt and (reading.power_w or reading.cadence_rpm):
            self.doubt = self._doubt_about(self._guess)  # The station may since have joined a gym.
            if self.doubt is None:
                self._adopt(self._guess)

    def _adopt(self, device: Nearby) -> None:
        self.is_ours = True
        remember, self._remember = self._remember, None
        if remember:
            remember(device.address, device.name)

    def _doubt_about(self, device: Nearby) -> Problem | None:
        if self._options.is_in_gym():
            cause = "is not paired with this station"
        elif device.on_network:
            return None
        elif device.signal_dbm is None:
            cause = "may be in use by another program on this computer"
        elif device.signal_dbm < BESIDE_US_DBM:
            cause = "is far enough away to be a neighbour's"
        else:
            return None
        return Problem(
            f"{device.name} {cause}, so it is only read",
            f"If it is yours, pair it on the page, or stop and run `trainer bike pair {device.address}`",
        )
