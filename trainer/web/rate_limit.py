"""A token bucket."""


class RateLimit:
    def __init__(self, per_s: float, burst: int) -> None:
        self._per_s = per_s
        self._burst = burst
        self._tokens = float(burst)
        self._checked_at_s = float("-inf")

    def is_spent(self, now_s: float) -> bool:
        self._tokens = min(self._burst, self._tokens + (now_s - self._checked_at_s) * self._per_s)
        self._checked_at_s = now_s
        return self._tokens < 1

    def allows(self, now_s: float) -> bool:
        if self.is_spent(now_s):
            return False
        self._tokens -= 1
        return True
