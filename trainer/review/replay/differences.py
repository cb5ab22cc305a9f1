"""How a replayed frame differs from a saved one, in what the engine decides."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from math import dist, remainder

from sim.codes import EventKind
from trainer.bus.messages import Event, Frame, FramePlayer, Payload
from trainer.review.file.pack_frames import PACKINGS
from trainer.review.frames import Lineup
from trainer.review.wording import happening, moment, plain, score_line, who

ENGINE_EVENTS = {kind.name.lower() for kind in EventKind}  # the coach adds others
SLACK = 1e-4  # a film's numbers are single precision


class Difference(Payload):
    what: str
    player: int | None = None
    by: float | None = None  # metres, degrees or points, as the words say
    words: str


def frame_differences(cast: Lineup, saved: Frame, replayed: Frame) -> list[Difference]:
    """The plainest first. Moves, hips, focus and the view only dress the game, and are left out."""
    if replayed.tick != saved.tick:
        return [Difference(what="length", words=f"the replay ends at {moment(replayed.tick)}")]
    if len(replayed.players) != len(saved.players):
        words = f"the replay has {len(replayed.players)} players, and the file {len(saved.players)}"
        return [Difference(what="players", words=words)]
    if (saved.pitch, _shirts(saved)) != (replayed.pitch, _shirts(replayed)):
        return [Difference(what="players", words="the replay has another pitch, or other teams or shirts")]
    pairs = zip(saved.players, replayed.players, strict=True)
    players = [each for was, now in pairs for each in _player(cast, was, now)]
    players.sort(key=lambda each: (each.what != "position", -(each.by or 0)))
    return [*_game(cast, saved, replayed), *players]


def event_difference(
    cast: Lineup, saved: Sequence[Event], replayed: Sequence[Event]
) -> tuple[int, Difference] | None:
    """The first, with its tick."""
    for was, now in zip_longest((event for event in saved if event.kind in ENGINE_EVENTS), replayed):
        if was and now and _facts(was) == _facts(now):
            continue
        first = min(filter(None, (was, now)), key=lambda event: event.tick)
        words = f"in the replay {_told(cast, now)}, but in the file {_told(cast, was)}"
        return first.tick, Difference(what="event", player=first.player, words=words)
    return None


def _shirts(frame: Frame) -> list[tuple[object, ...]]:
    return [(player.team, player.number, player.keeper) for player in frame.players]


def _game(cast: Lineup, saved: Frame, replayed: Frame) -> Iterator[Difference]:
    was, now = saved.ball, replayed.ball
    for what, before, after in (
        ("score", score_line(saved.score), score_line(replayed.score)),
        ("play", plain(saved.play), plain(replayed.play)),
    ):
        if before != after:
            yield Difference(what=what, words=f"the {what} is '{after}', and was saved as '{before}'")
    if was.owner != now.owner:
        words = f"the ball is with {who(cast, now.owner)}, and was saved with {who(cast, was.owner)}"
        yield Difference(what="owner", player=now.owner, words=words)
    before_m, after_m = (was.x_m, was.y_m, was.z_m), (now.x_m, now.y_m, now.z_m)
    if any(map(_parts, ("ball_x_m", "ball_y_m", "ball_z_m"), before_m, after_m)):
        away_m = round(dist(before_m, after_m), 2)
        yield Difference(what="ball", by=away_m, words=f"the ball is {away_m:.2f} m from its saved place")


def _player(cast: Lineup, was: FramePlayer, now: FramePlayer) -> Iterator[Difference]:
    def difference(what: str, by: float, unit: str) -> Difference:
        words = f"the {what} of {who(cast, was.id)} is {round(by, 2):g} {unit} out"
        return Difference(what=what, player=was.id, by=round(by, 2), words=words)

    if _parts("x_m", was.x_m, now.x_m) or _parts("y_m", was.y_m, now.y_m):
        yield difference("position", dist((was.x_m, was.y_m), (now.x_m, now.y_m)), "m")
    for what, turn_deg in (
        ("facing", was.facing_deg - now.facing_deg),
        ("gaze", was.gaze_deg - now.gaze_deg),
    ):
        if _parts(f"{what}_deg", by := abs(remainder(turn_deg, 360)), 0):
            yield difference(what, by, "degrees")
    for what, before, after in (("burst", was.burst, now.burst), ("energy", was.energy, now.energy)):
        if _parts(what, before, after):
            yield difference(what, abs(before - after), "points")


def _parts(column: str, saved: float, replayed: float) -> bool:
    return abs(saved - replayed) > PACKINGS[column].step / 2 + SLACK


def _facts(event: Event) -> tuple[object, ...]:
    return event.kind, event.tick, event.team, event.player, event.other, event.x_m, event.y_m


def _told(cast: Lineup, event: Event | None) -> str:
    if event is None:
        return "nothing more happened"
    return f"{happening(cast, event)} (tick {event.tick}, at {event.x_m}, {event.y_m})"
