"""Letters and arrows, each given a place in one texture when it is first needed."""

from functools import lru_cache
from importlib.metadata import distribution
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from trainer.headset.scene import Box

FONT = "trainer/font/ttf/DejaVuSans-Bold.ttf"  # put there by web/build_hook.py
CAPITAL_EM = 0.73  # the height of this font's capitals
EM_PX = 64
SIDE_PX = 2048  # room for about 800 different letters; any more are shown as question marks
MIPMAPS = 3
MARGIN_PX = 2**MIPMAPS  # keeps neighbours apart in the smallest mipmap


class Glyph(NamedTuple):
    box_em: Box  # from the pen, on the baseline
    texels: Box


class Patch(NamedTuple):
    """For a renderer to copy into its texture."""

    viewport: tuple[int, int, int, int]  # x, y, width, height
    coverage: bytes  # one for each texel


class Atlas:
    def __init__(self) -> None:
        path = str(distribution("football-trainer").locate_file(FONT))
        self._font = ImageFont.truetype(path, EM_PX, layout_engine=ImageFont.Layout.BASIC)
        self._new_patches: list[Patch] = []
        self._places: dict[tuple[int, bytes], Box] = {}
        self._x = self._y = self._shelf_px = 0
        self.glyph = lru_cache(4096)(self._draw_glyph)
        self.advance_em = lru_cache(8192)(self._measure)
        for code in range(32, 127):
            self.glyph(chr(code))

    def take_patches(self) -> list[Patch]:
        """Those that are new since the last call."""
        patches, self._new_patches = self._new_patches, []
        return patches

    def place(self, image: Image.Image) -> Box | None:
        """Where the image now is, or None with no room left. Letters the font lacks all share one place."""
        key = image.width, image.tobytes()
        if key not in self._places:
            if self._x + image.width > SIDE_PX:
                self._x, self._y, self._shelf_px = 0, self._y + self._shelf_px, 0
            if self._y + image.height > SIDE_PX:
                return None
            self._new_patches.append(Patch((self._x, self._y, *image.size), key[1]))
            self._places[key] = self._x, self._y + image.height, self._x + image.width, self._y
            self._x += image.width
            self._shelf_px = max(self._shelf_px, image.height)
        return self._places[key]

    def _draw_glyph(self, letter: str) -> Glyph:
        left, top, right, bottom = self._font.getbbox(letter, anchor="ls")
        left, top, right, bottom = left - MARGIN_PX, top - MARGIN_PX, right + MARGIN_PX, bottom + MARGIN_PX
        image = Image.new("L", (int(right - left), int(bottom - top)))
        ImageDraw.Draw(image).text((-left, -top), letter, 255, self._font, anchor="ls")
        texels = self.place(image)
        if texels is None:
            return self._draw_glyph("?")
        return Glyph((left / EM_PX, -bottom / EM_PX, right / EM_PX, -top / EM_PX), texels)

    def _measure(self, letter: str, following: str) -> float:
        """How far the pen moves, with kerning."""
        return (self._font.getlength(letter + following) - self._font.getlength(following)) / EM_PX
