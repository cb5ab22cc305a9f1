"""Whether today's engine plays a saved game again exactly, and if not, where they part."""

from collections.abc import Iterator
from typing import Literal

from trainer.bus.messages import Frame, Payload
from trainer.review.frames import FRAME_TICKS
from trainer.review.recording.live import ENGINE
from trainer.review.replay.differences import Difference, event_difference, frame_differences
from trainer.review.replay.replay import Replay
from trainer.review.saved_game import SavedGame
from trainer.review.wording import moment, score_line, sentence
from trainer.text import one_line

MOST_SHOWN = 5

Cause = Literal["engine", "recipe", "film", "state"]
CAUSES: dict[Cause, str] = {
    "engine": "The engine has changed since this game was saved ({was}, now {now}). The saved game and its"
    " notes still open; `trainer review notes --rerun` compares the noted moments.",
    "recipe": "The engine is the same ({now}), and the replay ends in another state: the file's inputs, seed"
    " or settings are not those that made its frames.",
    "film": "The engine is the same ({now}), and the replay still ends in the saved state: the file's frames"
    " or events have been altered, or an input that left no lasting mark.",
    "state": "The engine is the same ({now}): the file's final state hash, or one of its inputs, has been"
    " altered.",
}


class Divergence(Payload):
    tick: int
    moment: str
    differences: tuple[Difference, ...]


class ReplayResult(Payload):
    match: bool
    cause: Cause | None
    saved_engine: str
    engine: str
    frames: int
    state_matches: bool
    parts_at: Divergence | None
    words: tuple[str, ...]


def verify_game(game: SavedGame) -> ReplayResult:
    replay = Replay(game)
    divergence, was = _first_divergence(game, replay), replay.recipe.engine
    state_matches = replay.state_hash == replay.recipe.state_hash
    cause = _cause(was != ENGINE, divergence is None, state_matches)
    words = _parted(divergence) if divergence else [_agreed(game, state_matches)]
    if cause:
        words.append(CAUSES[cause].format(was=one_line(was), now=ENGINE))
    elif was != ENGINE:
        words.append(f"The engine has changed ({one_line(was)}, now {ENGINE}), but plays this game the same.")
    return ReplayResult(
        match=cause is None,
        cause=cause,
        saved_engine=was,
        engine=ENGINE,
        frames=len(game.frame_table),
        state_matches=state_matches,
        parts_at=divergence,
        words=tuple(words),
    )


def _first_divergence(game: SavedGame, replay: Replay) -> Divergence | None:
    """Plays to the end either way: the final state says whether the difference lasts."""
    frame_table, found = game.frame_table, []
    for index in range(len(frame_table)):
        saved = frame_table.frame(index)
        if differences := frame_differences(frame_table.cast, saved, replay.play_to(saved.tick)):
            found.append((saved.tick, differences))
            break
    found += _flaws(game, replay.play_to(game.about.last_tick))
    if in_events := event_difference(frame_table.cast, game.story.events, replay.events):
        found.append((in_events[0], [in_events[1]]))
    if not found:
        return None
    tick, differences = min(found, key=lambda each: each[0])
    return Divergence(tick=tick, moment=moment(tick), differences=tuple(differences))


def _flaws(game: SavedGame, end: Frame) -> Iterator[tuple[int, list[Difference]]]:
    """What comparing the frames that the file has cannot show."""
    about = game.about
    recorded = {round(tick) for tick in game.frame_table.rows[:, 0].tolist()}
    due = (*range(0, end.tick, FRAME_TICKS), end.tick)
    if (missing := next((tick for tick in due if tick not in recorded), None)) is not None:
        yield missing, [Difference(what="frames", words="the file has no frame of this moment")]
    if end.tick != about.last_tick:
        words = f"the replay ends at {moment(end.tick)}, and the file at {moment(about.last_tick)}"
        yield end.tick, [Difference(what="length", words=words)]
    if end.score != about.score:
        words = f"the final score is '{score_line(end.score)}', and was saved as '{score_line(about.score)}'"
        yield end.tick, [Difference(what="score", words=words)]


def _cause(engine_changed: bool, frames_match: bool, state_matches: bool) -> Cause | None:
    if frames_match and state_matches:
        return None
    if engine_changed:
        return "engine"
    return "state" if frames_match else "film" if state_matches else "recipe"


def _agreed(game: SavedGame, state_matches: bool) -> str:
    agreed = f"all {len(game.frame_table)} frames and every event of {moment(game.about.last_tick)} agree"
    if state_matches:
        return f"Match: {agreed}, and the final state is the same bit for bit."
    return f"No match: {agreed}, but the final state differs."


def _parted(divergence: Divergence) -> list[str]:
    shown, more = divergence.differences[:MOST_SHOWN], len(divergence.differences) - MOST_SHOWN
    return [
        f"No match: the replay parts from the file at {divergence.moment} (tick {divergence.tick}).",
        *(f"  {sentence(each.words)}" for each in shown),
        *([f"  And {more} more."] if more > 0 else []),
    ]
