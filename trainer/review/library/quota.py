"""Whether there is room for another saved game."""

import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from trainer.errors import UserError
from trainer.review.file.archive import MB
from trainer.review.library.owners import Owner

SPARE_BYTES = 200 * MB  # games must leave the disk room for rides
SPARE_SHARE = 0.05  # of a disk too small for that


class Stored(NamedTuple):
    written_ns: int
    id: str
    size: int
    owner: Owner | None


class Allowance(NamedTuple):
    games: int
    bytes: int

    def holds(self, games: Sequence[Stored], one_more_of_size: int) -> bool:
        return len(games) < self.games and sum(each.size for each in games) + one_more_of_size <= self.bytes


def make_room(
    folder: Path,
    games: list[Stored],
    owner: Owner,
    size: int,
    allowance: Allowance,
    delete: Callable[[str], None],
) -> None:
    """Each owner has an allowance. A gym's past guests can reach none of their games, so those give way."""
    if not allowance.holds([each for each in games if owner.is_same(each.owner)], size):
        whose = "The station has" if owner.kind == "station" else "You have"
        raise UserError(
            f"{whose} room for {allowance.games} saved games and {allowance.bytes // MB} MB, "
            "and it is used up. Download and delete some."
        )
    if owner.kind != "station":  # a command cannot tell which guest is still here
        past = sorted(
            e for e in games if e.owner and e.owner.kind == "gym_guest" and not _is_here(e.owner, owner)
        )
        while past and not (allowance.holds(past, size) and _disk_holds(folder, size)):
            delete(past.pop(0).id)
    if not _disk_holds(folder, size):
        raise UserError(
            "The station's disk is nearly full, and the rest is kept for rides. Delete some games."
        )


def _is_here(guest: Owner, storing: Owner) -> bool:
    return guest.id in (storing.id, storing.turn)


def _disk_holds(folder: Path, size: int) -> bool:
    disk = shutil.disk_usage(folder)
    return disk.free - size >= min(SPARE_BYTES, SPARE_SHARE * disk.total)
