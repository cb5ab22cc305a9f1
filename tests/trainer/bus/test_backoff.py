from trainer.bus.backoff import FIRST_DELAY_S, MAX_DELAY_S, STABLE_S, Backoff


def test_delays_grow_to_a_jittered_cap_and_only_a_stable_connection_resets_them():
    backoff = Backoff()
    delays = [backoff.next_delay_s(connected_for_s=STABLE_S / 10) for _ in range(30)]
    assert delays[0] <= FIRST_DELAY_S
    assert all(MAX_DELAY_S / 2 <= delay <= MAX_DELAY_S for delay in delays[5:])
    assert len(set(delays[5:])) > 1
    assert backoff.next_delay_s(connected_for_s=STABLE_S) <= FIRST_DELAY_S
