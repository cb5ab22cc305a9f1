"""The kiosk's tokens and where they lead, in a file that only its owner can read."""

from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from trainer.atomic_write import make_folder, write_atomically
from trainer.errors import UserError
from trainer.web.auth.join_links import JoinLink, join_links
from trainer.web.auth.tokens import STAFF_LIFE, new_token

FILE_NAME = "kiosk-tokens.json"
MAX_FILE_BYTES = 65536
FRESH_FOR = timedelta(days=1)  # after which `trainer kiosk links` gives the staff a new token

Token = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{22,128}$")]


class KioskAddress(BaseModel):
    """How the kiosk last served, so that its links can be shown without being told again."""

    port: int = Field(ge=0, le=65535)
    lan: bool
    certified: tuple[str, ...] = Field(description="A given certificate's names.")
    own_address: str

    def join_links(self, token: str) -> list[JoinLink]:
        return join_links(token, self.port, self.certified) if self.lan else []

    def own_link(self, token: str) -> str:
        return f"{self.own_address}#join={token}"

    def links(self, token: str) -> list[str]:
        return [*(each.link for each in self.join_links(token)), self.own_link(token)]


class Tokens(BaseModel):
    """A new token for the staff leaves the earlier ones their time, since each tablet may have another."""

    model_config = ConfigDict(frozen=True)

    version: Literal[2] = 2
    wall: Token = Field(repr=False)
    staff: Token = Field(repr=False)
    staff_expires_at: AwareDatetime
    earlier_staff: dict[Token, AwareDatetime] = Field(default={}, repr=False)
    door: KioskAddress | None = None

    def good_for_staff(self, now: datetime) -> dict[str, datetime]:
        every = {self.staff: self.staff_expires_at} | self.earlier_staff
        return {token: expires_at for token, expires_at in every.items() if now < expires_at}

    def with_fresh_staff(self, now: datetime) -> Self:
        if self.staff_expires_at - now > STAFF_LIFE - FRESH_FOR:
            return self
        fresh = {"staff": new_token(), "staff_expires_at": now + STAFF_LIFE}
        return self.model_copy(update=fresh | {"earlier_staff": self.good_for_staff(now)})


class _Version1(BaseModel):
    version: Literal[1]
    wall: Token
    staff: Token
    door: KioskAddress | None = None


_STORED = TypeAdapter[Tokens | _Version1](Annotated[Tokens | _Version1, Field(discriminator="version")])


def new_tokens(now: datetime, address: KioskAddress | None = None) -> Tokens:
    return Tokens(wall=new_token(), staff=new_token(), staff_expires_at=now + STAFF_LIFE, door=address)


def load_tokens(data_dir: Path) -> Tokens | None:
    stored = _read(data_dir / FILE_NAME)
    if isinstance(stored, _Version1):  # its staff token had no end, so its time starts now
        expires_at = datetime.now(UTC) + STAFF_LIFE
        stored = Tokens(wall=stored.wall, staff=stored.staff, staff_expires_at=expires_at, door=stored.door)
        save_tokens(data_dir, stored)
    return stored


def _read(path: Path) -> Tokens | _Version1 | None:
    try:
        with path.open("rb") as file:
            return _STORED.validate_json(file.read(MAX_FILE_BYTES))
    except FileNotFoundError:
        return None
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. Run this as the kiosk's user.") from None
    except ValidationError:
        raise UserError(
            f"{path} is damaged, or from a newer release. Delete it and restart the kiosk, "
            "which then makes new links."
        ) from None


def save_tokens(data_dir: Path, tokens: Tokens) -> None:
    make_folder(data_dir)
    write_atomically(data_dir / FILE_NAME, f"{tokens.model_dump_json(indent=2)}\n".encode(), secret=True)
