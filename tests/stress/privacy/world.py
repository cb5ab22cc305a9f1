"""The machines of a home or a gym, and the time that they share."""

from functools import partial

from tests.stress.privacy import programs
from tests.stress.privacy.broker import Broker
from tests.stress.privacy.process import Process
from tests.stress.virtual.disk import FULL

STEP_S = 0.05
PATIENCE_S = 12
KIOSK = "_kiosk"


class World:
    def __init__(self, ledger, folder, stations, sabotage):
        self.ledger, self.folder, self.stations = ledger, folder, stations
        self.in_gym = len(stations) > 1
        self.records_folder = folder / (KIOSK if self.in_gym else stations[0])
        self.listeners, self.connections = [], []
        self.broker = Broker(folder / "broker", self._tell_listeners)
        self.pedalled, self.full_disks = set(), set()
        self.processes = {}
        self._sabotage = sabotage

    def is_up(self, name):
        return name in self.processes and self.processes[name].is_running

    @property
    def live_stations(self):
        return [name for name in self.stations if self.is_up(name)]

    @property
    def has_kiosk(self):
        return self.is_up(KIOSK) and self.broker.is_up

    def is_linked(self, station):
        return self.is_up(station) and self.broker.is_up and station not in self.broker.cut_off

    def reaches_the_records(self, station):
        return not self.in_gym or (self.has_kiosk and self.is_linked(station))

    def launch(self, name):
        program = programs.run_kiosk if name == KIOSK else programs.run_station
        self._fork(name, partial(program, name, self.folder))

    def rider_command(self, *words, typed=None):
        """Whether `trainer rider` did it."""
        command = self._fork("staff", partial(programs.run_rider_command, words, typed, self.records_folder))
        self.wait_until(lambda: not command.is_running)
        return command.exit_code == 0

    def step(self):
        ledger = self.ledger
        ledger.now_s += STEP_S
        for name, process in self.processes.items():
            conditions = [programs.PEDALLED] * (name in self.pedalled) + [FULL] * (name in self.full_disks)
            process.run_until(ledger.now_s, conditions)
            self.broker.serve()
            while process.errors:
                ledger.breach("no crash", f"{name}: {process.errors.pop()}")
        for connection in self.connections:
            connection.read()
        self.connections = [each for each in self.connections if not each.is_over]

    def wait(self, seconds):
        self.wait_until(lambda: False, seconds)

    def wait_until(self, condition, limit_s=PATIENCE_S):
        until_s = self.ledger.now_s + limit_s
        while not condition() and self.ledger.now_s < until_s:
            self.step()
        return condition()

    def close(self):
        for process in self.processes.values():
            process.kill()
        for connection in self.connections:
            connection.close()
        self.broker.kill()

    def _fork(self, name, program):
        def main(ledger):
            if self._sabotage:
                self._sabotage()
            return program(ledger)

        ledger = self.ledger
        self.processes[name] = Process(main, self.folder, ledger.now_s, ledger.luck.random())
        return self.processes[name]

    def _tell_listeners(self, topic, payload):
        for listener in self.listeners:
            listener(topic, payload)
