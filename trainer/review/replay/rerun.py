"""The noted moments of a saved game, as today's engine plays them."""

from collections.abc import Iterator
from math import dist

from trainer.bus.messages import Frame, FrameBall, FramePlayer, Payload
from trainer.review.frames import Lineup
from trainer.review.note_context import NotedMoment, read_moment
from trainer.review.notes import Note
from trainer.review.replay.differences import ENGINE_EVENTS, frame_differences
from trainer.review.replay.replay import Replay
from trainer.review.saved_game import SavedGame
from trainer.review.tours.stops import cast_in_tour, tour_of
from trainer.review.wording import place, plain, score_line, sentence, who

NOTICEABLE_M = 0.25

Finding = tuple[str, str | None]  # what was compared, and how it differs if it does


class Rerun(Payload):
    identical: bool
    today: NotedMoment | None  # null when today's game does not get that far
    same: tuple[str, ...] = ()
    differs: tuple[str, ...] = ()


def rerun_notes(game: SavedGame) -> dict[str, Rerun]:
    """By note id. The game is played once, through all of them."""
    frame_table, replay = game.frame_table, Replay(game)
    indices = sorted({frame_table.index_at(note.tick) for note in game.notes})
    frames = {index: replay.play_to(frame_table.frame(index).tick) for index in indices}
    replay.play_to(min(max((note.tick for note in game.notes), default=0), game.about.last_tick))
    events = [event for event in game.story.events if event.kind in ENGINE_EVENTS]

    def rerun(note: Note) -> Rerun:
        index, cast = frame_table.index_at(note.tick), cast_in_tour(frame_table.cast, tour_of(note))
        saved, replayed = frame_table.frame(index), frames[index]
        differences = frame_differences(cast, saved, replayed)
        if differences and differences[0].what in ("length", "players"):
            return Rerun(identical=False, today=None, differs=(sentence(differences[0].words),))
        then = read_moment(cast, saved, events, note.tick)
        today = read_moment(cast, replayed, replay.events, note.tick)
        findings = [_play(saved, replayed), *_story(cast, then, today)]
        findings += _places(cast, saved, replayed, note.marked_players)
        differs = [words for _, words in findings if words]
        if differences and not differs:
            differs = [differences[0].words]
        return Rerun(
            identical=not differs,
            today=today,
            same=tuple(what for what, words in findings if not words),
            differs=tuple(map(sentence, differs)),
        )

    return {note.id: rerun(note) for note in game.notes}


def _play(saved: Frame, replayed: Frame) -> Finding:
    was, now = ("open play" if each.play == "play" else plain(each.play) for each in (saved, replayed))
    return "the state of play", None if was == now else f"the state of play is {now}, not {was}"


def _story(cast: Lineup, then: NotedMoment, today: NotedMoment) -> Iterator[Finding]:
    yield "the score", None if then.score == today.score else f"the score is {score_line(today.score)}"
    was, now = (who(cast, each.had_ball.id if each.had_ball else None) for each in (then, today))
    yield "who has the ball", None if was == now else f"the ball is with {now}, not {was}"
    told = " ".join(today.just_happened).removesuffix(".") or "Nothing has happened yet"
    is_same = then.just_happened == today.just_happened
    yield "what has just happened", None if is_same else f"the play leading up to it is new. {told}"


def _places(cast: Lineup, saved: Frame, replayed: Frame, marked: set[int]) -> Iterator[Finding]:
    def moved(name: str, was: FrameBall | FramePlayer, now: FrameBall | FramePlayer) -> Finding:
        side = now.team if isinstance(now, FramePlayer) else cast.players[cast.you or 0].team
        away_m, where = _apart_m(was, now), place(cast.pitch, now.x_m, now.y_m, side)
        words = f"the place of {name} is {away_m:.1f} m away, {where}"
        return f"the place of {name}", words if away_m > NOTICEABLE_M else None

    yield moved("the ball", saved.ball, replayed.ball)
    others_m = []
    for was, now in zip(saved.players, replayed.players, strict=True):
        if was.id in marked or was.id == cast.you:
            yield moved(who(cast, was.id), was, now)
        else:
            others_m.append(_apart_m(was, now))
    far_m = [each for each in others_m if each > NOTICEABLE_M]
    words = f"{len(far_m)} of the other {len(others_m)} players stand elsewhere"
    yield "the other players' places", f"{words}, by up to {max(far_m):.1f} m" if far_m else None


def _apart_m(one: FrameBall | FramePlayer, other: FrameBall | FramePlayer) -> float:
    return dist((one.x_m, one.y_m), (other.x_m, other.y_m))
