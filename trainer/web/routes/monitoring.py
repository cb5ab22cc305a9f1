"""`/health` and `/metrics`."""

import time
from http import HTTPStatus

from aiohttp import hdrs, web
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, CollectorRegistry, generate_latest

from devices.status import DeviceState
from trainer.bus.client import Bus
from trainer.web.metrics import StationMetrics


def exposition(registry: CollectorRegistry) -> web.Response:
    return web.Response(body=generate_latest(registry), headers={hdrs.CONTENT_TYPE: CONTENT_TYPE_PLAIN_0_0_4})


class Monitoring:
    def __init__(self, station_metrics: StationMetrics, bus: Bus) -> None:
        self._station_metrics = station_metrics
        self._bus = bus
        station_metrics.broker.set_function(self._has_broker)

    async def health(self, _: web.Request) -> web.Response:
        checks = {"ticking": self._station_metrics.is_ticking(time.monotonic()), "broker": self._has_broker()}
        is_well = all(checks.values())
        status = HTTPStatus.OK if is_well else HTTPStatus.SERVICE_UNAVAILABLE
        return web.json_response({"ok": is_well, **checks}, status=status)

    async def metrics(self, _: web.Request) -> web.Response:
        return exposition(self._station_metrics.registry)

    def _has_broker(self) -> bool:
        return self._bus.status.state is DeviceState.CONNECTED
