"""A short run, a full one, and a product broken on purpose to show that the oracle can fail."""

from collections import deque
from contextlib import suppress

import pytest

from devices.bike.control import controller
from devices.bike.control.governor import Governor
from devices.bike.interface import Load
from tests.stress.virtual.run import run_faults
from trainer.bus.backoff import Backoff
from trainer.bus.outbox import Lane
from trainer.daemon.load_marker import LoadMarker
from trainer.review.keeping import library
from trainer.station.commands import CommandQueue
from trainer.station.playing.ride import Ride
from trainer.station.sensing import rider
from trainer.store.backlog import Backlog

pytestmark = [pytest.mark.engine, pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")]


def test_a_few_faults_break_nothing(tmp_path):
    ledger = run_faults(3, 10, tmp_path)
    assert (ledger.breaches, ledger.faults.total()) == ([], 10)


@pytest.mark.slow
def test_a_thousand_faults_break_nothing(tmp_path):
    ledger = run_faults(1, 1000, tmp_path)
    assert (ledger.breaches, ledger.faults.total()) == ([], 1000)
    assert min(ledger.seen[each] for each in ("rides of named riders", "saves answered ok")) > 20


@pytest.mark.slow
def test_a_seed_gives_the_same_run_again(tmp_path):
    first, again = (run_faults(2, 40, tmp_path / name) for name in ("first", "again"))
    assert (first.digest, first.now_s, first.seen) == (again.digest, again.now_s, again.seen)


def keep_the_load_in_a_pause():
    Ride.pause = Ride.finish = lambda ride: None


def ignore_the_cap():
    ask = Governor.ask
    Governor.ask = lambda governor, load, now_s: ask(governor, load and Load(2 * load.watts), now_s)


def forget_the_load_at_exit():
    controller.LAST_WORD_S, LoadMarker.note = 0, lambda marker, may_be_heavy: None


def drop_seconds_when_a_write_fails():
    def put_back(backlog, taken):
        for session in taken:
            session.waiting.clear()
            session.changed = True

    Backlog.put_back = put_back


def write_games_in_place():
    def write(path, content):
        with suppress(OSError):
            path.write_bytes(content)

    library.write_durably = write


def ignore_commands_when_busy():
    hear = CommandQueue.hear
    CommandQueue.hear = lambda queue, payload: len(queue._waiting) > 3 or hear(queue, payload)


def never_reconnect_to_the_broker():
    Backoff.next_delay_s = lambda backoff, connected_for_s: 1e6


def keep_every_frame():
    kept, put = deque(), Lane.put
    Lane.put = lambda lane, to, payload: (kept.append(payload), put(lane, to, payload))


def trust_any_pose():
    rider._if_finite = lambda state: state


SABOTAGES = {
    keep_the_load_in_a_pause: "light",
    forget_the_load_at_exit: "light",
    ignore_the_cap: "cap",
    drop_seconds_when_a_write_fails: "rides whole",
    write_games_in_place: "games whole",
    ignore_commands_when_busy: "one reply",
    never_reconnect_to_the_broker: "recovers",
    keep_every_frame: "bounded",
    trust_any_pose: "no crash",
}


@pytest.mark.slow
@pytest.mark.parametrize("sabotage", SABOTAGES)
def test_a_broken_product_is_caught(sabotage, tmp_path):
    ledger = run_faults(1, 1000, tmp_path, sabotage)
    assert SABOTAGES[sabotage] in dict(ledger.breaches), ledger.breaches
