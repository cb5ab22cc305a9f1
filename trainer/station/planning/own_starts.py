"""What a session is played with when no command starts it."""

import math

from profiles.riders import name_key
from profiles.settings import GUEST
from trainer.bus.messages import SessionChoices

SAME_RIDER_S = 600  # whoever pedals this soon after a session may well be the one who rode it
CHOICE_LASTS_S = 1800  # long enough to change and set the saddle, and too short for tomorrow's rider


class OwnStarts:
    def __init__(self) -> None:
        self.last_cap_w: float | None = None
        self.finished_at_s = -math.inf
        self.chosen: SessionChoices | None = None  # by a `choose` command, since the last start
        self.seated: str | None = None  # whoever has signed in, be it as a guest
        self._chosen_at_s = -math.inf

    def seat(self, rider: str | None) -> None:
        self.seated, self.chosen = rider, None

    def keep_cap(self, cap_w: float | None, now_s: float) -> None:
        """Of a rider who signed in and has not ridden yet: they may come back and just pedal."""
        if cap_w:
            self.last_cap_w, self.finished_at_s = cap_w, now_s

    def named(self, choices: SessionChoices) -> SessionChoices:
        """Whatever names no rider is for the one who has signed in, and so has their cap."""
        return choices if choices.rider else choices.model_copy(update={"rider": self.seated})

    def choose(self, choices: SessionChoices, now_s: float) -> None:
        self.chosen, self._chosen_at_s = choices, now_s

    def forget_stale_choice(self, now_s: float) -> bool:
        """Whether there was one."""
        is_stale = self.chosen is not None and now_s - self._chosen_at_s > CHOICE_LASTS_S
        if is_stale:
            self.chosen = None
        return is_stale

    def choices(self, shown: SessionChoices | None, now_s: float) -> SessionChoices:
        """`shown` is the menu's, if anyone sees it. A start that names no rider keeps the last one's cap."""
        choices = self.named(self.chosen or shown or SessionChoices())
        is_named = choices.rider is not None and name_key(choices.rider) != GUEST
        if is_named or now_s - self.finished_at_s > SAME_RIDER_S:
            return choices
        caps_w = filter(None, (choices.load_cap, self.last_cap_w))
        return choices.model_copy(update={"load_cap": min(caps_w, default=None)})
