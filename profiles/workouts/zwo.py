"""Reads Zwift's .zwo: blocks of seconds at shares of FTP."""

from collections.abc import Iterator
from difflib import get_close_matches

from profiles.workouts import limits
from profiles.workouts.builder import WorkoutBuilder, WorkoutError, read_ftp, read_number
from profiles.workouts.markup import Element, parse_markup
from profiles.workouts.model import ZONE_SHARES, Step, StepKind, Target, Workout

_BLOCKS = {
    "Warmup": StepKind.WARM_UP,
    "SteadyState": StepKind.STEADY,
    "SolidState": StepKind.STEADY,
    "IntervalsT": StepKind.EFFORT,
    "Ramp": StepKind.RAMP,
    "FreeRide": StepKind.FREE_RIDE,
    "MaxEffort": StepKind.ALL_OUT,
    "Cooldown": StepKind.COOL_DOWN,
}
_KINDS = {tag.lower(): kind for tag, kind in _BLOCKS.items()}
_NEVER_A_SLOPE = (StepKind.EFFORT, StepKind.FREE_RIDE, StepKind.ALL_OUT)
_CUES = ("textevent", "textnotification")
_CAMERA_MOVE = "gameplayevent"
_MAX_FIXED_SHARE = 100  # over the limit on watts, whatever the override
_BY_TIME_ON_A_BIKE = "Choose a bike workout whose steps are in seconds."


def read_zwo(text: str, name: str) -> Workout:
    """`name` serves if the file has none."""
    root = parse_markup(text)
    if root.tag != "workout_file":
        raise WorkoutError(
            f"it starts with <{root.tag[:40]}>, not <workout_file>. Export it again as a Zwift workout.",
            root.line,
        )
    _refuse_other_sports(root)
    if (blocks := _only(root, "workout")) is None:
        raise WorkoutError("there is no <workout>. Put the steps inside one.", root.line)
    override = _only(root, "ftpoverride")
    fixed_ftp_w = read_ftp(override.text, "ftpOverride", override.line) if override else None
    draft, block_start_s = WorkoutBuilder(), 0.0
    for block in blocks.children:
        if block.tag in _CUES:  # beside its block instead of inside it
            _add_cue(draft, block, block_start_s)
        elif block.tag != _CAMERA_MOVE:
            block_start_s = draft.seconds
            for step in _steps(block, fixed_ftp_w):
                draft.add_step(step, block.line)
            if _is_only_a_slope(block):
                draft.add_note(
                    f"The step of line {block.line} has a Slope but no power, so it is a free ride."
                )
            for cue in _cues_inside(block):
                _add_cue(draft, cue, block_start_s)
    return draft.finish(_text(root, "name") or name, _text(root, "description"))


def _only(root: Element, tag: str) -> Element | None:
    found = [child for child in root.children if child.tag == tag]
    if len(found) > 1:
        raise WorkoutError(f"there is a second <{tag}>. Keep one to a file.", found[1].line)
    return found[0] if found else None


def _text(root: Element, tag: str) -> str:
    return next((child.text for child in root.children if child.tag == tag), "")


def _refuse_other_sports(root: Element) -> None:
    for child in root.children:
        said = child.text.lower()
        if child.tag == "sporttype" and said not in ("", "bike", "ride", "cycling"):
            raise WorkoutError(f"the sport is {said[:40]!r}. {_BY_TIME_ON_A_BIKE}", child.line)
        if child.tag == "durationtype" and said not in ("", "time"):
            raise WorkoutError(f"the steps go by {said[:40]!r}. {_BY_TIME_ON_A_BIKE}", child.line)
        if child.tag in _KINDS:
            raise WorkoutError("this step is outside <workout>. Move it inside.", child.line)


def _steps(block: Element, fixed_ftp_w: float | None) -> Iterator[Step]:
    kind = _kind(block)
    if _is_only_a_slope(block):
        kind = StepKind.FREE_RIDE
    if kind is StepKind.EFFORT:
        yield from _intervals(block, fixed_ftp_w)
        return
    seconds, cadence = _seconds(block, "Duration"), _cadence(block)
    if kind in (StepKind.FREE_RIDE, StepKind.ALL_OUT):
        yield Step(kind, seconds, None, cadence)
        return
    target = _target(block, kind, fixed_ftp_w, "Power", "Power", "Zone")
    if kind is StepKind.STEADY and block.attributes.get("ramptest", "").strip().lower() in ("1", "true"):
        kind = StepKind.TEST
    yield Step(kind, seconds, target, cadence)


def _kind(block: Element) -> StepKind:
    if block.tag in _KINDS:
        return _KINDS[block.tag]
    close = get_close_matches(block.tag[:40].title(), _BLOCKS, n=1)
    fix = f"Did you mean <{close[0]}>?" if close else f"Use one of {', '.join(_BLOCKS)}."
    raise WorkoutError(f"<{block.tag[:40]}> is not a step that can be ridden. {fix}", block.line)


def _is_only_a_slope(block: Element) -> bool:
    given = [name for name, value in block.attributes.items() if value.strip()]
    has_power = any("power" in name or "zone" in name for name in given)
    return "slope" in given and not has_power and _KINDS[block.tag] not in _NEVER_A_SLOPE


