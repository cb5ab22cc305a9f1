"""What each note of a saved game is about, from its frames and events alone."""

from collections.abc import Sequence
from math import hypot

from profiles.names import TeamName
from sim.codes import TICKS_PER_S
from trainer.bus.messages import Event, Frame, Payload, Score
from trainer.drilling.stage import RESET_TICKS
from trainer.review.frames import Lineup
from trainer.review.notes import Arrow, Circle, Note, NoteSpot, SimRun, Stop
from trainer.review.saved_game import SavedGame
from trainer.review.snapping import nearest
from trainer.review.tours.stops import cast_in_tour, tour_of
from trainer.review.wording import happening, listed, moment, place, plain, rep_result, sentence, who

JUST_NOW_S = 8
MOST_HAPPENINGS = 3
NEARBY_M = 6.0
GAINS = ("reception", "recovery")
KICKS = ("pass", "shot", "clearance")
LOSSES = (*KICKS, "miscontrol")
OFF_THE_BALL = ("check", "missed_tackle", "fake", "rep")


class Who(Payload):
    id: int
    team: TeamName
    number: int
    keeper: bool
    label: str | None
    you: bool


class Target(Payload):
    x_m: float
    y_m: float
    player: Who | None
    sim: SimRun | None
    place: str


class MarkReading(Payload):
    kind: str
    points_at: tuple[Target, ...]  # an arrow's tail and head, or a circle's centre
    inside: tuple[Who, ...] = ()
    words: str


class NotedMoment(Payload):
    score: Score
    had_ball: Who | None
    ball: str
    just_happened: tuple[str, ...]


class NoteContext(NotedMoment):
    id: str
    seed: int | None
    tick: int
    moment: str
    text: str
    source: str
    stop: Stop | None
    marks: tuple[MarkReading, ...]
    rep: str | None = None  # in a drill, how the rep on the pitch ended


def read_notes(game: SavedGame) -> list[NoteContext]:
    """In the order of the game."""
    return [_read(game, note) for note in sorted(game.notes, key=lambda note: note.tick)]


def reps_of(game: SavedGame) -> list[Event]:
    return [event for event in game.story.events if event.kind == "rep"]


def read_moment(cast: Lineup, frame: Frame, events: Sequence[Event], tick: int) -> NotedMoment:
    """`frame` is the last at or before the tick; the events say what changed in between."""
    past = [event for event in events if event.tick <= tick and event.kind != "touch"]
    owner = frame.ball.owner
    for event in past:
        if event.tick > frame.tick and event.kind in (*GAINS, *LOSSES):
            owner = event.player if event.kind in GAINS else None
    recent = [each for each in past[-MOST_HAPPENINGS:] if tick - each.tick <= JUST_NOW_S * TICKS_PER_S]
    return NotedMoment(
        score=frame.score,
        had_ball=_who(cast, owner),
        ball=sentence(_ball(cast, frame, owner, past)),
        just_happened=tuple(_ago(cast, event, tick) for event in recent or past[-1:]),
    )


def _read(game: SavedGame, note: Note) -> NoteContext:
    frame_table, recipe = game.frame_table, game.about.recipe
    frame, cast = (
        frame_table.frame(frame_table.index_at(note.tick)),
        cast_in_tour(frame_table.cast, tour_of(note)),
    )
    # The coach's calls were to the game's own player.
    events = [
        event for event in game.story.events if event.kind != "check" or cast.you == frame_table.cast.you
    ]
    return NoteContext(
        **dict(read_moment(cast, frame, events, note.tick)),
        id=note.id,
        seed=recipe.seed if recipe else None,
        tick=note.tick,
        moment=moment(note.tick),
        text=note.text,
        source=note.source,
        stop=note.stop,
        rep=next((sentence(rep_result(e)) for e in reps_of(game) if note.tick < e.tick + RESET_TICKS), None),
        marks=tuple(
            _arrow(cast, frame, mark) if isinstance(mark, Arrow) else _circle(cast, frame, mark)
            for mark in note.marks
        ),
    )


