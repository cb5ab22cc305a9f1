"""The kiosk's two tokens and where they lead, in a file that only its owner can read."""

import ssl
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from trainer.durable import make_folder, write_durably
from trainer.errors import UserError
from trainer.web.guard.certificate import Certificate
from trainer.web.guard.invitation import Invitation, invitations
from trainer.web.guard.keys import new_token

FILE_NAME = "kiosk-tokens.json"
MAX_FILE_BYTES = 65536

Token = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{22,128}$", repr=False)]


class Door(BaseModel):
    """How the kiosk last served, so that its links can be shown without being told again."""

    port: int = Field(ge=0, le=65535)
    lan: bool
    certified: tuple[str, ...] = Field(description="The certificate's names; none over plain HTTP.")
    own_address: str

    def invitations(self, token: str) -> list[Invitation]:
        # Only the names are wanted, and the key may be for the service alone to read.
        named = Certificate(ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), self.certified)
        return invitations(token, self.port, named if self.certified else None) if self.lan else []

    def own_link(self, token: str) -> str:
        return f"{self.own_address}#join={token}"

    def links(self, token: str) -> list[str]:
        return [*(each.link for each in self.invitations(token)), self.own_link(token)]


class Tokens(BaseModel):
    model_config = ConfigDict(frozen=True)

    version: Literal[1] = 1
    wall: Token
    staff: Token
    door: Door | None = None


def new_tokens(door: Door | None = None) -> Tokens:
    return Tokens(wall=new_token(), staff=new_token(), door=door)


def load_tokens(data_dir: Path) -> Tokens | None:
    path = data_dir / FILE_NAME
    try:
        with path.open("rb") as file:
            return Tokens.model_validate_json(file.read(MAX_FILE_BYTES))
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
    write_durably(data_dir / FILE_NAME, f"{tokens.model_dump_json(indent=2)}\n".encode(), secret=True)
