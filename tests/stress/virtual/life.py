"""One process of the station, from `run_daemon` to its exit or its death. It is forked, so death is real."""

import faulthandler
import gc
import io
import logging
import os
import pickle
import signal
import sys
import traceback

from profiles.settings import Settings
from tests.stress.common import bike
from tests.stress.common.ledger import STATION_CAP_W
from tests.stress.virtual.clock import Clock
from tests.stress.virtual.world import EXIT_LIMIT_S, REAL_PATIENCE_S, TickError, World
from trainer.app.daemon import main
from trainer.bus.loop import run_with_mqtt


def live(ledger, folder, sabotage=None):
    """The ledger as that process left it."""
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        try:
            _Life(ledger, folder, writing).run(sabotage)
        except BaseException:
            traceback.print_exc(file=sys.__stderr__)
        os._exit(1)
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        will = pipe.read()
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if not will:
        ledger.breach("no crash", f"the process that began then hung or crashed, with code {code}")
    return pickle.loads(will) if will else ledger


class _Log(logging.Handler):
    def __init__(self, ledger):
        super().__init__(logging.WARNING)
        self._ledger = ledger

    def emit(self, record):
        self._ledger.note(f"log: {record.getMessage()[:200]}")
        if record.levelno >= logging.ERROR:
            self._ledger.breach("no crash", self.format(record))


class _Life:
    def __init__(self, ledger, folder, pipe):
        self._ledger, self._folder, self._pipe = ledger, folder, pipe

    def run(self, sabotage):
        ledger = self._ledger
        self._leave_the_parent()
        clock = Clock(ledger)
        clock.take_over()
        settings = self._settings()
        self._world = world = World(ledger, clock, self._folder, settings.headset == "auto", self._die)
        main.run_with_mqtt = lambda daemon: run_with_mqtt(world.surround(daemon))
        if sabotage:
            sabotage()
        try:
            main.run_daemon(settings)
        except TickError:
            pass  # it leaves in good order and says why, for systemd to start it again
        except BaseException:
            ledger.breach("no crash", traceback.format_exc())
        self._judge_the_exit(clock)
        self._die()

    def _leave_the_parent(self):
        gc.freeze()
        gc.freeze = lambda: None  # so that the oracle can find every queue made from here on
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        faulthandler.register(signal.SIGALRM, sys.__stderr__, chain=True)
        signal.alarm(REAL_PATIENCE_S)
        sys.stdout, sys.stderr = io.StringIO(), io.StringIO()
        logging.getLogger().handlers = [_Log(self._ledger)]
        os.environ["FOOTBALL_TRAINER_MDNS"] = "off"
        for name in ("NOTIFY_SOCKET", "JOURNAL_STREAM"):
            os.environ.pop(name, None)

    def _settings(self):
        ledger, luck = self._ledger, self._ledger.luck
        if bike.is_light(ledger.brake):
            ledger.model = luck.choice(list(bike.MODELS))
        ledger.seen[f"processes on: {ledger.model}"] += 1
        ledger.note(f"START on {ledger.model}")
        return Settings(
            data_dir=self._folder / "data",
            broker="mqtt://127.0.0.1:1",  # never dialled: the stand-in answers every connection
            http_port=0,
            bike=luck.choice(["auto", bike.Trainer.address]),
            headset=luck.choice(["auto", "none"]),
            load_cap=STATION_CAP_W,
        )

    def _judge_the_exit(self, clock):
        ledger, world = self._ledger, self._world
        ledger.note("EXIT")
        if left := clock.finish(EXIT_LIMIT_S):
            ledger.breach("recovers", f"the threads {left} keep the process from ending")
        if world.stopped_s is None:
            ledger.breach("no crash", "the station left unasked")
        if not (bike.is_light(ledger.brake) or world.is_exit_troubled or ledger.is_load_unmarked):
            ledger.breach("light", f"the station left {ledger.model} at {ledger.brake}")
        if "Not all of the riding was stored" not in sys.stderr.getvalue() or world.oracle.is_disk_trusted:
            world.oracle.expect_all_stored()

    def _die(self):
        ledger, oracle = self._ledger, self._world.oracle
        oracle.on_the_end()
        is_marked = (self._folder / "data" / "home.load-on").exists()
        if not (bike.is_light(ledger.brake) or is_marked or oracle.is_disk_trusted):
            ledger.is_load_unmarked = True  # the one case in which the next process cannot know of the load
            ledger.seen["loads left on that a faulty disk kept from being noted"] += 1
        with os.fdopen(self._pipe, "wb") as pipe:
            pickle.dump(self._ledger, pipe)
        os.kill(os.getpid(), signal.SIGKILL)
