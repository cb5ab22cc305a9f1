"""GATT services and characteristics, in the full lower-case form that scans and service tables use."""


def sig_uuid(short: int) -> str:
    return f"{short:08x}-0000-1000-8000-00805f9b34fb"


FITNESS_MACHINE_SERVICE = sig_uuid(0x1826)
INDOOR_BIKE_DATA = sig_uuid(0x2AD2)
CYCLING_POWER_SERVICE = sig_uuid(0x1818)
CYCLING_POWER_MEASUREMENT = sig_uuid(0x2A63)
