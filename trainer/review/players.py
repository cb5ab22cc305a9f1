"""The player whom a command line names."""

import re

from trainer.errors import UserError
from trainer.review.frames import Lineup
from trainer.text import quoted

PLAYER = re.compile(r"(home|away)[\s:_-]*(.+)", re.IGNORECASE)


def find_player(cast: Lineup, wanted: str | None, option: str = "--player") -> int:
    if wanted is None or wanted.strip().lower() == "you":
        if cast.you is None:
            raise UserError(f"Nobody in this game is you. Choose a player, such as {option} home:8.")
        return cast.you
    if not (read := PLAYER.fullmatch(wanted.strip())):
        raise UserError(
            f"{option} {quoted(wanted)} names no team and shirt. Write it like home:8 or away:gk."
        )
    team, name = read[1].lower(), read[2].lower()
    squad = {index: member for index, member in enumerate(cast.players) if member.team == team}
    matches = [
        *(index for index, member in squad.items() if name == str(member.number)),
        *(index for index, member in squad.items() if name == (member.label or "").lower()),
        *(index for index, member in squad.items() if member.keeper and name in ("gk", "keeper")),
    ]
    if not matches:
        shirts = ", ".join(map(str, sorted(member.number for member in squad.values())))
        raise UserError(f"There is no {quoted(read[2])} in the {team} team. Its shirts are {shirts}.")
    return matches[0]
