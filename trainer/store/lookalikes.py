"""Which stored rider an unknown name may have been meant for."""

import math
from collections.abc import Iterable

from pydantic import BaseModel

from profiles.riders import name_key
from trainer.store.database import Database

SHORTEST_START_LETTERS = 3
TWO_SLIPS_FROM_LETTERS = 8


class Lookalike(BaseModel, frozen=True):
    name: str
    ftp_w: float
    load_cap_w: float | None


def find_lookalike(database: Database, name: str) -> Lookalike | None:
    """Never a locked or private rider: a ride with their limits would publish them."""
    typed = _letters(name)
    riders = database.execute(
        "SELECT name, ftp_w, load_cap_w FROM riders WHERE NOT private AND pin_hash IS NULL"
    )
    return gentlest(Lookalike(**rider) for rider in riders if _are_alike(typed, _letters(rider["name"])))


def gentlest(lookalikes: Iterable[Lookalike | None]) -> Lookalike | None:
    """Any of them may be the one on the bike, so the lowest cap and the lowest FTP are the safe ones."""
    close = list(filter(None, lookalikes))
    if not close:
        return None
    most_capped = min(close, key=lambda each: (each.load_cap_w or math.inf, each.ftp_w))
    return most_capped.model_copy(update={"ftp_w": min(each.ftp_w for each in close)})


def _letters(name: str) -> str:
    """Without accents, spaces and punctuation, which people leave out."""
    return "".join(filter(str.isalnum, name_key(name))) or name_key(name)


def _are_alike(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    if len(short) >= SHORTEST_START_LETTERS and long.startswith(short):
        return True
    return _is_within(short, long, slips=2 if len(short) >= TWO_SLIPS_FROM_LETTERS else 1)


def _is_within(one: str, other: str, slips: int) -> bool:
    """A slip is a letter changed, added, dropped, or swapped with the next."""
    if one == other:
        return True
    if slips == 0 or abs(len(one) - len(other)) > slips:
        return False
    while one[:1] == other[:1]:
        one, other = one[1:], other[1:]
    rests = [(one[1:], other[1:]), (one[1:], other), (one, other[1:])]
    if one[:2] == other[1::-1]:
        rests.append((one[2:], other[2:]))
    return any(_is_within(*rest, slips - 1) for rest in rests)
