"""What a station can be told, and what it assumes otherwise. A description says what a value may be."""

import re
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, Self
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PrivateAttr,
    SecretStr,
    StringConstraints,
    field_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from profiles.formations import formation_in
from profiles.formats import FORMATS
from profiles.match import MAX_MINUTES, MAX_SEED
from profiles.names import (
    CueName,
    FootName,
    FormatName,
    IntensityName,
    LegsName,
    LevelName,
    PositionName,
    StyleName,
    TeamName,
)
from profiles.scenario import Scenario

APP_NAME = "football-trainer"
ENV_PREFIX = "TRAINER_"
MAX_DURATION_S = MAX_MINUTES * 60
GUEST = "guest"
REPLAY_PREFIX = "replay:"
NO_WORKOUT = "none"
NO_PROGRAMME = "none"
MAX_SENSORS = 6
MAX_REPS = 100
LONGEST_NAME = 60
LONGEST_FORMATION = 40
FTP_W = (30, 700)
USUAL_FTP_W = 200
GENTLE_CAP_W = 150  # for anyone whose FTP has not been given
LOAD_CAP_W = (30, 2000)
FORMATION_SETTINGS = ("formation", "opponent_formation")


class DeviceChoice(StrEnum):
    AUTO = "auto"
    SIM = "sim"
    NONE = "none"


def as_choice(value: object) -> object:
    """`Semi Pro` and `LEFT_BACK` mean what they look like."""
    return "-".join(value.lower().replace("_", " ").split()) if isinstance(value, str) else value


AnyCase = BeforeValidator(as_choice)


def as_formation(name: str) -> str:
    """`442` and `4 4 2` mean 4-4-2, as do the dashes that a word processor puts in."""
    digits = re.sub(r"[\s_\u2010-\u2015-]", "", name)
    return "-".join(digits) if re.fullmatch(r"[0-9]{2,6}", digits) else name


FormationName = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_FORMATION),
    AfterValidator(as_formation),
]


def _as_list(value: object) -> object:
    return [part for part in value.split(",") if part.strip()] if isinstance(value, str) else value


Several = Annotated[tuple[Annotated[str, Field(max_length=248)], ...], NoDecode, BeforeValidator(_as_list)]


def is_loopback(url: str) -> bool:
    return urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")


def _encrypted(url: str) -> str:
    """Keys are sent there."""
    parts = urlsplit(url)
    if not (parts.hostname and (parts.scheme == "https" or (parts.scheme == "http" and is_loopback(url)))):
        raise ValueError("it is not an https:// address")
    return url


ServiceUrl = Annotated[str, AfterValidator(_encrypted)]


def one_of(default: StrEnum) -> Any:
    return Field(default, description=f"one of {', '.join(type(default))}")


def within(ends: tuple[float, float], default: float | None, what: str, or_else: str = "") -> Any:
    low, high = ends
    return Field(default, ge=low, le=high, description=f"{what} from {low} to {high}{or_else}")


def riders_name(default: Any = ...) -> Any:
    description = f"a name of 1 to {LONGEST_NAME} characters"
    return Field(default, min_length=1, max_length=LONGEST_NAME, description=description)


def _port() -> Any:
    return Field(None, ge=0, le=65535, description="a port from 1 to 65535, or 0 for any free one")


