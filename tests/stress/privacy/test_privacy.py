"""Short runs, longer ones, and a product broken on purpose to show that the oracle can fail."""

from collections import Counter

import pytest

from tests.stress.privacy import sabotages
from tests.stress.privacy.run import run_privacy

pytestmark = [pytest.mark.engine, pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")]


def counts_of_sound_runs(*runs):
    counts = Counter()
    for seed, steps, in_gym in runs:
        ledger = run_privacy(seed, steps, in_gym=in_gym)
        assert not ledger.breaches, "\n".join(
            [f"Seed {seed}", *ledger.diary_at_breach, ledger.breaches[0][1]]
        )
        counts += ledger.faults + ledger.seen
    return counts


@pytest.mark.parametrize("in_gym", [False, True], ids=["home", "gym"])
def test_short_runs_leak_and_lose_nothing(in_gym):
    counts = counts_of_sound_runs((1, 20, in_gym), (2, 20, in_gym))
    assert min(counts[each] for each in ("sign in", "rides of riders", "phone rightly saw: name")) > 0


@pytest.mark.slow
def test_long_runs_leak_and_lose_nothing_and_do_everything():
    counts = counts_of_sound_runs((3, 100, False), (4, 100, False), (5, 100, True))
    wanted = (
        *("join", "sign in", "sign out", "change pin", "change privacy", "staff rename", "staff delete"),
        *("rides of riders", "rides of guests", "ride a programme", "save", "upload", "write a note"),
        *("turns that timed out", "kill station", "interrupt a save", "kill kiosk", "kill broker"),
        *(
            "rides found in their rider's history",
            "games found by their owner",
            "requests for another's game",
        ),
        *("display rightly saw: name", "wall rightly saw: name", "phone rightly saw: note"),
    )
    assert [each for each in wanted if not counts[each]] == []


@pytest.mark.slow
def test_a_seed_gives_the_same_run_again():
    first, again = (run_privacy(6, 10, in_gym=True) for _ in range(2))
    assert (list(first.diary), first.seen) == (list(again.diary), again.seen)


# With the place, the actions that bring it out, and the invariant that it breaks.
SABOTAGES = {
    sabotages.store_games_as_the_stations: ("home", ["upload", "sign_in"], "no leak"),
    sabotages.hide_a_riders_games_after_their_turn: ("home", ["upload", "sign_in"], "no loss"),
    sabotages.keep_the_last_riders_session: ("home", ["ride", "stop", "sign_out"], "no leak"),
    sabotages.never_renew_the_phones_token: ("home", ["sign_in"], "no leak"),
    sabotages.show_a_private_heart_rate: ("home", ["sign_in", "change_privacy"], "no leak"),
    sabotages.keep_a_deleted_riders_games: ("home", ["sign_in", "staff_delete"], "names stay gone"),
    sabotages.never_ask_about_the_rider_again: ("home", ["sign_in", "staff_rename"], "no leak"),
    sabotages.leave_a_dead_stations_topics: ("gym", ["ride", "kill_station"], "no leak"),
    sabotages.drop_the_rides_that_a_kiosk_is_handed: ("gym", ["sign_in", "ride", "stop"], "no loss"),
    sabotages.trust_what_was_known_before_a_cut: ("gym", ["ride", "go_private_behind_a_cut"], "no leak"),
}


@pytest.mark.slow
@pytest.mark.parametrize("sabotage", SABOTAGES)
def test_a_broken_product_is_caught(sabotage):
    place, favoured, invariant = SABOTAGES[sabotage]
    runs = (
        run_privacy(seed, 20, in_gym=place == "gym", sabotage=sabotage, favoured=favoured)
        for seed in range(8)
    )
    breaches = next((ledger.breaches for ledger in runs if ledger.breaches), [])
    assert invariant in dict(breaches), breaches
