"""How the kiosk is doing, for `/health` and `/metrics`. Nothing here names a station or a rider."""

from collections import Counter
from collections.abc import Iterator
from typing import get_args

from prometheus_client import CollectorRegistry, ProcessCollector
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from devices.status import DeviceState
from trainer.web.kiosk.kiosk import Kiosk
from trainer.web.kiosk.messages import Presence


def count_stations(kiosk: Kiosk) -> dict[str, int]:
    counted = Counter(station.presence for station in kiosk.picture.stations.values())
    return {presence: counted[presence] for presence in get_args(Presence)}


def registry_of(kiosk: Kiosk) -> CollectorRegistry:
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    registry.register(_Gauges(kiosk))
    return registry


class _Gauges(Collector):
    def __init__(self, kiosk: Kiosk) -> None:
        self._kiosk = kiosk

    def collect(self) -> Iterator[GaugeMetricFamily]:
        kiosk = self._kiosk
        has_broker = kiosk.picture.gym.broker.state is DeviceState.CONNECTED
        yield GaugeMetricFamily("trainer_broker_connected", "1 while the broker is connected.", has_broker)
        yield GaugeMetricFamily("trainer_viewers", "Open pages.", len(kiosk.viewers))
        yield GaugeMetricFamily(
            "trainer_kiosk_records_ok", "1 while the store reads.", kiosk.records_are_well
        )
        stations = GaugeMetricFamily("trainer_kiosk_stations", "Stations in each state.", labels=["presence"])
        for presence, count in count_stations(kiosk).items():
            stations.add_metric([presence], count)
        yield stations
