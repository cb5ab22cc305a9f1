"""The daemon's process and its children, and the faults that are signals to them."""

import signal
from contextlib import suppress

import psutil

SUSPENDED, BROKER_FROZEN = "process suspended", "broker frozen"
BROKER_KILLED, HEADSET_KILLED = "broker killed", "headset process killed"
STATION, BROKER, HEADSET = "station", "broker", "headset process"

_MODULES = {"trainer.bus.broker_child": BROKER, "devices.headset.child": HEADSET}
_STOPPED_BY = {STATION: SUSPENDED, BROKER: BROKER_FROZEN}


class Family:
    def __init__(self, ledger, pid, mark):
        """`mark` is the value of a variable that only the daemon was given, and its children inherit."""
        self._ledger, self._station, self._mark = ledger, psutil.Process(pid), mark
        self._stopped = {}

    def members(self):
        members = {STATION: self._station}
        with suppress(psutil.NoSuchProcess):
            for child in self._station.children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    if words := child.cmdline():
                        name = next((_MODULES[word] for word in words if word in _MODULES), None)
                        members[name if name and name not in members else f"process {child.pid}"] = child
        return members

    def kill(self, name):
        self._signal(self.members().get(name), signal.SIGKILL)
        self._stopped.pop(name, None)

    def follow_faults(self):
        for name, fault in _STOPPED_BY.items():
            if not self._ledger.has(fault):
                self._signal(self._stopped.pop(name, None), signal.SIGCONT)
            elif name not in self._stopped and (member := self.members().get(name)):
                self._stopped[name] = member
                self._signal(member, signal.SIGSTOP)

    def left_behind(self):
        """Found by their environment, since an orphan has another parent."""
        everyone = psutil.process_iter(["environ", "cmdline"])
        return [each for each in everyone if self._mark in (each.info["environ"] or {}).values()]

    def kill_all(self):
        for member in self.left_behind():
            self._signal(member, signal.SIGKILL)

    def _signal(self, member, number):
        with suppress(psutil.NoSuchProcess):
            if member:
                member.send_signal(number)
