"""Everything around one process of the station, stepped ten times a second on the station's own loop."""

import asyncio
import itertools
import signal
import socket
import traceback
from functools import partial

from devices.bike import factory
from devices.bike.simulated.backend import in_process_backend
from tests.stress.common import bike
from tests.stress.common.viewers import Viewers
from tests.stress.virtual.broker import Broker, LocalSocket
from tests.stress.virtual.disk import Disk
from tests.stress.virtual.headset import Headset
from tests.stress.virtual.oracle import Oracle
from tests.stress.virtual.people import COMMAND, People
from tests.stress.virtual.weather import Weather
from trainer.bus.client import Bus
from trainer.station.state_machine import StateMachine
from trainer.web import server

STEP_S = 0.1
RECOVERY_LIMIT_S = 75  # a hung control point is given 30 s, and so is a headset that keeps dying
EXIT_LIMIT_S = 60
REAL_PATIENCE_S = 30  # for one virtual second
FELT_W = 50


class TickError(Exception):
    pass


def _listen_at(path):
    path.unlink(missing_ok=True)
    listener = LocalSocket(socket.AF_UNIX)
    listener.bind(str(path))
    listener.listen()
    return listener


class World:
    def __init__(self, ledger, clock, folder, has_headset, die):
        self.ledger, self.die = ledger, die
        self.oracle = Oracle(ledger, self._on_moment)
        self.trainer = bike.Trainer(ledger, self.oracle.on_setting)
        self.headset = Headset(ledger) if has_headset else None
        self.viewers = Viewers(ledger, partial(socket.socket, socket.AF_UNIX), str(folder / "page"))
        self.disk = Disk(ledger, clock, folder / "data", self._on_moment)
        self.stopped_s = None
        self.is_exit_troubled = False  # at some point in it, there was no working link to the bike
        self._clock = clock
        self._weather = self._calm_since_s = None
        self._awaited = {}
        self._tap_the_bus()
        factory.Backend = lambda: in_process_backend(self.trainer)
        server.listen = lambda *_: _listen_at(folder / "page")

    async def surround(self, daemon):
        self.broker = Broker(self.ledger, self._on_delivery, self._on_loss)
        self.people = People(self.ledger, self.broker, self.oracle)
        self._weather = Weather(self)
        stepping = asyncio.create_task(self._keep_stepping())
        try:
            await daemon
        finally:
            if stepping.done():
                stepping.result()

    def follow_faults(self):
        for part in (self.trainer, self.broker, self.viewers, self.disk):
            part.follow_faults()
        self.oracle.watch_the_disk(self.disk.is_sound)
        self.oracle.watch_the_brake(self.trainer, self.headset)
        if self.stopped_s is not None:
            self.is_exit_troubled |= not (self.trainer.is_reachable and self.trainer.is_linked)

    def stop(self):
        signal.raise_signal(signal.SIGTERM)
        self._expect_exit()

    def fail_the_tick(self):
        def fail(*_):
            self._expect_exit()
            raise TickError

        StateMachine.play = fail

    def _expect_exit(self):
        if self.stopped_s is None:
            self.stopped_s = self.ledger.now_s
            self.is_exit_troubled = not (self.trainer.is_reachable and self.trainer.is_linked)
            self._on_moment("exit")

    async def _keep_stepping(self):
        ledger, luck = self.ledger, self.ledger.luck
        for step in itertools.count():
            await asyncio.sleep(STEP_S)
            self.disk.is_attached = True
            self.follow_faults()
            if step % 10 == 0:
                signal.alarm(REAL_PATIENCE_S)
                self._pedal()
                self.trainer.report(ledger.now_s)
                self.oracle.replies.check()
            if step % 50 == 0:
                self.oracle.count_what_is_held(len(self._clock.turns))
            if ledger.breaches:
                self.die()
            if self._weather.is_stormy:
                self._calm_since_s = None
                self._weather.pass_time(STEP_S)
            elif self.stopped_s is None and not ledger.has(*ledger.until_s):
                self._await_recovery()
            elif self.stopped_s and ledger.now_s - max(self.stopped_s, ledger.storm_ends_s) > EXIT_LIMIT_S:
                ledger.breach("recovers", "the station does not exit")
            if luck.random() < STEP_S:
                self.people.act()

    def _pedal(self):
        """While a load is awaited, by the brake: watts that ignore it make the cap hold a level down."""
        power_w, *rest = self.people.pedalling()
        if "a load" in self._awaited:
            power_w = min(power_w, max(round(self.ledger.brake.load_w()), FELT_W))
        self.trainer.pedal(power_w, *rest)

    def _await_recovery(self):
        ledger, oracle = self.ledger, self.oracle
        if self._calm_since_s is None:
            self._calm_since_s, self._awaited = ledger.now_s, self._signs_of_recovery()
            ledger.note("calm")
        self._awaited = {name: sign for name, sign in self._awaited.items() if not sign()}
        took_s = ledger.now_s - self._calm_since_s
        if took_s > RECOVERY_LIMIT_S:
            ledger.breach("recovers", f"{list(self._awaited)} did not: {ledger.brake}, {oracle.devices}")
        elif not self._awaited:
            ledger.measure("seconds to recover", took_s)
            ledger.seen["recoveries"] += 1
            ledger.is_over = ledger.faults.total() >= ledger.wanted_faults
            self._weather.begin_a_storm()
            if ledger.is_over:
                self.stop()

    def _signs_of_recovery(self):
        def is_well(name, usual=None):
            device = self.oracle.devices.get(name)
            return usual if device is None else device.state == "connected" and not device.problem

        def pushes_back():
            return self.oracle.phase == "playing" and is_well("bike") and self.ledger.brake.load_w() > FELT_W

        return {
            "the bike": lambda: is_well("bike") and self.trainer.ftms.answers,
            "a load": pushes_back,
            "the headset": lambda: not self.headset or is_well("headset"),
            "the store": lambda: is_well("store", usual=True),
            "the broker": lambda: self.broker.is_heard(COMMAND) and not self.oracle.replies.owed,
            "the page": self.viewers.is_served,
        }

    def _tap_the_bus(self):
        """The oracle hears what the station says even while the broker cannot."""
        publish = Bus.publish

        def tapped(bus, topic, message):
            publish(bus, topic, message)
            if not topic.is_stream:
                self.oracle.hear(message)

        Bus.publish = tapped

    def _on_delivery(self, topic, payload):
        if topic.endswith(("/frame", "/telemetry", "/event", "/session", "/ratings")):
            self.ledger.absorb(payload)
        elif topic.endswith("/reply"):
            self.oracle.replies.on_delivered(payload)
        elif topic.endswith("/status") and b'"state":"offline"' in payload:
            self.oracle.replies.check(limit_s=STEP_S)

    def _on_loss(self, filters):
        if COMMAND in filters:
            self.oracle.replies.forgive()

    def _on_moment(self, moment):
        if moment == "loop waits for the disk":
            self.ledger.breach("the tick never waits", "".join(traceback.format_stack()[-12:]))
            self.die()
        elif self._weather:
            self._weather.on_moment(moment)
