"""What a station's status says of its records, and how to mend it."""

from devices.status import DeviceState, DeviceStatus
from profiles.settings import GUEST
from trainer.history.records.rpc import RpcClient

_NAME = "the gym's records"
OWN_RIDER_LOCKED = DeviceStatus(
    DeviceState.DOWN,
    "the station's rider",
    problem="The rider that this station starts as (--rider) is locked with a PIN.",
    fix=f"Sign in on the page, or ride as {GUEST}. To start with no sign-in, run `trainer rider unlock`.",
)
_KIOSK_AWAY = DeviceStatus(
    DeviceState.DOWN,
    _NAME,
    problem=f"The gym's kiosk does not answer, so members can start only as {GUEST}.",
    fix="Check that the kiosk is running. Sessions are held here until it is back.",
)
NAME_SHARED = DeviceStatus(
    DeviceState.DOWN,
    "this station's name",
    problem="Another station has started with this one's name, and each obeys the other's commands.",
    fix="Give the other a name and an account of its own, then restart this one.",
)


def kiosk_status(exchange: RpcClient | None, upload_queue_trouble: str | None) -> DeviceStatus:
    if not (exchange and exchange.has_heard):
        return DeviceStatus(DeviceState.SEARCHING, _NAME)
    if not exchange.is_online:
        return _KIOSK_AWAY
    if upload_queue_trouble:
        problem = f"A session has not reached the kiosk. {upload_queue_trouble}"
        return DeviceStatus(DeviceState.DOWN, _NAME, problem, "It is held here and sent again.")
    return DeviceStatus(DeviceState.CONNECTED, _NAME)
