"""Tells how a phone joins. The token goes to a terminal alone, never into a line that may be logged."""

from rich.text import Text

from trainer.terminal.screen import Screen
from trainer.web.invitation import Invitation, advice

_HALF_BLOCKS = {"00": " ", "10": "▀", "01": "▄", "11": "█"}


def invite_phones(screen: Screen, found: list[Invitation]) -> None:
    for invitation in found:
        screen.say(f"Phone: {invitation.address} on {invitation.network}. Scan the code on the page to join.")
    if problem := advice(found):
        screen.warn(f"{problem} The page shows a code for each network that it is on.")
    if found:
        screen.confide(Text.assemble(_drawn(found[0].code), found[0].link))


def _drawn(code: list[str]) -> Text:
    """Two rows to a line make the modules square. A camera needs dark on light, whatever the theme."""
    picture = Text()
    for upper, lower in zip(code[::2], [*code[1::2], "0" * len(code)], strict=False):
        cells = (_HALF_BLOCKS[top + bottom] for top, bottom in zip(upper, lower, strict=True))
        picture.append("".join(cells), "#000000 on #ffffff").append("\n")
    return picture
