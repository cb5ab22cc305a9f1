"""FTMS Fitness Machine Status, 0x2ADA: what changed on the machine, and who changed it."""

from enum import IntEnum

from devices.bike.codecs.control_point import PARAMETERS, Command, Opcode
from devices.bike.codecs.opcodes import Parameters


class Change(IntEnum):
    RESET = 0x01
    STOPPED = 0x02
    SAFETY_KEY = 0x03
    STARTED = 0x04
    RESISTANCE = 0x07
    POWER = 0x08
    SIMULATION = 0x12
    SPIN_DOWN = 0x14
    CONTROL_LOST = 0xFF


ECHOES: Parameters = {
    Change.STOPPED: PARAMETERS[Opcode.STOP],
    Change.RESISTANCE: PARAMETERS[Opcode.RESISTANCE],
    Change.POWER: PARAMETERS[Opcode.POWER],
    Change.SIMULATION: PARAMETERS[Opcode.SIMULATION],
    Change.SPIN_DOWN: PARAMETERS[Opcode.SPIN_DOWN],
}


class MachineStatus(Command):
    TITLE = "Fitness Machine Status"
    PARAMETERS = ECHOES
    RESISTANCE_OPCODE = Change.RESISTANCE
