"""A forked process on the run's virtual clock. Only one runs at a time, so a seed gives the same run."""

import gc
import io
import logging
import math
import os
import random
import signal
import sys
import traceback
from contextlib import suppress
from multiprocessing import Pipe

from tests.stress.common.ledger import Ledger
from tests.stress.virtual.clock import TURN_S, Clock
from tests.stress.virtual.disk import Disk

REAL_PATIENCE_S = 120  # for one step


class Process:
    """`main` is called in the child with its ledger, and gives the exit code. Death is real."""

    def __init__(self, main, folder, now_s, seed):
        self.exit_code = None
        self.errors = []
        self._pipe, theirs = Pipe()
        if (pid := os.fork()) == 0:
            _live(main, folder, Ledger(random.Random(seed), now_s=now_s), theirs)
        self._pid = pid
        theirs.close()
        self._hear()

    @property
    def is_running(self):
        return self.exit_code is None

    def run_until(self, now_s, conditions=()):
        """`conditions` are what its ledger `has` meanwhile, such as a full disk."""
        if self.is_running:
            with suppress(ConnectionError):  # it has ended
                self._pipe.send((now_s, conditions))
            self._hear()

    def terminate(self):
        os.kill(self._pid, signal.SIGTERM)

    def kill(self):
        if self.is_running:
            os.kill(self._pid, signal.SIGKILL)
            self._reap()

    def _hear(self):
        try:
            self.errors += self._pipe.recv()
        except (EOFError, ConnectionError):
            self._reap()

    def _reap(self):
        self._pipe.close()
        self.exit_code = os.waitstatus_to_exitcode(os.waitpid(self._pid, 0)[1])


class _SteppedClock(Clock):
    """Time passes only when the parent says so."""

    def __init__(self, ledger, pipe):
        super().__init__(ledger)
        self.disk = None
        self._pipe = pipe

    def _skip_to(self, deadline_s):
        ledger = self._ledger
        if deadline_s < ledger.now_s + TURN_S:
            ledger.now_s += TURN_S
            return
        signal.alarm(0)
        try:
            self._pipe.send([how for _, how in ledger.breaches])
            now_s, conditions = self._pipe.recv()
        except (EOFError, OSError):  # the run has gone
            os._exit(1)
        signal.alarm(REAL_PATIENCE_S)
        ledger.breaches.clear()
        ledger.now_s, ledger.until_s = max(now_s, ledger.now_s), dict.fromkeys(conditions, math.inf)
        self.disk.follow_faults()


class _Errors(logging.Handler):
    def __init__(self, ledger):
        super().__init__(logging.ERROR)
        self._ledger = ledger

    def emit(self, record):
        self._ledger.breach("no crash", self.format(record))


def _live(main, folder, ledger, pipe):
    code = 1
    try:
        gc.freeze()
        os.closerange(3, pipe.fileno())  # or nobody would see the parent hang up
        os.closerange(pipe.fileno() + 1, os.sysconf("SC_OPEN_MAX"))
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        sys.stdout, sys.stderr = io.StringIO(), io.StringIO()
        logging.getLogger().handlers = [_Errors(ledger)]
        clock = _SteppedClock(ledger, pipe)
        clock.take_over()
        clock.disk = Disk(ledger, clock, folder, lambda _: None)
        code = main(ledger) or 0
        clock.finish(60)
    except BaseException:
        pipe.send([traceback.format_exc()])
    finally:
        os._exit(code)
