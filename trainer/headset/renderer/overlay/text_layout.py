"""Sets anyone's text in lines that fit. Sizes are of the em, in degrees."""

import unicodedata
from functools import lru_cache
from itertools import accumulate, zip_longest

from trainer.headset.renderer.overlay.atlas import CAPITAL_EM, Atlas
from trainer.headset.renderer.overlay.palette import WHITE, Ink
from trainer.headset.renderer.overlay.quad_batch import LETTER, Quad
from trainer.text import one_line

BODY = 1.7  # the smallest size: its capitals are 1.24 degrees tall, or 25 of a Quest's pixels
LINE = 2.4  # from one line of it to the next
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
MAX_LETTERS = 500  # the longest note, and more than any other space in the view can hold
ELLIPSIS = "…"
UNKNOWN = "\N{EN DASH}"


class TextLayout:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        # When one figure changes, or the choice moves down a menu, every other line stays as it was.
        self.write = lru_cache(256)(self._write)
        self.wrap = lru_cache(64)(self._wrap)

    def width(self, text: str, size: float = BODY) -> float:
        return size * self._stops_em(text)[-1]

    def fit(self, text: str, width: float, size: float = BODY) -> str:
        return "".join(self.wrap(text, width, 1, size))

    def _wrap(self, text: str, width: float, most_lines: int, size: float = BODY) -> tuple[str, ...]:
        """Lines break between words where they can, and the last ends in an ellipsis if there was more."""
        rest = one_line(unicodedata.normalize("NFC", text[:MAX_LETTERS]))
        rest = "".join(
            letter for letter in rest if unicodedata.category(letter) != "Cf"
        )  # joiners have no shape
        lines: list[str] = []
        while rest:
            end = self._letters_within(rest, width / size)
            if end < len(rest):
                if len(lines) == most_lines - 1:
                    end = self._letters_within(rest, width / size - self.width(ELLIPSIS, 1))
                    return *lines, rest[:end].rstrip() + ELLIPSIS
                if " " in rest[: end + 1]:
                    end = rest.rindex(" ", 0, end + 1)
            lines.append(rest[:end])
            rest = rest[end:].lstrip()
        return tuple(lines)

    def _write(
        self, text: str, x: float, middle: float, ink: Ink = WHITE, align: float = LEFT, size: float = BODY
    ) -> tuple[Quad, ...]:
        """One line, with its capitals centred on the height `middle`."""
        stops_em = self._stops_em(text)
        start, baseline = x - align * size * stops_em[-1], middle - size * CAPITAL_EM / 2
        quads = []
        for letter, stop_em in zip(text, stops_em, strict=False):
            if letter != " ":
                (left, bottom, right, top), texels = self._atlas.glyph(letter)
                at = start + size * stop_em
                box = at + size * left, baseline + size * bottom, at + size * right, baseline + size * top
                quads.append((*box, *texels, *ink, LETTER))
        return tuple(quads)

    def _stops_em(self, text: str) -> list[float]:
        """Where each letter starts, and then where the last one ends."""
        pairs = zip_longest(text, text[1:], fillvalue="")
        return list(accumulate((self._atlas.advance_em(*pair) for pair in pairs), initial=0.0))

    def _letters_within(self, text: str, width_em: float) -> int:
        return max(1, sum(stop_em <= width_em for stop_em in self._stops_em(text)[1:]))
