"""A broker's login and authority. They come from the environment: anyone can read a command line."""

import logging
import os
import ssl
import sys
from dataclasses import replace
from pathlib import Path

from trainer.bus.address import BrokerAddress, parse_broker_url
from trainer.errors import UserError

USER = "TRAINER_BROKER_USER"
PASSWORD = "TRAINER_BROKER_PASSWORD"
PASSWORD_FILE = "TRAINER_BROKER_PASSWORD_FILE"
CA_FILE = "TRAINER_BROKER_CA_FILE"
MAX_LOGIN_CHARACTERS = 1024

log = logging.getLogger(__name__)


def broker_login(
    url: str, default_user: str, password_file: Path | None = None, ca_file: Path | None = None
) -> BrokerAddress:
    """The URL wins, then the files given, then the environment. A lone password is `default_user`'s."""
    address = parse_broker_url(url)
    if address.password and any(url in argument for argument in sys.argv):
        log.warning(
            "Every user of this computer can read the password in --broker. Give it in %s or %s instead.",
            PASSWORD,
            PASSWORD_FILE,
        )
    password = address.password or _password(password_file or os.environ.get(PASSWORD_FILE))
    user = address.user or _variable(USER) or (default_user if password else None)
    authority = _authority(address, ca_file or os.environ.get(CA_FILE))
    return replace(address, user=user, password=password, authority=authority)


def _variable(name: str) -> str | None:
    return _one_line(text, name) if (text := os.environ.get(name)) else None


def _password(named: Path | str | None) -> str | None:
    if not named:
        return _variable(PASSWORD)
    if os.environ.get(PASSWORD):
        raise UserError(f"Both {PASSWORD} and {PASSWORD_FILE} are set. Keep one of them.")
    try:
        with Path(named).open(encoding="utf-8-sig", errors="surrogateescape") as file:
            text = file.read(2 * MAX_LOGIN_CHARACTERS)
    except OSError as error:
        # The value is not quoted: it may be the password, put in the wrong variable.
        raise UserError(f"{PASSWORD_FILE}: {error.strerror}. Name a file that this user can read.") from None
    return _one_line(text.rstrip("\n"), f"The file in {PASSWORD_FILE}")


def _one_line(text: str, origin: str) -> str:
    if not (0 < len(text) <= MAX_LOGIN_CHARACTERS and text.isprintable()):
        raise UserError(f"{origin} must hold one line of 1 to {MAX_LOGIN_CHARACTERS} printable characters.")
    return text


def _authority(address: BrokerAddress, named: Path | str | None) -> Path | None:
    if not named:
        return None
    if not address.tls:
        raise UserError(f"{CA_FILE} is set, but {address} is not encrypted. Give --broker as mqtts://HOST.")
    try:
        ssl.create_default_context(cafile=named)
    except OSError as error:
        cause = "It holds no certificate" if isinstance(error, ssl.SSLError) else error.strerror
        raise UserError(f"{CA_FILE}: {named}: {cause}. Name the authority's certificate, in PEM.") from None
    return Path(named)
