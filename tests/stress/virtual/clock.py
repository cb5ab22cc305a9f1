"""Virtual time for a whole process: the loop skips its waits, and threads take turns in a fixed order.

Nothing here is ever undone, so it is only for a process forked for the purpose.
"""

import math
import os
import queue
import random
import selectors
import sys
import threading
import time

from tests.stress.common.wall_clock import replace_imported, set_wall_clock

TURN_S = 1e-7  # so that a wait which rounding has made too short still ends
FIRST_UNIX_S = 1_800_000_000

_real_wait, _real_start, _real_lock = threading.Condition.wait, threading.Thread.start, threading.Lock


def _closed_gate():
    gate = _real_lock()
    gate.acquire()
    return gate


class _Turn:
    def __init__(self):
        self.gate = _closed_gate()
        self.condition, self.deadline_s = lambda: True, math.inf


class _Lock:
    """For the product's own locks, which may be held while a disk stalls."""

    def __init__(self, clock):
        self._clock, self._is_held = clock, False

    def __enter__(self):
        while self._is_held:
            self._clock.wait(lambda: not self._is_held)
        self._is_held = True

    def __exit__(self, *_):
        self._is_held = False


class Clock:
    def __init__(self, ledger):
        self.turns = {}
        self._ledger = ledger
        self._running = None  # None is the main thread
        self._main_gate = _closed_gate()
        self._main_thread = threading.current_thread()
        self._is_starting = False

    @property
    def is_on_main_thread(self):
        return self._running is None

    def wait(self, condition, timeout_s=None):
        """From any thread. The others run meanwhile, but the loop does not if this is its thread."""
        ledger = self._ledger
        deadline_s = math.inf if timeout_s is None else ledger.now_s + timeout_s
        if turn := self._running:
            turn.condition, turn.deadline_s = condition, deadline_s
            self._main_gate.release()
            turn.gate.acquire()
            return condition()
        while not condition() and ledger.now_s < deadline_s:
            if not self._give_turns():
                self._skip_to(deadline_s)
        return condition()

    def sleep(self, seconds):
        self.wait(lambda: False, seconds)

    def finish(self, limit_s):
        """As the interpreter does on its way out. Gives the threads that would have kept it."""
        self._main_thread = None
        self.wait(lambda: all(thread.daemon for thread in self.turns), limit_s)
        return [thread.name for thread in self.turns if not thread.daemon]

    def take_over(self):
        self._take_time()
        self._take_threads()
        luck = random.Random(self._ledger.luck.random())
        os.urandom = random._urandom = luck.randbytes  # ids and seeds
        random.seed(luck.random())

    def _give_turns(self):
        ready = [t for t in self.turns.values() if t.deadline_s <= self._ledger.now_s or t.condition()]
        for turn in ready:
            self._running = turn
            turn.gate.release()
            self._main_gate.acquire()
            self._running = None
        return bool(ready)

    def _skip_to(self, deadline_s):
        next_s = min([deadline_s, *(turn.deadline_s for turn in self.turns.values())])
        assert next_s < math.inf, "everything waits for ever"
        self._ledger.now_s = max(self._ledger.now_s, next_s) + TURN_S

    def _take_time(self):
        clock, ledger = self, self._ledger

        class Selector(selectors.DefaultSelector):
            def select(self, timeout=None):
                if timeout == 0:
                    return super().select(0)
                has_run = clock._give_turns()
                if not ((ready := super().select(0)) or has_run):
                    clock._skip_to(math.inf if timeout is None else ledger.now_s + timeout)
                return ready

        real_monotonic = time.monotonic
        selectors.DefaultSelector = Selector
        time.monotonic, time.sleep = lambda: ledger.now_s, self.sleep
        replace_imported(real_monotonic, time.monotonic)
        set_wall_clock(lambda: FIRST_UNIX_S + ledger.now_s + ledger.wall_step_s)

    def _take_threads(self):
        threading.Condition.wait = lambda condition, timeout=None: self._await_notice(condition, timeout)
        threading.Thread.start = lambda thread: self._start(thread)
        threading.Thread.is_alive = lambda thread: thread in self.turns or thread is self._main_thread
        threading.Thread.join = lambda thread, timeout=None: self.wait(lambda: not thread.is_alive(), timeout)
        threading.Lock = self._new_lock
        queue.SimpleQueue = queue._PySimpleQueue  # the usual one waits in C

    def _new_lock(self):
        is_ours = sys._getframe(1).f_globals["__name__"].startswith(("trainer.", "devices."))
        return _Lock(self) if is_ours else _real_lock()

    def _await_notice(self, condition, timeout_s):
        if self._is_starting:
            return _real_wait(condition, timeout_s)
        condition._waiters.append(waiter := _closed_gate())
        held = condition._release_save()
        is_notified = self.wait(lambda: not waiter.locked(), timeout_s)
        condition._acquire_restore(held)
        if not is_notified:
            condition._waiters.remove(waiter)
        return is_notified

    def _start(self, thread):
        turn, run = self.turns.setdefault(thread, _Turn()), thread.run

        def run_in_turns():
            turn.gate.acquire()
            try:
                run()
            except BaseException as error:
                self._ledger.breach("no crash", f"the thread {thread.name} ended with {error!r}")
            del self.turns[thread]
            self._main_gate.release()

        thread.run, self._is_starting = run_in_turns, True
        _real_start(thread)
        self._is_starting = False
