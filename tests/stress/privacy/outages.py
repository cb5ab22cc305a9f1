"""Machines that stop and come back, and time in which nobody is there."""

from tests.stress.privacy.people import REMOTE_GRACE_S
from tests.stress.privacy.world import KIOSK

GONE_GRACE_S = 1.5  # for the kiosk to clear what a station has left
KIOSK_GRACE_S = 5  # a station that has sent no last word is given 4 s
LONG_ABSENCE_S = 1900  # a paused session is given up after 30 minutes, and anything else after 10
PEDALS_STOP_S = 0.2


class Outages:
    def __init__(self, world, model, oracle, people):
        self._world, self._model, self._oracle, self._people = world, model, oracle, people
        self._luck = world.ledger.luck
        self._autosave = {}

    def kill_station(self, station):
        self._world.processes[station].kill()
        self._follow_the_end(station, leaves=self._oracle.ever_displayed[station])
        return True

    def stop_station(self, station):
        world, turn = self._world, self._model.turns[station]
        is_withdrawn = world.is_linked(station) and (turn.is_signed_in or turn.is_private)
        world.processes[station].terminate()
        if not world.wait_until(lambda: not world.is_up(station), 30):
            world.ledger.breach("no crash", f"{station} does not exit")
        ever = self._oracle.ever_displayed[station]
        self._follow_the_end(
            station, leaves={each for each in ever if each[0] == "offer" or not is_withdrawn}
        )
        return True

    def interrupt_a_save(self, station):
        self._store(station, lambda: self._luck.choice([self.kill_station, self.stop_station])(station))
        return True

    def fill_the_disk_in_a_save(self, station):
        if self._people.phase_at(station) in ("playing", "paused"):
            return False  # what a full disk costs a ride is for the fault runs
        self._store(station, lambda: self._world.full_disks.add(station))
        self._world.full_disks.clear()
        return True

    def leave_in_a_save(self, station):
        self._store(station, lambda: self._people.sign_out(station))
        return True

    def kill_broker_in_a_save(self, station):
        self._people.upload(station, lambda: self.kill_broker(station))
        return True

    def kill_kiosk(self, station):
        """Perhaps while it is being handed a ride."""
        if self._people.phase_at(station) == "playing" and self._luck.random() < 0.5:
            self._people.stop(station)
            self._world.wait(self._luck.uniform(0, 0.5))
        self._world.processes[KIOSK].kill()
        return True

    def kill_broker(self, _):
        self._world.broker.kill()
        self._world.wait(GONE_GRACE_S)
        return True

    def cut_off(self, station):
        self._world.broker.cut_off.add(station)
        self._oracle.left_on_the_broker[station] = set(self._oracle.ever_displayed[station])
        self._world.wait(GONE_GRACE_S)
        return True

    def go_private_behind_a_cut(self, station):
        """Its rider walks to another bike, and hides there."""
        world, people, rider = self._world, self._people, self._model.turns[station].rider
        others = [each for each in world.stations if each != station and world.reaches_the_records(each)]
        if not (others and rider in self._model.riders and not rider.is_private):
            return False
        self.cut_off(station)
        people.stop(others[0])
        if not people.sign_in(others[0], rider):
            return False
        self._oracle.allow_meanwhile()
        return people.change_privacy(others[0])

    def reconnect(self, station):
        self._world.broker.cut_off.remove(station)
        self._await_everyone()

    def let_the_broker_autosave(self):
        self._autosave = dict(self._world.broker.retained)

    def restart_broker(self):
        """What it brings back from an old autosave reaches displays until the stations have reconnected."""
        world, broker = self._world, self._world.broker
        kept = {"nothing": {}, "everything": broker.retained, "an old autosave": self._autosave}
        which = self._luck.choice(list(kept))
        world.ledger.seen[f"broker restarts with {which} kept"] += 1
        world.ledger.note(f"    with {which}")
        broker.start(kept[which])
        for station in world.stations:
            self._oracle.left_on_the_broker[station] = set(self._oracle.ever_displayed[station])
        self._await_everyone()

    def restart(self, name):
        self._world.launch(name)
        self._await_everyone()

    def leave_everything_alone(self, _):
        """Only those who are playing stay. The clock jumps, as if every machine had slept."""
        world = self._world
        if not world.broker.is_up or world.broker.cut_off:
            return False  # it is the broker that tells who is playing
        world.wait(PEDALS_STOP_S)
        absent = [each for each in world.live_stations if self._people.phase_at(each) != "playing"]
        world.ledger.now_s += LONG_ABSENCE_S
        world.wait(REMOTE_GRACE_S)
        for station in absent:
            turn = self._model.turns[station]
            self._model.time_out(station)
            world.ledger.seen["turns that timed out"] += turn is not self._model.turns[station]
        return True

    def _store(self, station, meanwhile):
        people = self._people
        can_save = self._world.is_linked(station) and people.phase_at(station) != "idle"
        (people.save if can_save and self._luck.random() < 0.7 else people.upload)(station, meanwhile)

    def _follow_the_end(self, station, leaves):
        self._oracle.left_on_the_broker[station] = set(leaves)
        self._world.pedalled.discard(station)
        self._world.wait(GONE_GRACE_S)
        self._oracle.sessions.pop(station, None)
        self._model.pass_on(station)

    def _await_everyone(self):
        world = self._world
        linked = list(filter(world.is_linked, world.stations))
        if world.broker.is_up:
            expected = 2 * len(linked) + world.is_up(KIOSK)  # a page's server has its own
            if not world.wait_until(lambda: world.broker.connections == expected):
                world.ledger.breach("no crash", "not everyone has connected to the broker")
        world.wait(KIOSK_GRACE_S if len(linked) < len(world.stations) else REMOTE_GRACE_S)
        self._people.follow_riders()
