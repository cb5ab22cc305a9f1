"""Finds the FTP that an .erg was written for, when its header gives it under some other name.

Passed over, it would have a small rider ride a big one's watts. So a setting that could be it is refused.
"""

import re
from collections.abc import Iterable

from profiles.riders import MAX_FTP_W
from profiles.workouts.builder import WorkoutError, read_ftp

LEAST_LIKELY_FTP_W = 100  # below it, an unknown number is more likely kilograms or minutes

_FIGURE = r"(?P<figure>\d{2,3}(?:[.,]\d+)?)(?![\d.,:/-]*\d) ?(?P<unit>[^\W\d]+|%)?"
_SETTING = re.compile(rf"(?P<key>[^=:]{{1,60}})[=:][\s\"'~]*{_FIGURE}.*")
_PHRASE = re.compile(rf"(?P<key>[^\W\d][^\d%]{{1,60}}){_FIGURE}\W*(?:\(.*)?")  # `FTP250`, `Threshold 300 W`
_WATTS = ("w", "watt", "watts")
_NAME = re.compile(
    r"(?:(?:rider|athlete|user|author|coach|my|your|current|base|reference)s?)?"
    r"(?:[em]?ftp|(?:functional|lactate|anaerobic|power)?threshold|cp|criticalpower|mlss)"
    r"(?:60(?:min)?)?(?:power)?(?:in)?(?:w|watts?)?"
)
_HINT = re.compile(r"ftp|threshold|critical|power|watt|\bcp")
_SOMETHING_ELSE = re.compile(
    r"(?:hr|id)\b|heart|pulse|bpm|cadence|rpm|weight|height|mass|stress|score|work|energy|calor|joule|time|"
    r"duration|length|distance|elevation|climb|name|title|version|number|date|average|normali[sz]ed|"
    r"\b(?:tss|if|np|xpower|kj|kcal|avg|mean|max|maximum|peak|min|minimum|minutes|seconds|day|week|steps?)\b"
)
_OTHER_UNITS = ("%", "bpm", "rpm", "kg", "lb", "lbs", "cm", "m", "km", "kj", "kcal", "s", "min", "minutes")


def ftp_under_another_name(lines: Iterable[tuple[int, str]]) -> float | None:
    """`lines` are numbered, in lower case and without comments. The highest wins, being the gentlest."""
    named_w, doubtful = [], []
    for number, text in lines:
        found = _SETTING.fullmatch(text) or _PHRASE.fullmatch(text)
        if not found or found["unit"] in _OTHER_UNITS:
            continue
        if _NAME.fullmatch("".join(filter(str.isalnum, found["key"]))):
            named_w.append(read_ftp(found["figure"], "the FTP", number))
        elif _may_be_the_ftp(found):
            doubtful.append(
                WorkoutError(
                    f"{text[:40]!r} may be the FTP that the watts were written for. Write FTP = "
                    f"{found['figure']} to scale them to yours, or start the line with # if it is not.",
                    number,
                )
            )
    ftp_w = max(filter(None, named_w), default=None)
    if ftp_w is None and doubtful:
        raise doubtful[0]
    return ftp_w


def _may_be_the_ftp(found: re.Match[str]) -> bool:
    key = found["key"].replace("_", " ")
    if "ftp" in key:
        return True
    if _SOMETHING_ELSE.search(key):
        return False
    if found.re is _PHRASE:  # prose, unless it speaks of power
        return bool(_HINT.search(key))
    is_likely = LEAST_LIKELY_FTP_W <= float(found["figure"].replace(",", ".")) <= MAX_FTP_W
    return is_likely or found["unit"] in _WATTS or bool(_HINT.search(key))
