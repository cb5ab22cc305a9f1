"""Players, places and events in a coach's words."""

from profiles.formats import FORMATS
from profiles.names import TeamName
from sim.codes import TICKS_PER_S
from trainer.bus.messages import Event, Pitch, Score
from trainer.review.frames import Lineup
from trainer.text import one_line

HAPPENINGS = {
    "pass": "{player} passed to {other}",
    "reception": "{player} received the ball from {other}",
    "touch": "{player} took a touch",
    "recovery": "{player} picked up a loose ball",
    "tackle": "{player} won the ball from {other}",
    "missed_tackle": "{player} missed a tackle",
    "block": "{player} blocked the ball",
    "clearance": "{player} cleared the ball",
    "shot": "{player} shot",
    "fake": "{player} sold a dummy",
    "save": "{player} made a save",
    "goal": "{team} scored, the last touch by {player}",
    "foul": "{player} fouled {other}",
    "offside": "{player} strayed offside",
    "kick_off": "{team} were given the kick-off",
    "throw_in": "{team} were given a throw-in",
    "goal_kick": "{team} were given a goal kick",
    "corner": "{team} were given a corner",
    "free_kick": "{team} were given a free kick",
    "penalty": "{team} were given a penalty",
    "half_time": "the whistle went for half-time",
    "full_time": "the whistle went for full time",
    "turn": "{player} turned with the ball",
    "miscontrol": "{player} miscontrolled the ball",
    "long_kick": "the keeper's kick crossed halfway untouched",
    "check": "the coach called CHECK! over your {side} shoulder",
}
WITH_NOBODY_ELSE = {
    "pass": "{player} passed into space",
    "reception": "{player} received the ball",
    "tackle": "{player} won the ball",
    "foul": "{player} committed a foul",
}


def moment(tick: int) -> str:
    minutes, tenths = divmod(round(tick * 10 / TICKS_PER_S), 600)
    return f"{minutes}:{tenths / 10:04.1f}"


def score_line(score: Score) -> str:
    return f"home {score.home}, away {score.away}"


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."


def listed(parts: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def shirt(cast: Lineup, player: int) -> str:
    member = cast.players[player]
    return f"{member.team} {member.number}"


def who(cast: Lineup, player: int | None) -> str:
    """Such as `away 4`, `home 1 (keeper)` or `you (home 8)`."""
    if player is None or not 0 <= player < len(cast.players):
        return "nobody"
    member, name = cast.players[player], shirt(cast, player)
    if player == cast.you:
        return f"you ({name})"
    more = ["keeper"] if member.keeper else []
    if member.label and member.label != str(member.number):
        more.append(f"tracked as {one_line(member.label)}")
    return f"{name} ({', '.join(more)})" if more else name


def rep_result(event: Event) -> str:
    return f"rep {event.rep} was {'won' if event.success else 'lost'} ({one_line(event.reason or '')})"


def happening(cast: Lineup, event: Event) -> str:
    if event.kind == "rep":
        return rep_result(event)
    words = (WITH_NOBODY_ELSE.get(event.kind) if event.other is None else None) or HAPPENINGS.get(event.kind)
    player = "someone" if event.player is None else who(cast, event.player)
    if words is None:  # a kind from a later version
        return f"{plain(event.kind)} by {player}" if event.player is not None else plain(event.kind)
    return words.format(player=player, other=who(cast, event.other), team=event.team, side=event.side)


def plain(name: str) -> str:
    """Of an event or a state of play."""
    return {"kick_off": "kick-off", "throw_in": "throw-in"}.get(name) or one_line(name.replace("_", " "))


def place(pitch: Pitch, x_m: float, y_m: float, side: TeamName) -> str:
    """Left, right and the thirds are as `side` sees them, facing the goal it attacks."""
    lines = min((each.pitch for each in FORMATS.values()), key=lambda p: abs(p.length_m - pitch.length_m))
    forward = 1 if side is TeamName.HOME else -1
    ahead_m, left_m = x_m * forward, y_m * forward
    end = TeamName.AWAY if x_m > 0 else TeamName.HOME
    flank, from_goal_line_m = "left" if left_m > 0 else "right", pitch.length_m / 2 - abs(x_m)
    if from_goal_line_m < 0:
        return f"in the {end} goal" if abs(y_m) <= lines.goal_width_m / 2 else f"behind the {end} goal line"
    if abs(y_m) > pitch.width_m / 2:
        return f"over {side}'s {flank} touchline"
    if from_goal_line_m <= lines.box_depth_m and abs(y_m) <= lines.box_width_m / 2:
        return f"in the {end} penalty area"
    if x_m * x_m + y_m * y_m <= lines.restart_distance_m**2:
        return "in the centre circle"
    third = "middle" if abs(x_m) <= pitch.length_m / 6 else "attacking" if ahead_m > 0 else "defensive"
    if abs(y_m) > lines.box_width_m / 2:
        return f"on {side}'s {flank} wing, in the {third} third"
    if abs(y_m) > lines.restart_distance_m:
        return f"in {side}'s {flank} half-space, in the {third} third"
    return "in central midfield" if third == "middle" else f"in the centre of {side}'s {third} third"
