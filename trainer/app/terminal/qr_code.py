"""Tells how a phone joins. The token goes to a terminal alone, never into a line that may be logged."""

from rich.text import Text

from trainer.app.terminal.screen import Screen
from trainer.web.auth.join_links import CERTIFICATE_WARNING, JoinLink, advice

_HALF_BLOCKS = {"00": " ", "10": "▀", "01": "▄", "11": "█"}


class JoinCodePrinter:
    def __init__(self, screen: Screen, *, is_self_signed: bool) -> None:
        self._screen = screen
        self._is_self_signed = is_self_signed
        self._addresses: list[str] | None = None

    def show(self, found: list[JoinLink]) -> None:
        """Called with each new token. The addresses are said only when they change."""
        is_renewal, addresses = self._addresses is not None, [each.address for each in found]
        if addresses != self._addresses:
            self._addresses = addresses
            for each in found:
                self._screen.say(
                    f"Phone: {each.address} on {each.network}. Scan the code on the page to join."
                )
            if found and self._is_self_signed:
                self._screen.say(CERTIFICATE_WARNING)
            if problem := advice(found):
                self._screen.warn(f"{problem} The page shows a code for each network that it is on.")
        if found:
            heading = "The rider has changed, and so has the code:\n" if is_renewal else ""
            self._screen.confide(Text.assemble(heading, drawn(found[0].code), found[0].link))


def drawn(code: list[str]) -> Text:
    """Two rows to a line make the modules square. A camera needs dark on light, whatever the theme."""
    picture = Text()
    for upper, lower in zip(code[::2], [*code[1::2], "0" * len(code)], strict=False):
        cells = (_HALF_BLOCKS[top + bottom] for top, bottom in zip(upper, lower, strict=True))
        picture.append("".join(cells), "#000000 on #ffffff").append("\n")
    return picture
