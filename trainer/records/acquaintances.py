"""Who each name that a station has lately met stands for."""

from profiles.riders import name_key
from trainer.records.questions import Member
from trainer.store.identity import new_identity

MAX_NAMES = 256


class Acquaintances:
    def __init__(self) -> None:
        self._identities: dict[str, str] = {}  # replaced whole, since other threads read it

    def meet(self, name: str, member: Member | None) -> None:
        """A name with no member is a stranger, who must not pass for whoever had it before."""
        key = name_key(name)
        others = [each for each in self._identities.items() if each[0] != key]
        self._identities = dict([*others[-MAX_NAMES:], (key, member.known_as if member else new_identity())])

    def identity_of(self, name: str) -> str:
        return self._identities.get(name_key(name), "")
