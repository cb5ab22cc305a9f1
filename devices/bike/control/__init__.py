"""Setting a trainer's resistance. A person is on the bike, so every doubt ends in a light load."""

from devices.bike.control.abilities import ControlMode
from devices.bike.control.controller import MAY_BE_HEAVY, Controller

__all__ = ["MAY_BE_HEAVY", "ControlMode", "Controller"]
