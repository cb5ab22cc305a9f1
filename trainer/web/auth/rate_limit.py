"""Token buckets."""

from collections import OrderedDict

MAX_ADDRESSES = 1024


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

    def refund(self) -> None:
        self._tokens += 1


class RateLimits:
    """One for each address, so that one device locks nobody else out."""

    def __init__(self, per_s: float, burst: int) -> None:
        self._per_s, self._burst = per_s, burst
        self._limits: OrderedDict[str, RateLimit] = OrderedDict()

    def is_spent(self, address: str, now_s: float) -> bool:
        return address in self._limits and self._limits[address].is_spent(now_s)

    def refund(self, address: str) -> None:
        if address in self._limits:
            self._limits[address].refund()

    def allows(self, address: str, now_s: float) -> bool:
        limit = self._limits.setdefault(address, RateLimit(self._per_s, self._burst))
        self._limits.move_to_end(address)
        if len(self._limits) > MAX_ADDRESSES:
            self._limits.popitem(last=False)
        return limit.allows(now_s)
