"""How the kiosk is doing, for `/health` and `/metrics`. Nothing here names a station or a rider."""

from functools import partial
from typing import get_args

from prometheus_client import CollectorRegistry, Gauge, ProcessCollector

from trainer.web.kiosk.kiosk import Kiosk
from trainer.web.kiosk.messages import Presence


def health_of(kiosk: Kiosk) -> dict[str, object]:
    return {
        "ok": kiosk.has_broker and kiosk.records_are_well,
        "broker": kiosk.snapshot.gym.broker.state,
        "records": "ok" if kiosk.records_are_well else "failing",
        "stations": {presence: _count(kiosk, presence) for presence in get_args(Presence)},
    }


def registry_of(kiosk: Kiosk) -> CollectorRegistry:
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    gauge = partial(Gauge, registry=registry)
    gauge("trainer_broker_connected", "1 while the broker is connected.").set_function(
        lambda: kiosk.has_broker
    )
    gauge("trainer_viewers", "Open pages.").set_function(lambda: len(kiosk.viewers))
    gauge("trainer_kiosk_records_ok", "1 while the store reads.").set_function(lambda: kiosk.records_are_well)
    stations = gauge("trainer_kiosk_stations", "Stations in each state.", ["presence"])
    for presence in get_args(Presence):
        stations.labels(presence).set_function(partial(_count, kiosk, presence))
    return registry


def _count(kiosk: Kiosk, presence: Presence) -> int:
    return sum(station.presence == presence for station in kiosk.snapshot.stations.values())
