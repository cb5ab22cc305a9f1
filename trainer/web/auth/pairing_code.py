"""The six digits that pair a headset. A code is good once, briefly, and in the turn that it was made in."""

import hmac
import math
import secrets

DIGITS = 6
LIFE_S = 600
MOST_WRONG = 10  # from all addresses together, so a code is guessed once in 100,000 times


class PairingCode:
    def __init__(self, turn: str, now_s: float) -> None:
        self.digits = f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"
        self.is_used = False
        self._turn = turn
        self._ends_s = now_s + LIFE_S
        self._wrong = 0

    def seconds_left(self, turn: str, now_s: float) -> int:
        is_over = self.is_used or turn != self._turn or self._wrong >= MOST_WRONG
        return 0 if is_over else max(math.ceil(self._ends_s - now_s), 0)

    def use(self, typed: str, turn: str, now_s: float) -> bool:
        if not self.seconds_left(turn, now_s):
            return False
        self.is_used = hmac.compare_digest(
            "".join(typed.split()).encode(errors="replace"), self.digits.encode()
        )
        self._wrong += not self.is_used
        return self.is_used