def _intervals(block: Element, fixed_ftp_w: float | None) -> Iterator[Step]:
    repeats = _number(block, "Repeat", 1, limits.MAX_REPEATS, "a count") or 1.0
    if not repeats.is_integer():
        raise WorkoutError('the intervals need a whole number of repeats, like Repeat="4".', block.line)
    effort = _target(block, StepKind.EFFORT, fixed_ftp_w, "OnPower", "PowerOn", "PowerOnZone")
    pair = [Step(StepKind.EFFORT, _seconds(block, "OnDuration"), effort, _cadence(block))]
    if off_s := _seconds(block, "OffDuration"):
        recovery = _target(block, StepKind.RECOVERY, fixed_ftp_w, "OffPower", "PowerOff", "PowerOffZone")
        rpm = _rpm(block, "CadenceResting")
        pair.append(Step(StepKind.RECOVERY, off_s, recovery, (rpm, rpm) if rpm else None))
    yield from pair * int(repeats)


def _target(block: Element, kind: StepKind, fixed_ftp_w: float | None, *names: str) -> Target:
    """With `ftpOverride` the shares only spell out watts, so it is the watts that are limited."""
    if fixed_ftp_w is None:
        return _shares(block, kind, limits.MAX_FTP_SHARE, *names)
    shares = _shares(block, kind, _MAX_FIXED_SHARE, *names)
    start_w, end_w = shares.start * fixed_ftp_w, shares.end * fixed_ftp_w
    if max(start_w, end_w) > limits.MAX_WATTS:
        raise WorkoutError(f"with ftpOverride this step is over {limits.MAX_WATTS} W. Lower it.", block.line)
    return Target(start_w, end_w, in_watts=True)


def _shares(block: Element, kind: StepKind, most: float, single: str, pair: str, zone: str) -> Target:
    """A block gives one power, a Low and a High, or a zone."""
    power, low, high = (_share(block, name, most) for name in (single, f"{pair}Low", f"{pair}High"))
    slopes = kind in (StepKind.WARM_UP, StepKind.RAMP, StepKind.COOL_DOWN)
    if slopes and low is not None and high is not None and (low or high):
        # Low is where a ramp starts, even downhill; but cool-downs are written both ways round.
        return Target(max(low, high), min(low, high)) if kind is StepKind.COOL_DOWN else Target(low, high)
    if power:
        return Target(power, power)
    if slopes and (low or high):
        raise WorkoutError("the ramp has only one end. Give both PowerLow and PowerHigh.", block.line)
    if ends := [end for end in (low, high) if end]:  # on a level block they are a range to stay in
        return Target(sum(ends) / len(ends), sum(ends) / len(ends))
    if number := int(_number(block, zone, 0, len(ZONE_SHARES), "a zone") or 0):
        return Target(ZONE_SHARES[number - 1], ZONE_SHARES[number - 1])
    if (power, low, high) == (None, None, None):
        like = 'PowerLow="0.5" PowerHigh="0.75"' if slopes else f'{single}="0.75"'
        only = ", only a Slope" if any("slope" in name for name in block.attributes) else ""
        raise WorkoutError(f"the step has no power{only}. Add a share of FTP, like {like}.", block.line)
    return Target(0, 0)


def _cadence(block: Element) -> tuple[int, int] | None:
    given = [rpm for name in ("CadenceLow", "CadenceHigh") if (rpm := _rpm(block, name))]
    if not given and (rpm := _rpm(block, "Cadence")):
        given = [rpm]
    return (min(given), max(given)) if given else None


def _cues_inside(block: Element) -> Iterator[Element]:
    for child in block.children:
        if child.tag in _CUES:
            yield child
        elif child.tag in _KINDS:
            raise WorkoutError(
                f"this step is inside the step of line {block.line}. End that one first.", child.line
            )


def _add_cue(draft: WorkoutBuilder, cue: Element, block_start_s: float) -> None:
    said = cue.attributes
    # Some timed workouts have `distoffset`, with seconds in it.
    offset = "timeoffset" if said.get("timeoffset", "").strip() else "distoffset"
    offset_s = _number(cue, offset, 0, limits.MAX_SECONDS, "seconds") or 0
    shown_s = _number(cue, "duration", 0, limits.MAX_SECONDS, "seconds")
    text = said.get("message") or said.get("mssage") or said.get("text", "")  # the typo is in real files
    draft.add_cue(block_start_s + offset_s, shown_s, text, cue.line)


def _seconds(block: Element, name: str) -> float:
    seconds = _number(block, name, 0, limits.MAX_SECONDS, "seconds")
    if seconds is None:
        raise WorkoutError(f'the step has no {name}. Add its seconds, like {name}="60".', block.line)
    return round(seconds, 2)  # Zwift's editor writes 180.00002


def _share(block: Element, name: str, most: float) -> float | None:
    written = block.attributes.get(name.lower(), "").strip()
    if written.endswith("%"):
        return read_number(written[:-1], name, block.line, 0, 100 * most, "a percentage") / 100
    return _number(block, name, 0, most, "a share of FTP (0.75 is 75%)")


def _rpm(block: Element, name: str) -> int:
    return round(_number(block, name, 0, limits.MAX_CADENCE_RPM, "rpm") or 0)


def _number(element: Element, name: str, lowest: float, highest: float, unit: str) -> float | None:
    written = element.attributes.get(name.lower(), "").strip()
    return read_number(written, name, element.line, lowest, highest, unit) if written else None
