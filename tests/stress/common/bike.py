"""The simulated trainer with a bad radio and bad days."""

from devices.bike import uuids
from devices.bike.codecs.control_point import ControlReply, Result
from devices.bike.codecs.features import Target
from devices.bike.control import ControlMode
from devices.bike.simulated.ftms import AttError, Firmware
from devices.bike.simulated.machine import Machine
from tests.rigs.controlled_ride import FE_C, FTMS

AWAY, REFUSING, SILENT = "bike out of range", "bike refuses links", "bike silent"
GARBLED, TRUNCATED, DOUBLED = "packets garbled", "packets truncated", "packets duplicated"
DENYING, UNANSWERING = "control refused", "control unanswered"
LIGHT_W = 5
ATT_UNLIKELY = 0x0E

MODELS = {
    "FTMS": (FTMS, Firmware()),
    "FE-C": (FE_C, Firmware()),
    "FTMS, one-byte levels only": (FTMS, Firmware(targets=(Target.RESISTANCE,), one_byte_level=True)),
    "FTMS, needs Start": (FTMS, Firmware(needs_start=True, bad_value_result=Result.FAILED)),
    "FTMS, slow replies": (FTMS, Firmware(reply_after_s=(0.4, 0, 0.9), att_busy=0x80)),
    "FTMS, no features or status": (FTMS, Firmware(missing=(uuids.MACHINE_FEATURE, uuids.MACHINE_STATUS))),
}


class _Radio(dict):
    """The machine's subscribers, each behind the faults."""

    def __init__(self, ledger):
        self._ledger = ledger

    def __setitem__(self, uuid, send):
        super().__setitem__(uuid, lambda data: self._carry(uuid, data, send))

    def _carry(self, uuid, data, send):
        ledger, luck = self._ledger, self._ledger.luck
        if ledger.has(GARBLED) and uuid != uuids.MACHINE_STATUS:
            # A reply that turns into another valid reply is a lie, which nothing could see through.
            spoilt = 0 if uuid == uuids.CONTROL_POINT else luck.randrange(len(data))
            data = data[:spoilt] + luck.randbytes(1) + data[spoilt + 1 :] + luck.randbytes(luck.randrange(3))
        if ledger.has(TRUNCATED):
            data = data[: luck.randrange(len(data))]
        for _ in range(luck.randint(2, 4) if ledger.has(DOUBLED) else 1):
            send(data)


class Trainer(Machine):
    def __init__(self, ledger, on_setting):
        self._ledger, self._on_setting = ledger, on_setting
        services, firmware = MODELS[ledger.model]
        super().__init__(characteristic_by_service=services, firmware=firmware)
        self.brake = self.ftms._brake = ledger.brake
        self.subscribers = self.ftms._subscribers = _Radio(ledger)
        self.obeyed = set()

    @property
    def is_linked(self):
        return self._on_disconnect is not None

    @property
    def is_reachable(self):
        """Whether a station that did everything right could set the brake now."""
        return self.ftms.answers and not self._ledger.has(
            AWAY, REFUSING, DENYING, UNANSWERING, GARBLED, TRUNCATED
        )

    def follow_faults(self):
        self.switched_on = not self._ledger.has(AWAY)
        if self._ledger.has(AWAY, REFUSING):
            self.disconnect()

    def connect(self, on_disconnect):
        return not self._ledger.has(REFUSING) and super().connect(on_disconnect)

    def report(self, now_s):
        if not self._ledger.has(SILENT):
            super().report(now_s)

    def write(self, uuid, data):
        ledger, before = self._ledger, (self.brake.mode, self.brake.value)
        ledger.absorb(data)
        if ledger.has(DENYING):
            self._deny(uuid, data)
        elif not ledger.has(UNANSWERING):
            super().write(uuid, data)
        if (self.brake.mode, self.brake.value) != before:
            self.obeyed.add(data)
            self._on_setting(self.brake.load_w())

    def _deny(self, uuid, data):
        results = [None, Result.FAILED, Result.NOT_PERMITTED]
        if data in self.obeyed:  # of any other setting, these would have to be believed
            results += [Result.INVALID_PARAMETER, Result.NOT_SUPPORTED]
        result, reply = self._ledger.luck.choice(results), self.subscribers.get(uuid)
        if result is None or reply is None:
            raise AttError(ATT_UNLIKELY)
        reply(ControlReply(request_opcode=data[0], result=result).encode())


def is_light(brake):
    return brake.load_w() < LIGHT_W and brake.mode is not ControlMode.ERG
