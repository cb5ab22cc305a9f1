"""What a session is played with when its start chooses nothing: the pedals', the menu's or a bare command."""

import math

from profiles.programmes import ONCE_A_DAY
from profiles.riders import name_key
from profiles.settings import GUEST
from trainer.bus.messages import SessionChoices

SAME_RIDER_S = 600  # whoever pedals this soon after a session may well be the one who rode it
CHOICE_LASTS_S = 1800  # long enough to change and set the saddle, and too short for tomorrow's rider


class StartDefaults:
    def __init__(self) -> None:
        self.last_cap_w: float | None = None
        self.chosen: SessionChoices | None = None  # by a `choose` command
        self.signed_in: str | None = None  # whoever has signed in, be it as a guest
        self.is_report_unread = False  # so the pedals must not start a session over it and its game
        self._finished_at_s = -math.inf
        self._lapses_at_s = math.inf

    def sign_in(self, rider: str | None) -> None:
        self.signed_in, self.chosen = rider, None
        if rider:  # they have said who they are
            self.last_cap_w = None

    def keep_cap(self, cap_w: float | None, now_s: float) -> None:
        """Of a rider who signed in and has not ridden yet: they may come back and just pedal."""
        if cap_w:
            self.last_cap_w, self._finished_at_s = cap_w, now_s

    def named(self, choices: SessionChoices) -> SessionChoices:
        """Whatever names no rider is for the one who has signed in, and so has their cap."""
        return choices if choices.rider else choices.model_copy(update={"rider": self.signed_in})

    def choose(self, choices: SessionChoices, now_s: float) -> None:
        self.chosen, self.is_report_unread, self._lapses_at_s = choices, False, now_s + CHOICE_LASTS_S

    def rename(self, old: str, new: str) -> None:
        self.signed_in = (
            new if self.signed_in and name_key(self.signed_in) == name_key(old) else self.signed_in
        )
        self.chosen = self.chosen and renamed(self.chosen, old, new)

    def forget_the_ftp(self) -> None:
        self.chosen = self.chosen and self.chosen.model_copy(update={"ftp": None})

    def start(self, cap_w: float | None, rider: str | None) -> None:
        self.last_cap_w, self.is_report_unread, self._lapses_at_s = cap_w, False, math.inf
        if self.chosen and name_key(self.chosen.rider or GUEST) != name_key(rider or GUEST):
            self.chosen = None  # they were somebody else's
        if self.chosen and self.chosen.programme in ONCE_A_DAY:
            self.chosen = self.chosen.model_copy(update={"programme": None})

    def finish(self, now_s: float) -> None:
        self._finished_at_s, self.is_report_unread, self._lapses_at_s = now_s, True, now_s + CHOICE_LASTS_S

    def has_just_lapsed(self, now_s: float) -> bool:
        """True once, when nobody has chosen or ridden for so long that the next may be someone else."""
        if now_s <= self._lapses_at_s:
            return False
        self.is_report_unread, self._lapses_at_s = False, math.inf
        return True

    def choices(self, shown: SessionChoices | None, now_s: float) -> SessionChoices:
        """`shown` is the menu's, if anyone sees it. With no rider or FTP given, the last one's cap holds."""
        choices = self.named(self.chosen or shown or SessionChoices())
        is_named = choices.rider is not None and name_key(choices.rider) != GUEST
        if is_named or (self.chosen and self.chosen.ftp) or now_s - self._finished_at_s > SAME_RIDER_S:
            return choices
        caps_w = filter(None, (choices.load_cap, self.last_cap_w))
        return choices.model_copy(update={"load_cap": min(caps_w, default=None)})


def renamed(choices: SessionChoices, old: str, new: str) -> SessionChoices:
    is_theirs = choices.rider is not None and name_key(choices.rider) == name_key(old)
    return choices.model_copy(update={"rider": new}) if is_theirs else choices
