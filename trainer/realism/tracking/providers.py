"""The tracking vendors whose files kloppy reads for us, and the files that each gives."""

from enum import StrEnum
from typing import NamedTuple


class ProviderName(StrEnum):
    HAWKEYE = "hawkeye"
    METRICA = "metrica"
    PFF = "pff"
    SECOND_SPECTRUM = "secondspectrum"
    SIGNALITY = "signality"
    SKILLCORNER = "skillcorner"
    SPORTEC = "sportec"
    STATS_PERFORM = "statsperform"
    TRACAB = "tracab"


class Provider(NamedTuple):
    files: str
    signs: tuple[bytes, ...]  # a pattern that each of its files holds, in order. The last is the tracking
    usual_hz: int = 25
    many: bool = False  # the tracking may be several files


PROVIDERS = {
    ProviderName.HAWKEYE: Provider(
        "each minute's .ball and .centroids files, and the metadata file if there is one",
        (rb'"match-minute"|"heId"',) * 2,
        usual_hz=50,
        many=True,
    ),
    ProviderName.METRICA: Provider(
        "the home CSV, then the away CSV; or the EPTS metadata XML, then its tracking file",
        (rb"<DataFormatSpecification", rb"\A\s*\d+:[-\w.]*,[-\w.]*(,[-\w.]*){0,2};"),
    ),
    ProviderName.PFF: Provider(
        "the metadata file, the rosters file, then the tracking file",
        (rb'"homeTeam"', rb'"shirtNumber"', rb'"frameNum"'),
        usual_hz=30,
    ),
    ProviderName.SECOND_SPECTRUM: Provider(
        "the metadata file, then the tracking file", (rb'"pitchLength"|fPitchXSizeMeters', rb'"frameIdx"')
    ),
    ProviderName.SIGNALITY: Provider(
        "the metadata file, the venue file, then each half's tracking file",
        (rb'"team_home_name"', rb'"pitch_size"', rb'"match_time"'),
        many=True,
    ),
    ProviderName.SKILLCORNER: Provider(
        "the match file, then the tracking file",
        (rb'"home_team_score"|"pitch_length"', rb'"frame"'),
        usual_hz=10,
    ),
    ProviderName.SPORTEC: Provider(
        "the match information XML, then the positions XML", (rb"<MatchInformation", rb"<FrameSet")
    ),
    ProviderName.STATS_PERFORM: Provider(
        "the MA1 metadata file, then the MA25 tracking file",
        (rb"matchInfo", rb"\A\s*\d+;\d+,\d+,\d+:"),
        usual_hz=10,
    ),
    ProviderName.TRACAB: Provider(
        "the metadata file, then the tracking file",
        (rb"fPitchXSizeMeters|PitchLongSide", rb'"FrameData"|\A\s*\d+:(:|(-?[\d.]+,){5})'),
    ),
}
