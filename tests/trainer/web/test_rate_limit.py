from trainer.web.auth.rate_limit import MAX_ADDRESSES, RateLimit, RateLimits


def test_a_burst_passes_then_the_steady_rate_and_rest_banks_only_one_burst():
    limit = RateLimit(per_s=2, burst=4)
    passed = [sum(limit.allows(now_s) for _ in range(10)) for now_s in (0, 1, 1.25, 1000)]
    assert passed == [4, 2, 0, 4]


def test_each_address_has_its_own_limit_and_few_are_remembered():
    limits = RateLimits(0.2, burst=2)
    assert [limits.allows("first", 0) for _ in range(3)] == [True, True, False]
    assert (limits.is_spent("first", 4.9), limits.is_spent("second", 4.9)) == (True, False)
    assert (limits.allows("first", 6), limits.is_spent("first", 6)) == (True, True)
    for number in range(MAX_ADDRESSES):
        limits.allows(str(number), 6)
    assert not limits.is_spent("first", 6)
