"""Tracked play as a saved game."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from profiles.formats import FORMATS
from profiles.names import TeamName
from trainer.body.frames import event
from trainer.bus.messages import Pitch, Score
from trainer.realism.tracking.clip import KEEPER, TEAMS
from trainer.realism.tracking.providers import ProviderName
from trainer.realism.tracking.raw_tracks import RawTracks
from trainer.review.frames import FRAME_TICKS, LineupPlayer
from trainer.review.recording.generate import NO_SESSION
from trainer.review.saved_game import MAX_NAME, GameEvents, GameHeader, SavedGame
from trainer.review.tours import on_the_ball
from trainer.review.tours.tracked_frames import tracked_frames
from trainer.text import one_line

SHIRT = re.compile(r"\D*0*([1-9][0-9]?)")  # 9, 09, Player9, home_9
CLIP_SUFFIX = re.compile(r"(\.(csv|tsv|txt))?(\.gz|\.bz2)?$", re.IGNORECASE)

# The readers check a clip against the engine, and so load numba. A tour needs neither, and imports this too.


def import_clip(name: str, data: bytes) -> SavedGame:
    return _of_clip(Path(one_line(name) or "the clip"), data)


def import_play(paths: Sequence[Path], provider: ProviderName | None = None) -> list[SavedGame]:
    """A game for each clip, or for each stretch of unbroken play in a vendor's files."""
    if provider is None:
        return [_of_clip(path, None) for path in paths]

    from trainer.realism.tracking.cutting import WORTH_WATCHING_S
    from trainer.realism.tracking.vendor_files import clip_names, convert_some

    clips, _, (length_m, width_m) = convert_some(provider, paths)
    # A match has many scraps, which would only fill the library.
    worth_watching = [clip for clip in clips if clip.recording.seconds >= WORTH_WATCHING_S]
    chosen = worth_watching or [max(clips, key=lambda clip: clip.recording.seconds)]
    pitch = Pitch(length_m=length_m, width_m=width_m)
    return [
        tracked_game(name, clip.recording, pitch, clip.keeper_shirts)
        for name, clip in zip(clip_names(provider, paths, chosen), chosen, strict=True)
    ]


def tracked_game(
    name: str,
    recording: RawTracks,
    pitch: Pitch | None = None,
    keeper_shirts: Sequence[str] = (KEEPER, KEEPER),
) -> SavedGame:
    from trainer.realism.tracking.play_on import format_of

    clip = recording.clip()
    if pitch is None:
        usual = FORMATS[format_of(clip)].pitch
        pitch = Pitch(length_m=usual.length_m, width_m=usual.width_m)
    members = [m for side in zip(TEAMS, keeper_shirts, strict=True) for m in _team_sheet(recording, *side)]
    held = on_the_ball.spells(clip)
    events = on_the_ball.events(clip, held)
    frame_table = tracked_frames(clip, pitch, members, on_the_ball.owners(clip, held), events)
    about = GameHeader(
        name=one_line(name)[:MAX_NAME].strip() or "Tracked play",
        made_at=datetime.now(UTC).replace(microsecond=0),
        origin="tracked",
        last_tick=(len(frame_table) - 1) * FRAME_TICKS,
        score=Score(),
        cast=frame_table.cast,
        recipe=None,
    )
    return SavedGame(about, frame_table, GameEvents(events=tuple(event(each, NO_SESSION) for each in events)))


def _of_clip(path: Path, sent: bytes | None) -> SavedGame:
    from trainer.realism.tracking.clip_file import read_recording

    return tracked_game(CLIP_SUFFIX.sub("", path.name), read_recording(path, sent))


def _team_sheet(recording: RawTracks, team: str, keeper_shirt: str) -> list[LineupPlayer]:
    """An id that reads as a shirt is one. The rest take the lowest free numbers, the keeper first."""
    keeper = recording.keeper(team)
    ids = {track: recording.labels[track].player for track in recording.tracks(team)}
    ids = {track: keeper_shirt if name == KEEPER else name for track, name in ids.items()}
    shirts: dict[int, int] = {}
    for track, name in ids.items():
        if (read := SHIRT.fullmatch(name)) and int(read[1]) not in shirts.values():
            shirts[track] = int(read[1])
    for track in sorted(ids, key=lambda track: track != keeper):
        shirts.setdefault(
            track, next(n for n in count(1 if track == keeper else 2) if n not in shirts.values())
        )
    return [
        LineupPlayer(team=TeamName(team), number=shirts[track], keeper=track == keeper, label=name)
        for track, name in ids.items()
    ]
