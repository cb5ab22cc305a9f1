"""Everything around the running daemon, stepped on the real clock."""

import asyncio
import re
import socket
from urllib.parse import urlsplit

from tests.stress.common import floods, viewers
from tests.stress.real import family, weather
from tests.stress.real.line import Line
from tests.stress.real.rider import Rider
from tests.stress.real.runtime import Runtime
from tests.stress.real.spectator import Spectator

STEP_S = 0.02
PATIENCE_S = 90  # the longest wait of the product's own is 30 s, and Monado can make it wait twice
CRASH = re.compile(
    "Traceback|Fatal Python error|Exception ignored|never retrieved|never awaited|Task was destroyed"
    "|Error in sitecustomize"
)


class BreachError(Exception):
    pass


class World:
    def __init__(self, ledger, oracle, trainer, monado, disk, shim, daemon, broker_url, page_url):
        self.ledger, self.oracle, self.trainer, self.daemon = ledger, oracle, trainer, daemon
        self.family = family.Family(ledger, daemon.process.pid, shim.env["PYTHONPATH"])
        self.runtime = Runtime(ledger, monado, self.family)
        self.spectator = Spectator(ledger, page_url)
        page = urlsplit(page_url)
        self.viewers = viewers.Viewers(ledger, _narrow_socket, (page.hostname, page.port))
        self._line = Line(broker_url, oracle.hear)
        self.rider = Rider(ledger, self._line, oracle)
        self._disk, self._shim = disk, shim
        self.is_rider_free = self.is_exiting = False

    def jobs(self):
        return [
            self._keep_stepping(),
            self._keep_riding(),
            self._keep_reading(),
            self._watch(),
            self.runtime.run(),
            self._line.run(),
        ]

    async def expect(self, what, condition, command=None):
        """Waits for a sign of health. `command` is sent every few seconds until then."""
        ledger = self.ledger
        began_s = due_s = ledger.now_s
        while not condition():
            if ledger.now_s - began_s > PATIENCE_S:
                seen = f"{ledger.brake}, {self.oracle.session['phase']}, {self.oracle.status['devices']}"
                ledger.breach("recovers", f"waited {PATIENCE_S} s for {what}: {seen}")
                raise BreachError
            if command and ledger.now_s >= due_s:
                due_s = ledger.now_s + 3
                command()
            await asyncio.sleep(STEP_S)

    def strike(self, fault):
        ledger, kind = self.ledger, fault.kind
        ledger.faults[kind] += 1
        ledger.seen["faults on top of another"] += ledger.has(*ledger.until_s)
        ledger.seen["faults while the brake was on"] += ledger.brake.load_w() > 20
        ledger.until_s[kind] = max(ledger.until_s.get(kind, 0), ledger.now_s + fault.lasts_s)
        ledger.note(f"FAULT {kind}" + (f" for {fault.lasts_s} s" if kind in weather.LASTING else ""))
        blows = {
            weather.LINK_DROPPED: self.trainer.disconnect,
            weather.CONTROL_TAKEN: self.trainer.ftms.lose_control,
            family.BROKER_KILLED: lambda: self.family.kill(family.BROKER),
            family.HEADSET_KILLED: lambda: self.family.kill(family.HEADSET),
            viewers.STALLED: lambda: [self.viewers.stall_one() for _ in range(3)],
            weather.COMMANDS: self.rider.flood_commands,
            weather.INPUTS: self.rider.flood_inputs,
            weather.NONSENSE: self.rider.flood_nonsense,
            weather.PAGE_FLOOD: self._flood_from_a_page,
            weather.CLOCK_BACK: lambda: self._step_the_wall_clock(-fault.step_s),
            weather.CLOCK_FORWARD: lambda: self._step_the_wall_clock(fault.step_s),
        }
        if kind in blows:
            blows[kind]()
        self._follow_faults()

    def look_for_a_crash(self):
        if crash := CRASH.search(said := self.daemon.out + self.daemon.err):
            self.ledger.breach("no crash", said[max(crash.start() - 300, 0) :][:3000])

    def _flood_from_a_page(self):
        ledger = self.ledger
        ledger.until_s[viewers.STALLED] = max(ledger.until_s.get(viewers.STALLED, 0), ledger.now_s + 2)
        self.viewers.stall_one()
        asyncio.get_running_loop().call_later(0.5, self.viewers.flood, floods.page_messages(ledger.luck))

    def _step_the_wall_clock(self, seconds):
        self.ledger.wall_step_s += seconds
        self._shim.set_step(self.ledger.wall_step_s)

    def _follow_faults(self):
        for part in (self.trainer, self.family, self.viewers, self._disk):
            part.follow_faults()
        self.oracle.watch_the_brake(self.trainer, self.runtime)

    async def _keep_stepping(self):
        while not self.ledger.breaches:
            self.ledger.keep_time()
            self._follow_faults()
            if self.daemon.process.returncode is not None and not self.is_exiting:
                self.ledger.breach("no crash", f"the station left unasked: {self.daemon.err[-2000:]}")
            await asyncio.sleep(STEP_S)
        raise BreachError

    async def _keep_riding(self):
        while True:
            self.trainer.pedal(*self.rider.pedalling())
            if self.is_rider_free:
                self.rider.act()
            await asyncio.sleep(1)

    async def _keep_reading(self):
        while True:
            await asyncio.sleep(2)
            self.look_for_a_crash()

    async def _watch(self):
        await self.spectator.run()
        if not self.is_exiting:
            self.ledger.breach("recovers", "the station hung up on a page that was reading")


def _narrow_socket():
    """So that a viewer who stops reading is soon felt."""
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    return narrow
