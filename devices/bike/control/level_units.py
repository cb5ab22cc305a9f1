"""Whether an FTMS bike counts its levels in tenths, as the standard says, or in wholes, as many do. Pure."""

import math

from devices.bike.control.abilities import Span

TENTHS = 10
STUCK_S = 4.0  # The brake's motor may take a while to start.
TELLING_LEVELS = 2  # This far above the lowest, a level that did not follow is no matter of rounding.


class LevelUnits:
    """Wholes are tried first: taken for tenths they are ten times too light, and the reverse too heavy.

    `claimed` is the range that the bike gives. It is believed if the bike reports no level to check it by.
    """

    def __init__(self, claimed: Span | None) -> None:
        self._is_claimed = claimed is not None
        self._lowest = claimed.low if claimed else 1.0
        self._is_known = self._lowest < 1  # Such a range gives light as 0, or is in wholes itself.
        self._in_wholes: bool | None = False if self._is_known else None
        self._has_taken_wholes = self._has_tried_again = False
        self._sent: float | None = None
        self._reported: int | None = None
        self._stuck_since_s = math.inf

    def on_the_wire(self, level: float) -> float:
        """The level that a codec, which writes tenths, is to be given."""
        if self._in_wholes is None:
            self._in_wholes = not self._is_claimed or self._reported is not None
        self._sent = min(level, self._lowest + 1) if self._may_report_tenths else level
        return math.floor(self._sent) / TENTHS if self._in_wholes else level

    def accepted(self) -> None:
        self._has_taken_wholes |= bool(self._in_wholes)

    def refused(self, as_out_of_range: bool) -> bool:
        """Whether there is another unit to try."""
        if not self._in_wholes or self._has_taken_wholes or not (as_out_of_range or self._is_claimed):
            return False
        self._in_wholes = False
        return True

    def on_level(self, reported: int, now_s: float) -> bool:
        """The level in the bike's own data. Whether it shows that the last setting must be made anew."""
        was_held, has_moved, self._reported = self._may_report_tenths, reported != self._reported, reported
        if self._is_known or (sent := self._sent) is None:
            return False
        if not self._in_wholes:
            if self._has_tried_again or reported != TENTHS * sent:
                return False
            self._in_wholes = self._has_tried_again = True
            return True
        is_telling = sent >= self._lowest + TELLING_LEVELS
        if (is_telling and abs(reported - sent) <= 1) or (sent > self._lowest and reported == TENTHS * sent):
            self._is_known = True
            return was_held
        looks_like_tenths = is_telling and (self._is_claimed or 0 < reported <= sent / TENTHS + 1)
        if has_moved or not (looks_like_tenths or (self._may_report_tenths and sent > self._lowest)):
            self._stuck_since_s = math.inf
            return was_held and not self._may_report_tenths
        self._stuck_since_s = min(self._stuck_since_s, now_s)
        if now_s - self._stuck_since_s < STUCK_S:
            return False
        self._in_wholes, self._is_known = False, True
        return True

    @property
    def _may_report_tenths(self) -> bool:
        """Then a high level would look the same in both units, so at most the second is sent."""
        return bool(self._in_wholes) and not self._is_known and self._reported == TENTHS * self._lowest
