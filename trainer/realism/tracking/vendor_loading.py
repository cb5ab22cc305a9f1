"""Each vendor's files through kloppy, mended first where kloppy would refuse or misread what vendors write.

kloppy is given bytes: it would fetch a name that looks like an address, and unpack a stream without limit.
"""

import importlib
import json
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

from trainer.errors import UserError
from trainer.realism.tracking.clip import FRAME_S, TEAMS
from trainer.realism.tracking.metrica_text import as_metrica_writes
from trainer.realism.tracking.providers import PROVIDERS, ProviderName
from trainer.realism.tracking.vendor_text import (
    VendorFile,
    check_signs,
    check_vendor,
    plain_refusals,
    read_vendor_file,
    unreadable,
)

USUAL_PITCH_M = (105.0, 68.0)
MOST_PERIODS = 5


class Loaded(NamedTuple):
    """A kloppy dataset in the vendor's own axes, and what kloppy drops from the files or gets wrong."""

    dataset: Any
    pitch_from: Path
    keepers: frozenset[tuple[str, int]] = frozenset()  # team and shirt
    period: int | None = None
    dead_s: frozenset[float] = frozenset()  # seconds into the minute, to the millisecond
    y_is_turned: bool = False


def load_match(name: ProviderName, paths: Sequence[Path]) -> Iterator[Loaded]:
    if name == ProviderName.HAWKEYE:
        yield from _hawkeye(paths)
        return
    files = [read_vendor_file(path) for path in paths]
    with plain_refusals(name, files):
        if name == ProviderName.METRICA and not any(file.holds(rb"\A\s*<") for file in files):
            check_vendor(name, files)
            yield _metrica_csv(files)
        else:
            check_signs(name, files)
            yield from _LOADERS[name](*files)


def _load(name: ProviderName, loader: str, *contents: Any, **options: Any) -> Any:
    load = getattr(importlib.import_module(f"kloppy.{name}"), loader)
    return load(*contents, **{"sample_rate": 1 / _every(name), "coordinates": name.value} | options)


def _every(name: ProviderName) -> int:
    return round(PROVIDERS[name].usual_hz * FRAME_S)


def _metrica_csv(files: Sequence[VendorFile]) -> Loaded:
    contents = as_metrica_writes([file.content for file in files], [file.path for file in files])
    # kloppy turns these files' y over, but still declares that it runs down.
    return Loaded(
        _load(ProviderName.METRICA, "load_tracking_csv", *contents), files[0].path, y_is_turned=True
    )


def _metrica_epts(meta: VendorFile, raw: VendorFile) -> Iterator[Loaded]:
    """Thinned here, since kloppy must meet the last frame of each line-up to go on to the next."""
    name, last_frames = ProviderName.METRICA, set(re.findall(rb'endFrame="(\d+)"', meta.content))
    lines = enumerate(raw.lines.split(b"\n"))
    kept = [line for k, line in lines if k % _every(name) == 0 or line.partition(b":")[0] in last_frames]
    dataset = _load(name, "load_tracking_epts", meta.content.lstrip(), b"\n".join(kept), sample_rate=1)
    yield Loaded(dataset, meta.path)


def _pff(meta: VendorFile, rosters: VendorFile, raw: VendorFile) -> Iterator[Loaded]:
    # kloppy needs a frame from the first half of normal time, and of extra time.
    empty = [{"period": period, "frameNum": 0, "periodElapsedTime": 0} for period in (1, 3)]
    padding = b"".join((_json(frame) + b"\n") * _every(ProviderName.PFF) for frame in empty)
    match = json.loads(meta.content)
    listed = _json(match if isinstance(match, list) else [match])
    yield Loaded(
        _load(ProviderName.PFF, "load_tracking", listed, rosters.content, padding + raw.lines), meta.path
    )


