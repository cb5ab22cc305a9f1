from trainer.web.rate_limit import RateLimit


def test_a_burst_passes_then_the_steady_rate_and_rest_banks_only_one_burst():
    limit = RateLimit(per_s=2, burst=4)
    passed = [sum(limit.allows(now_s) for _ in range(10)) for now_s in (0, 1, 1.25, 1000)]
    assert passed == [4, 2, 0, 4]
