"""A short run, a full one, and a product broken on purpose to show that the oracle can fail."""

import pytest

from tests.stress.common import sabotages
from tests.stress.virtual.run import run_faults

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


SABOTAGES = {
    sabotages.keep_the_load_in_a_pause: "light",
    sabotages.forget_the_load_at_exit: "light",
    sabotages.ignore_the_cap: "cap",
    sabotages.drop_seconds_when_a_write_fails: "rides whole",
    sabotages.write_games_in_place: "games whole",
    sabotages.ignore_commands_when_busy: "one reply",
    sabotages.never_reconnect_to_the_broker: "recovers",
    sabotages.keep_every_frame: "bounded",
    sabotages.trust_any_pose: "no crash",
}


@pytest.mark.slow
@pytest.mark.parametrize("sabotage", SABOTAGES)
def test_a_broken_product_is_caught(sabotage, tmp_path):
    ledger = run_faults(1, 1000, tmp_path, sabotage)
    assert SABOTAGES[sabotage] in dict(ledger.breaches), ledger.breaches