def _second_spectrum(meta: VendorFile, raw: VendorFile) -> Iterator[Loaded]:
    """Frames carry their own period and clock, so only the pitch and the team sheets are taken."""
    given: dict[str, Any]
    if meta.holds(rb"\A\s*<"):
        match = next(ElementTree.fromstring(meta.content.lstrip()).iter("match")).attrib
        given = {"pitchLength": match["fPitchXSizeMeters"], "pitchWidth": match["fPitchYSizeMeters"]}
    else:
        given = json.loads(meta.content)
    plain: dict[str, Any] = {side: given[side] for side in ("pitchLength", "pitchWidth")}
    plain |= dict.fromkeys(("fps", "year", "month", "day", "homeScore", "awayScore", "ssiId"), 1)
    plain["periods"] = [{"number": n + 1, "startFrameIdx": 0, "endFrameIdx": 1} for n in range(MOST_PERIODS)]
    for team in TEAMS:
        plain[f"{team}OptaId"] = team
        plain[f"{team}Players"] = [
            {"optaId": f"{team}{k}", "name": "", "number": man["number"], "position": man.get("position")}
            for k, man in enumerate(given.get(f"{team}Players") or [])
        ]
    yield Loaded(_load(ProviderName.SECOND_SPECTRUM, "load", _json(plain), raw.lines), meta.path)


def _signality(meta: VendorFile, venue: VendorFile, *halves: VendorFile) -> Iterator[Loaded]:
    """One at a time: kloppy numbers the halves by their order, and wants each to run to its end."""
    for half in halves:
        frames, keepers = json.loads(half.content), set()
        for frame in frames:
            for team in TEAMS:
                men = frame[f"{team}_team"] = [man for man in frame[f"{team}_team"] if man.get("position")]
                keepers |= {(team, man["jersey_number"]) for man in men if man.get("role") == 1}
        end = frames[-1] | {"state": "end", "match_time": frames[-1]["match_time"] + 1}
        dataset = _load(ProviderName.SIGNALITY, "load", meta.content, [_json([*frames, end])], venue.content)
        yield Loaded(dataset, venue.path, frozenset(keepers), period=int(frames[0]["phase"]))


def _skillcorner(meta: VendorFile, raw: VendorFile) -> Iterator[Loaded]:
    # kloppy needs a frame from the first half, and passes over an empty one.
    empty = _json({"frame": 0, "period": 1, "time": "0:00", "data": [], "player_data": []})
    if raw.holds(rb"\A\s*\["):
        frames = raw.content.strip().removesuffix(b"]") + b"," + empty + b"]"
    else:
        frames = raw.lines + b"\n" + empty
    version = "V3" if raw.holds(rb'"player_data"') else "V2"
    yield Loaded(
        _load(ProviderName.SKILLCORNER, "load", meta.content, frames, data_version=version), meta.path
    )


def _sportec(meta: VendorFile, raw: VendorFile) -> Iterator[Loaded]:
    contents = meta.content.lstrip(), raw.content.lstrip()
    yield Loaded(_load(ProviderName.SPORTEC, "load_tracking", *contents), meta.path)


def _stats_perform(meta: VendorFile, raw: VendorFile) -> Iterator[Loaded]:
    """Sides 0 and 1 are the outfield players, and 3 and 4 their keepers. The files give no pitch size."""
    frames = re.sub(rb"(?<=[:;])(?![0134],)-?\d+,[^,;:]*,-?\d+,[^,;:]*,[^,;:]*;", b"", raw.lines)
    frames = re.sub(rb"(?m)(?<=;):;?$", b"", frames)  # no ball
    in_goal = set(re.findall(rb"[:;]([34]),[^,;:]*,(\d+),[^,;:]*,", frames))
    length_m, width_m = USUAL_PITCH_M
    options = {"pitch_length": length_m, "pitch_width": width_m, "coordinates": "sportvu"}
    dataset = _load(ProviderName.STATS_PERFORM, "load_tracking", meta.content.lstrip(), frames, **options)
    yield Loaded(dataset, meta.path, frozenset((TEAMS[int(side) - 3], int(shirt)) for side, shirt in in_goal))


