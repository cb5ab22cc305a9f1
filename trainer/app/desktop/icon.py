"""The page's icon, a centre circle, in the format that a desktop asks for."""

import io

from PIL import Image, ImageDraw

SIDE = 1024
GRASS = "#1d5c3a"


def icon(file_format: str) -> bytes:
    picture, unit = Image.new("RGBA", (SIDE, SIDE)), SIDE // 32
    pen, middle, line = ImageDraw.Draw(picture), SIDE // 2, 5 * unit // 2
    pen.rounded_rectangle((0, 0, SIDE, SIDE), 6 * unit, GRASS)
    pen.line((middle, 0, middle, SIDE), "white", line)
    pen.circle((middle, middle), 8 * unit + line // 2, outline="white", width=line)
    picture.save(file := io.BytesIO(), file_format)
    return file.getvalue()