def _arrow(cast: Lineup, frame: Frame, arrow: Arrow) -> MarkReading:
    side = _side(cast, arrow.start.player)
    start, end = (_target(cast, spot, side) for spot in (arrow.start, arrow.end))
    length_m = hypot(end.x_m - start.x_m, end.y_m - start.y_m)
    words = f"an arrow of {length_m:.0f} m from {_named(cast, frame, start)} to {_named(cast, frame, end)}"
    return MarkReading(kind=arrow.kind, points_at=(start, end), words=sentence(words))


def _circle(cast: Lineup, frame: Frame, circle: Circle) -> MarkReading:
    at = _target(cast, circle.at, _side(cast, circle.at.player))
    inside = [
        p.id
        for p in frame.players
        if not at.sim  # the frame does not say who stood near him there
        and p.id != circle.at.player
        and hypot(p.x_m - at.x_m, p.y_m - at.y_m) <= circle.radius_m
    ]
    if at.player:
        words = f"a circle round {_named(cast, frame, at)}, {at.place}"
    else:
        words = f"a circle {at.place}" if inside else f"a circle round {_named(cast, frame, at)}"
    if inside:
        words += f", with {listed([who(cast, player) for player in inside])} inside it"
    others = tuple(filter(None, (_who(cast, player) for player in inside)))
    return MarkReading(kind=circle.kind, points_at=(at,), inside=others, words=sentence(words))


def _target(cast: Lineup, spot: NoteSpot, side: TeamName) -> Target:
    where = place(cast.pitch, spot.x_m, spot.y_m, side)
    return Target(x_m=spot.x_m, y_m=spot.y_m, player=_who(cast, spot.player), sim=spot.sim, place=where)


def _named(cast: Lineup, frame: Frame, target: Target) -> str:
    if target.player and target.sim:
        real, run = frame.players[target.player.id], target.sim
        away_m = hypot(real.x_m - target.x_m, real.y_m - target.y_m)
        where = f"seed {run.seed} from {moment(run.tick)}, {away_m:.0f} m from the real place"
        return f"{who(cast, real.id)} in the sim ({where})"
    if target.player:
        return who(cast, target.player.id)
    player, away_m = nearest(frame, target.x_m, target.y_m)
    near = f", {away_m:.0f} m from {who(cast, player.id)}" if away_m <= NEARBY_M else ""
    return f"the space {target.place}{near}"


def _ball(cast: Lineup, frame: Frame, owner: int | None, past: Sequence[Event]) -> str:
    where = place(cast.pitch, frame.ball.x_m, frame.ball.y_m, _side(cast, owner))
    if frame.play == "full_time":
        return "the game was over"
    if frame.play != "play":
        taker = "" if owner is None else f", with {who(cast, owner)} on the ball"
        return f"play had stopped for a {plain(frame.play)}{taker}"
    if owner is not None:
        return f"{who(cast, owner)} had the ball, {where}"
    last = next((event for event in reversed(past) if event.kind not in OFF_THE_BALL), None)
    if last is None or last.kind not in KICKS:
        return f"nobody had the ball: it was loose {where}"
    towards = f" to {who(cast, last.other)}" if last.kind == "pass" and last.other is not None else ""
    return f"nobody had the ball: a {last.kind} from {who(cast, last.player)}{towards} was on its way"


def _ago(cast: Lineup, event: Event, tick: int) -> str:
    seconds = (tick - event.tick) / TICKS_PER_S
    when = "At that moment" if event.tick == tick else f"{max(seconds, 0.1):.1f} s before"
    return f"{when}, {happening(cast, event)}."


def _who(cast: Lineup, player: int | None) -> Who | None:
    if player is None or not 0 <= player < len(cast.players):
        return None
    return Who(id=player, you=player == cast.you, **dict(cast.players[player]))


def _side(cast: Lineup, player: int | None) -> TeamName:
    """Whose left and right a place is told by."""
    whose = _who(cast, player) or _who(cast, cast.you)
    return whose.team if whose else TeamName.HOME
