"""Workout files made in a line."""

import struct

from fitdecode.utils import compute_crc

from profiles.workouts.zwo import read_zwo


def zwo_text(*blocks, head=""):
    """The first block is on line 3."""
    return "\n".join([f"<workout_file>{head}", "<workout>", *blocks, "</workout>", "</workout_file>", ""])


def zwo(*blocks, head=""):
    return read_zwo(zwo_text(*blocks, head=head), "unnamed")


def steady(seconds, share):
    return f'<SteadyState Duration="{seconds}" Power="{share}"/>'


def outline(workout, ftp_w=200):
    """Each step's seconds, and its first and last watts."""
    return [
        (step.seconds, *(step.target and round(step.watts(at_s, ftp_w), 3) for at_s in (0, step.seconds)))
        for step in workout.steps
    ]


# FIT's own numbers. A message is its number, and its fields by number: (struct's code, value), or text.
TIME, DISTANCE, HEART_RATE_BELOW, OPEN, REPEAT = 0, 1, 2, 5, 6
HEART_RATE, NO_TARGET, CADENCE, POWER, POWER_3S = 1, 2, 3, 4, 7
REST, WARM_UP, COOL_DOWN, INTERVAL = 1, 2, 3, 5
_STEP_FIELDS = {
    "ends_by": (1, "B"),
    "length": (2, "I"),
    "target": (3, "B"),
    "zone": (4, "I"),
    "low": (5, "I"),
    "high": (6, "I"),
    "intensity": (7, "B"),
    "index": (254, "H"),
    "name": (0, None),
    "notes": (8, None),
    "second_target": (19, "B"),
    "second_low": (21, "I"),
    "second_high": (22, "I"),
}
_BASE_TYPES = {"B": 0x00, "H": 0x84, "I": 0x86, "f": 0x88}


def fit_step(seconds=None, low=None, high=None, **fields):
    """Timed and aimed at power, unless `fields` say otherwise. Watts are given plus 1000."""
    usual = {"ends_by": TIME, "length": seconds and round(1000 * seconds), "target": POWER, "zone": 0}
    given = usual | {"low": low, "high": high or low} | fields
    known = {_STEP_FIELDS[name]: value for name, value in given.items() if value is not None}
    return 27, {number: (code, value) if code else value for (number, code), value in known.items()}


def fit_repeat(back_to, times):
    return fit_step(ends_by=REPEAT, length=back_to, target=NO_TARGET, zone=times)


def fit_bytes(*steps, name="Ride", sport=2, file_type=5, order="<"):
    body = b""
    for number, fields in [(0, {0: ("B", file_type)}), (26, {4: ("B", sport), 8: name}), *steps]:
        definition = values = b""
        for field, value in fields.items():
            is_text = isinstance(value, str)
            packed = value.encode() + b"\0" if is_text else struct.pack(order + value[0], value[1])
            definition += bytes([field, len(packed), 0x07 if is_text else _BASE_TYPES[value[0]]])
            values += packed
        body += struct.pack(f"{order}BBBHB", 0x40, 0, order == ">", number, len(fields))
        body += definition + b"\0" + values
    return sealed(body)


def sealed(body):
    """With the header and the checksum that these records need, so that damage to them gets past both."""
    content = struct.pack("<BBHI4s", 12, 0x20, 2100, len(body), b".FIT") + body
    return content + struct.pack("<H", compute_crc(content))


def unsealed(content):
    return content[12:-2]
