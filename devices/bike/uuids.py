"""GATT services and characteristics, in the full lower-case form that scans and service tables use."""

from uuid import UUID


def sig_uuid(short: int) -> str:
    return f"{short:08x}-0000-1000-8000-00805f9b34fb"


def full_uuid(text: str) -> str | None:
    """From the short or the full form, with or without 0x. None if it is neither."""
    digits = text.strip().lower().removeprefix("0x")
    try:
        return sig_uuid(int(digits, 16)) if len(digits) <= 8 else str(UUID(digits))
    except ValueError:
        return None


FITNESS_MACHINE_SERVICE = sig_uuid(0x1826)
INDOOR_BIKE_DATA = sig_uuid(0x2AD2)
CYCLING_POWER_SERVICE = sig_uuid(0x1818)
CYCLING_POWER_MEASUREMENT = sig_uuid(0x2A63)
SPEED_CADENCE_SERVICE = sig_uuid(0x1816)
SPEED_CADENCE_MEASUREMENT = sig_uuid(0x2A5B)
HEART_RATE_SERVICE = sig_uuid(0x180D)
HEART_RATE_MEASUREMENT = sig_uuid(0x2A37)

MACHINE_FEATURE = sig_uuid(0x2ACC)
LEVEL_RANGE = sig_uuid(0x2AD6)
POWER_RANGE = sig_uuid(0x2AD8)
CONTROL_POINT = sig_uuid(0x2AD9)
MACHINE_STATUS = sig_uuid(0x2ADA)
WAHOO_CONTROL = "a026e005-0a7d-4ab3-97fa-f1500f9feb8b"  # In the Cycling Power service
FE_C_SERVICE = "6e40fec1-b5a3-f393-e0a9-e50e24dcca9e"
FE_C_DATA = "6e40fec2-b5a3-f393-e0a9-e50e24dcca9e"
FE_C_CONTROL = "6e40fec3-b5a3-f393-e0a9-e50e24dcca9e"
REMOTE_SERVICE = "d273f680-d548-419d-b9d1-fa0472345229"  # OpenBikeControl