class SessionSettings(BaseModel):
    """Everything that a `start` command may also choose."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, str_strip_whitespace=True)

    mode: Annotated[str, AnyCase] = Field("match", max_length=40, description="a mode such as match")
    format: Annotated[FormatName, AnyCase] = one_of(FormatName.EIGHT)
    formation: FormationName | None = Field(None, description="one of the format's, such as 4-4-2 in 11v11")
    opponent_formation: FormationName | None = Field(None, description="one of the format's formations")
    offside: bool | None = Field(None, description="true or false")
    level: Annotated[LevelName, AnyCase] = one_of(LevelName.AMATEUR)
    opponent: Annotated[StyleName, AnyCase] = one_of(StyleName.BALANCED)
    position: Annotated[PositionName, AnyCase] = one_of(PositionName.CENTRE_MID)
    foot: Annotated[FootName, AnyCase] = one_of(FootName.RIGHT)
    team: Annotated[TeamName, AnyCase] = one_of(TeamName.HOME)
    seed: int | None = within((0, MAX_SEED), None, "a whole number")
    minutes: float = Field(10, gt=0, le=MAX_MINUTES, description=f"minutes above 0 and up to {MAX_MINUTES}")
    rider: str = riders_name(GUEST)
    ftp: float = within(FTP_W, USUAL_FTP_W, "a number of watts")
    load_cap: float | None = within(LOAD_CAP_W, None, "a number of watts")
    workout: str = Field(
        NO_WORKOUT, min_length=1, max_length=4096, description="a workout's name, a workout file, or none"
    )
    cues: Annotated[CueName, AnyCase] = one_of(CueName.FADING)
    questions: bool = Field(True, description="true or false")
    intensity: Annotated[IntensityName, AnyCase] = one_of(IntensityName.TEMPO)
    speed: int = within((1, 5), 2, "a whole number")
    legs: Annotated[LegsName, AnyCase] = one_of(LegsName.STICK)
    reps: int = within((1, MAX_REPS), 10, "a whole number")
    adapt: bool = Field(False, description="true or false")
    programme: Annotated[str, AnyCase] = Field(
        NO_PROGRAMME, min_length=1, max_length=40, description="a programme's name, or none"
    )
    scenario: Annotated[Scenario | None, NoDecode] = Field(
        None, description="a scenario file, a game file or a clip"
    )

    def settled(self) -> Self:
        """With the formations and the offside law that its format will be played with."""
        formations = {key: formation_in(self.format, getattr(self, key)) for key in FORMATION_SETTINGS}
        offside = FORMATS[self.format].laws.offside if self.offside is None else self.offside
        return self.model_copy(update=formations | {"offside": offside})


class Settings(BaseSettings, SessionSettings):
    model_config = SettingsConfigDict(env_prefix=ENV_PREFIX, env_ignore_empty=True)

    simulate: bool = Field(False, description="true or false")
    open: bool = Field(False, description="true or false")
    at: str | None = Field(None, max_length=40, description="a time such as 72.5 or 1:12")
    player: str | None = Field(None, max_length=80, description="a team and a shirt, such as home:8")
    bike: str = Field(
        DeviceChoice.AUTO,
        min_length=1,
        max_length=4096,
        description="auto, sim, none, a name, a Bluetooth address, tcp://HOST:PORT or replay:FILE",
    )
    sensor: Several = Field((), max_length=MAX_SENSORS, description=f"up to {MAX_SENSORS} names or addresses")
    control: Annotated[str, AnyCase] = Field("auto", description="auto, slope, erg, resistance or off")
    power_scale: Several = Field((), description="a factor such as 1.03 for the bike, or DEVICE=1.03")
    wheel_mm: float | None = Field(None, description="a circumference in millimetres, such as 2105")
    power_curve: str | None = Field(None, max_length=200, description="a curve's name or its coefficients")
    headset: Annotated[DeviceChoice, AnyCase] = one_of(DeviceChoice.AUTO)
    bot_skill: float = Field(0.7, ge=0, le=1, description="a number from 0 (novice) to 1")
    duration: float | None = Field(
        None, gt=0, le=MAX_DURATION_S, description=f"seconds above 0 and up to {MAX_DURATION_S}"
    )
    station: str = Field("home", description="a name such as bike-1")
    broker: str | None = Field(None, repr=False, description="an address such as mqtt://host:1883")
    broker_password_file: Path | None = Field(None, description="a file that holds only the password")
    broker_ca_file: Path | None = Field(None, description="a PEM file of the authority's certificate")
    mqtt_port: int | None = _port()
    http_port: int | None = _port()
    data_dir: Path = Field(default_factory=lambda: user_data_path(APP_NAME), description="a folder")
    lan: bool = Field(False, description="true or false")
    webxr: bool = Field(False, description="true or false")
    tls_cert: Path | None = Field(None, description="a PEM file of the page's certificate")
    tls_key: Path | None = Field(None, description="a PEM file of the certificate's key")
    monitor_token: SecretStr | None = Field(None, min_length=16, description="16 or more random characters")
    intervals_url: ServiceUrl = Field("https://intervals.icu/api/v1", description="an https:// address")
    strava_url: ServiceUrl | None = Field(None, description="the https:// address of Strava's API")
    _ftp_is_standing: bool = PrivateAttr(False)

    @property
    def ftp_is_standing(self) -> bool:
        """It is from the file or the environment, where it may have been for years."""
        return self._ftp_is_standing

    def mark_ftp_as_standing(self) -> None:
        self._ftp_is_standing = True

    @property
    def has_a_simulated_bike(self) -> bool:
        return self.bike == DeviceChoice.SIM or self.bike.lower().startswith(REPLAY_PREFIX)

    @property
    def starts_at_once(self) -> bool:
        return self.simulate or self.duration is not None

    @field_validator("bike")
    @classmethod
    def _keep_the_case_of_a_name(cls, bike: str) -> str:
        return bike.lower() if bike.lower() in set(DeviceChoice) else bike
