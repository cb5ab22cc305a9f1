"""The tracking vendors whose files kloppy reads for us, and how each differs."""

from enum import StrEnum
from typing import NamedTuple


class ProviderName(StrEnum):
    METRICA = "metrica"
    SECOND_SPECTRUM = "secondspectrum"
    SKILLCORNER = "skillcorner"
    SPORTEC = "sportec"
    TRACAB = "tracab"


class Provider(NamedTuple):
    loader: str  # in the kloppy module of the provider's name
    files: str = "the metadata file, then the tracking file"
    usual_hz: int = 25
    y_sign: int = -1  # kloppy's y runs down the pitch, and ours up


PROVIDERS = {
    # kloppy turns these files' y over, but still declares that it runs down.
    ProviderName.METRICA: Provider("load_tracking_csv", "the home CSV, then the away CSV", y_sign=1),
    ProviderName.SECOND_SPECTRUM: Provider("load"),
    ProviderName.SKILLCORNER: Provider("load", usual_hz=10),
    ProviderName.SPORTEC: Provider("load_tracking"),
    ProviderName.TRACAB: Provider("load"),
}
