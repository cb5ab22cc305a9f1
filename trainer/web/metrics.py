"""How the station is doing, for `/health` and `/metrics`. Nothing here names a rider or a device."""

import time
from typing import get_args

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from devices.status import DeviceState
from trainer.bus.messages import Ratings, SessionMessage, SessionPhase, Status

STALLED_AFTER_S = 2.0
LATENESS_BUCKETS_S = (0.0005, 0.001, 0.0015, 0.002, 0.003, 0.005, 0.008, 0.017, 0.033, 0.1, 0.25, 1.0)
MAX_FIGURE = 1e9  # anyone on the broker can publish a number that no float holds
READING_FIGURES = {
    "score": "Picture or Choice in this session, 0-100.",
    "low": "The low end of its 95% interval.",
    "high": "The high end of its 95% interval.",
    "samples": "The questions, or the touches and passes, behind it.",
}


class StationMetrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._lateness = Histogram(
            "trainer_tick_lateness_seconds",
            "How long after its deadline a tick began.",
            buckets=LATENESS_BUCKETS_S,
            registry=registry,
        )
        self._ticks = Counter("trainer_ticks", "Times that the tick has run.", registry=registry)
        self._sessions = Counter("trainer_sessions", "Sessions started.", registry=registry)
        self._phase = Gauge("trainer_session_phase", "1 for the present phase.", ["phase"], registry=registry)
        self._devices = Gauge(
            "trainer_device_state",
            "1 for each device's present state.",
            ["device", "state"],
            registry=registry,
        )
        self._reading = {
            figure: Gauge(f"trainer_reading_{figure}", meaning, ["measure"], registry=registry)
            for figure, meaning in READING_FIGURES.items()
        }
        self.viewers = Gauge("trainer_viewers", "Open pages.", registry=registry)
        self.broker = Gauge("trainer_broker_connected", "1 while the broker is connected.", registry=registry)
        self.dropped_frames = Counter(
            "trainer_dropped_frames", "Frames that a slow viewer skipped.", registry=registry
        )
        self._beat_s: float | None = None
        self._session_id: str | None = None
        self._shown_id: str | None = None  # the session whose ratings may be shown
        self._ratings: Ratings | None = None

    def beat(self, deadline_s: float, now_s: float) -> None:
        """Call it just before the station advances."""
        if now_s >= deadline_s:
            self._beat_s = now_s
            self._ticks.inc()
            self._lateness.observe(now_s - deadline_s)

    def is_ticking(self, now_s: float) -> bool:
        return self._beat_s is not None and now_s - self._beat_s < STALLED_AFTER_S

    def health(self, *, has_broker: bool) -> dict[str, bool]:
        is_ticking = self.is_ticking(time.monotonic())
        return {"ok": is_ticking and has_broker, "ticking": is_ticking, "broker": has_broker}

    def on_message(self, message: object) -> None:
        if isinstance(message, Status):
            self._devices.clear()
            for kind, device in message.devices.items():
                for state in DeviceState:
                    self._devices.labels(kind, state.value).set(device.state is state)
        elif isinstance(message, SessionMessage):
            for phase in get_args(SessionPhase):
                self._phase.labels(phase).set(message.phase == phase)
            if message.id not in (None, self._session_id):
                self._session_id = message.id
                self._sessions.inc()
            self._shown_id = None if message.private else message.id
            self._show_reading()
        elif isinstance(message, Ratings):
            self._ratings = message
            self._show_reading()

    def _show_reading(self) -> None:
        """Only a session says whether its rider is private, and it may come before or after its ratings."""
        for gauge in self._reading.values():
            gauge.clear()
        if self._ratings is None or self._ratings.session != self._shown_id:
            return
        for name, measure in self._ratings.reading:
            for figure, gauge in self._reading.items():
                if (value := getattr(measure, figure)) is not None:
                    gauge.labels(name).set(min(max(value, 0), MAX_FIGURE))
