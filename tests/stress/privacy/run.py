"""One seeded run of a home or a gym: an action, its grace, a look round, and at the end an audit."""

import random
import tempfile
from collections import defaultdict
from pathlib import Path

from tests.stress.common.ledger import Ledger
from tests.stress.privacy import programs
from tests.stress.privacy.inspection import Inspection
from tests.stress.privacy.model import Model
from tests.stress.privacy.oracle import Oracle
from tests.stress.privacy.outages import Outages
from tests.stress.privacy.people import LOCAL_GRACE_S, People
from tests.stress.privacy.programs import WITH_A_BOT
from tests.stress.privacy.world import KIOSK, World

# How often each is chosen, where it makes sense.
ALWAYS = {
    "upload": 2,
    "write_a_note": 2,
    "staff_add": 0.5,
    "staff_rename": 2,
    "staff_lock": 0.5,
    "staff_unlock": 1,
    "staff_delete": 1.2,
    "kill_station": 1,
    "stop_station": 0.4,
    "interrupt_a_save": 1.2,
    "fill_the_disk_in_a_save": 0.4,
    "leave_everything_alone": 1,
}
WITH_A_BROKER = {"kill_broker": 0.8, "kill_broker_in_a_save": 0.4}
BETWEEN_SESSIONS = {
    "sign_in": 9,
    "ride": 11,
    "ride_a_programme": 5,
    "choose_an_ftp": 1.5,
    "leave_in_a_save": 1,
}
BY_PHASE = {
    "idle": BETWEEN_SESSIONS | {"sign_out": 1},
    "playing": {"stop": 9, "pause": 1.5, "save": 4},
    "paused": {"stop": 6, "save": 2},
    "finished": BETWEEN_SESSIONS | {"save": 5, "sign_out": 3},
}
SIGNED_IN = {"change_privacy": 3, "change_pin": 2}
CHANCE_OF_A_REPAIR = 0.3  # of each thing that is down, at each step


def run_privacy(seed, steps, *, in_gym, sabotage=None, favoured=()):
    """The ledger, whose `faults` counts the actions that succeeded. The run ends at the first breach.

    `sabotage` breaks the product in each process, and `favoured` actions are chosen more often.
    """
    programs.load()
    ledger = Ledger(random.Random(seed))
    stations = ["bike-1", "bike-2", "bike-3"][: ledger.luck.randint(2, 3)] if in_gym else ["home"]
    with tempfile.TemporaryDirectory() as folder:  # short enough for a socket's path
        world = World(ledger, Path(folder), stations, sabotage)
        try:
            _Run(world, favoured).run(steps)
        finally:
            world.close()
    return ledger


class _Run:
    def __init__(self, world, favoured):
        self._world, self._ledger, self._luck = world, world.ledger, world.ledger.luck
        self._model = model = Model(world.stations, world.in_gym)
        self._oracle = oracle = Oracle(world, model)
        self._people = people = People(world, model, oracle)
        self._outages = Outages(world, model, oracle, people)
        self._inspection = Inspection(world, model, oracle, people)
        # Each seed has a taste of its own, which reaches further than the same mix every time.
        self._taste = defaultdict(lambda: self._luck.choice([0.5, 1, 2]), dict.fromkeys(favoured, 6))
        self._machines = [KIOSK] * world.in_gym + world.stations

    def run(self, steps):
        world, ledger = self._world, self._ledger
        world.broker.start({})
        for name in self._machines:
            world.launch(name)
        world.wait(2)
        self._follow(world.stations[0])
        while not ledger.breaches:
            is_over = ledger.seen["steps"] == steps
            self._repair(1 if is_over or not world.live_stations else CHANCE_OF_A_REPAIR)
            if is_over or ledger.breaches:
                break
            self._act(self._luck.choice(world.live_stations))
        if not ledger.breaches:
            self._inspection.audit()

    def _act(self, station):
        weights = self._weights(station)
        (action,) = self._luck.choices(list(weights), [weights[each] * self._taste[each] for each in weights])
        self._ledger.note(f"{station}: {action}")
        is_done = getattr(self._people if hasattr(self._people, action) else self._outages, action)(station)
        self._ledger.faults[action.replace("_", " ")] += bool(is_done)
        self._ledger.seen["steps"] += 1
        riders = [(each.name, each.pin, each.is_private) for each in self._model.riders]
        self._ledger.note(f"    {'done' if is_done else 'not done'}, leaving {riders}")
        self._follow(station)
        if self._world.broker.is_up and self._luck.random() < 0.2:
            self._outages.let_the_broker_autosave()

    def _weights(self, station):
        world, model = self._world, self._model
        weights = ALWAYS | {"join": 12 if len(model.riders) < 3 else 1}
        if world.is_linked(station):
            weights |= WITH_A_BROKER | BY_PHASE[self._people.phase_at(station)]
            weights["skip"] = 6 * bool(self._oracle.sessions[station].get("programme"))
            weights["play_on_and_stop"] = 5 * (station == WITH_A_BOT and station in world.pedalled)
            if model.in_gym:
                weights |= {"cut_off": 0.6, "go_private_behind_a_cut": 2 * model.turns[station].has_ridden}
            if model.in_gym and not model.turns[station].is_signed_in and "sign_in" in weights:
                weights["sign_in"] *= 3  # most members cannot ride until they have
        weights["kill_kiosk"] = 1.2 * world.is_up(KIOSK)
        return weights | (SIGNED_IN if model.turns[station].member else {})

    def _repair(self, chance):
        world = self._world
        if not world.broker.is_up and self._luck.random() < chance:
            self._ledger.note("the broker restarts")
            self._outages.restart_broker()
            self._follow(self._luck.choice(world.stations))
        for station in sorted(world.broker.cut_off):
            if self._luck.random() < chance:
                self._ledger.note(f"{station} is reconnected")
                self._outages.reconnect(station)
                self._follow(station)
        for name in self._machines:
            if not world.is_up(name) and self._luck.random() < chance:
                self._ledger.note(f"{name} restarts")
                self._outages.restart(name)
                self._follow(world.stations[0] if name == KIOSK else name)

    def _follow(self, station):
        self._world.wait(LOCAL_GRACE_S)
        self._oracle.judge()
        self._inspection.look_round(station)
