"""Which of several pages is obeyed, so that one left idle cannot undo another's controls."""

import math

from trainer.bus.messages import ControlsMessage

AT_REST = ControlsMessage()
KEPT_S = 0.5  # after the page's last use of any control


class InputOwner:
    def __init__(self) -> None:
        self._holder: object = None
        self._used_s = -math.inf

    def accepts(self, page: object, controls: ControlsMessage, now_s: float) -> bool:
        """A page takes its turn by using a control while the last one rests."""
        if controls != AT_REST and (page is self._holder or now_s - self._used_s > KEPT_S):
            self._holder, self._used_s = page, now_s
        return page is self._holder

    def leave(self, page: object) -> bool:
        """Whether it was this page's turn."""
        if page is not self._holder:
            return False
        self._holder, self._used_s = None, -math.inf
        return True
