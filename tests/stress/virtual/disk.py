"""The real disk, made to fill, fail and stall under the real SQLite and the real library."""

import asyncio
import errno
import fcntl
import os
import resource
import signal
import sqlite3
import sys

FULL, FAILING, STALLED = "disk full", "disk errors", "disk stalled"
SYNC_S = 0.15

_FILE_EVENTS = {"open", "os.rename", "os.remove", "os.mkdir", "os.utime", "os.listdir", "os.scandir"}


class Disk:
    """A full disk is a limit on the size of files, so writes fail, or stop part way, in the kernel."""

    def __init__(self, ledger, clock, folder, on_moment):
        self.is_attached = False  # errors and stalls wait until the station has read its settings
        self._ledger, self._clock, self._folder, self._on_moment = ledger, clock, str(folder), on_moment
        self._is_full = False
        self._connect, self._flock = sqlite3.connect, fcntl.flock
        sqlite3.connect, fcntl.flock, os.fsync = self._open_database, self._lock, self._sync
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        sys.addaudithook(self._hear)
        self.follow_faults()

    @property
    def is_sound(self):
        return not (self._is_full or self._ledger.has(FULL, FAILING, STALLED))

    def follow_faults(self):
        if self._is_full != self._ledger.has(FULL):
            self._is_full = not self._is_full
            room = self._ledger.luck.choice([0, 2000, 40_000]) if self._is_full else resource.RLIM_INFINITY
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))

    def _hear(self, event, arguments):
        if event in _FILE_EVENTS and self.is_attached and str(arguments[0]).startswith(self._folder):
            self._stall()
            if event == "os.rename":
                self._on_moment("file half written")
            self._fail()

    def _stall(self):
        while self._ledger.has(STALLED) and self.is_attached:
            if self._clock.is_on_main_thread and asyncio._get_running_loop():
                self._on_moment("loop waits for the disk")
            self._clock.sleep(0.1)

    def _fail(self):
        if self._ledger.has(FAILING) and self._ledger.luck.random() < 0.6:
            raise OSError(errno.EIO, os.strerror(errno.EIO))

    def _sync(self, _):
        self._clock.sleep(SYNC_S)
        self._on_moment("file half written")
        self._stall()
        self._fail()

    def _lock(self, file, how):
        """Waiting in the kernel would keep the turn from the thread that has the lock."""
        while True:
            try:
                return self._flock(file, how | fcntl.LOCK_NB)
            except BlockingIOError:
                if how & fcntl.LOCK_NB:
                    raise
                self._clock.sleep(0.05)

    def _open_database(self, *arguments, **options):
        self._stall()
        database = self._connect(*arguments, **options)
        database.set_trace_callback(self._on_statement)
        database.set_progress_handler(self._interrupts, 20)
        return database

    def _interrupts(self):
        return self.is_attached and self._ledger.has(FAILING) and self._ledger.luck.random() < 0.3

    def _on_statement(self, statement):
        if statement == "BEGIN IMMEDIATE":
            self._stall()
        elif statement == "COMMIT":
            self._on_moment("commit")