def _tracab(meta: VendorFile, raw: VendorFile) -> Iterator[Loaded]:
    """Only teams 0 and 1 play, and a target with no shirt is nobody yet."""
    frames = _tracab_json_as_dat(raw.content) if raw.holds(rb"\A\s*\{") else raw.lines
    frames = re.sub(rb"(?<=[:;])(?![01],[^,]*,0*[1-9])(?:-?[\d.]+,){5}-?[\d.]+;", b"", frames)
    yield Loaded(_load(ProviderName.TRACAB, "load", meta.content.lstrip(), frames), meta.path)


def _tracab_json_as_dat(content: bytes) -> bytes:
    def line(frame: Any) -> str:
        men = "".join(
            "{Team},0,{JerseyNumber},{X},{Y},0;".format_map(man) for man in frame["PlayerPositions"]
        )
        ball = "{X},{Y},0,0,H,{BallStatus};".format_map(frame["BallPosition"][0])
        return f"{frame['FrameCount']}:{men}:{ball}:"

    return "\n".join(map(line, json.loads(content)["FrameData"])).encode()


def _hawkeye(paths: Sequence[Path]) -> Iterator[Loaded]:
    """A minute at a time: a match is gigabytes, and kloppy mixes added time up with the next half's start."""
    name = ProviderName.HAWKEYE
    minutes: dict[tuple[int, int], dict[str, Path]] = {}
    pitch_m, pitch_from = USUAL_PITCH_M, paths[0]
    for file in map(read_vendor_file, paths):
        with plain_refusals(name, [file]):
            if sequence := re.search(rb'"sequences"\s*:\s*(\{[^{}]*\})', file.content):
                when, kind = json.loads(sequence[1]), "centroids" if b'"centroid"' in file.content else "ball"
                minutes.setdefault((int(when["segment"]), int(when["match-minute"])), {})[kind] = file.path
            elif file.holds(rb'"Stadium"|<stadium'):
                pitch_m, pitch_from = _hawkeye_pitch_m(file), file.path
            else:
                check_vendor(name, map(read_vendor_file, paths))
                raise unreadable(name, file.path, "it names no minute of a match, and no stadium")
    for (period, minute), pair in sorted(minutes.items()):
        for kind in {"ball", "centroids"} - pair.keys():
            raise UserError(
                f"Minute {minute} has {next(iter(pair.values()))} but no .{kind} file. Give both."
            )
        if not period:  # the warm-up
            continue
        ball, people = read_vendor_file(pair["ball"]), read_vendor_file(pair["centroids"])
        with plain_refusals(name, [ball, people]):
            samples = json.loads(ball.content)["samples"]["ball"]
            if len(samples) < 2:  # kloppy tells the frame rate from them, and there is no play without
                continue
            dead_s = frozenset(round(each["time"], 3) for each in samples if each.get("play") == "Out")
            size = {"pitch_length": pitch_m[0], "pitch_width": pitch_m[1]}
            yield Loaded(
                _load(name, "load", [ball.content], [people.content], **size), pitch_from, dead_s=dead_s
            )


def _hawkeye_pitch_m(meta: VendorFile) -> tuple[float, float]:
    """kloppy takes this file only by its name."""
    if meta.holds(rb"\A\s*<"):
        root = ElementTree.fromstring(meta.content.lstrip())
        length, width = (root.findtext(f"stadium/pitch/{side}") for side in ("length", "width"))
    else:
        stadium = json.loads(meta.content)["Stadium"] or {}
        length, width = stadium.get("PitchLength"), stadium.get("PitchWidth")
    return float(length or USUAL_PITCH_M[0]), float(width or USUAL_PITCH_M[1])


def _json(value: Any) -> bytes:
    return json.dumps(value).encode()


_LOADERS: dict[ProviderName, Callable[..., Iterator[Loaded]]] = {
    ProviderName.METRICA: _metrica_epts,
    ProviderName.PFF: _pff,
    ProviderName.SECOND_SPECTRUM: _second_spectrum,
    ProviderName.SIGNALITY: _signality,
    ProviderName.SKILLCORNER: _skillcorner,
    ProviderName.SPORTEC: _sportec,
    ProviderName.STATS_PERFORM: _stats_perform,
    ProviderName.TRACAB: _tracab,
}
