"""A broker's login and authority. Secrets come from the environment or a file, being unsafe in a flag."""

import logging
import os
import re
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

_PASSWORD_FILE = f"The broker's password file ({PASSWORD_FILE})"
_CA_FILE = f"The broker's authority ({CA_FILE})"

log = logging.getLogger(__name__)


def broker_login(
    url: str, default_user: str, password_file: Path | None = None, ca_file: Path | None = None
) -> BrokerAddress:
    """A login in the URL wins. A password that comes with no user is `default_user`'s."""
    address = parse_broker_url(url)
    if address.password and any(url in argument for argument in sys.argv):
        log.warning(
            "Every user of this computer can read the password in --broker. Give it in %s or %s instead.",
            PASSWORD,
            PASSWORD_FILE,
        )
    password = address.password or _password(password_file)
    user = address.user or _variable(USER) or (default_user if password else None)
    authority = _authority(address, ca_file)
    return replace(address, user=user, password=password, authority=authority)


def _variable(name: str) -> str | None:
    return _one_line(text, name) if (text := os.environ.get(name)) else None


def _password(named: Path | None) -> str | None:
    if not named:
        return _variable(PASSWORD)
    if os.environ.get(PASSWORD):
        raise UserError(f"{_PASSWORD_FILE} and {PASSWORD} are both given. Keep one of them.")
    try:
        with named.open(encoding="utf-8-sig", errors="surrogateescape") as file:
            text = file.read(2 * MAX_LOGIN_CHARACTERS)
    except OSError as error:
        # The value is not quoted: it may be the password, put in the wrong variable.
        raise UserError(f"{_PASSWORD_FILE}: {error.strerror}. Name a file that this user can read.") from None
    return _one_line(re.sub(r"\n\s*\Z", "", text), _PASSWORD_FILE)


def _one_line(text: str, origin: str) -> str:
    if not (0 < len(text) <= MAX_LOGIN_CHARACTERS and text.isprintable()):
        raise UserError(
            f"{origin} must hold one line of 1 to {MAX_LOGIN_CHARACTERS} printable characters, in UTF-8."
        )
    if text != text.strip():  # as cmd's `echo secret > file` leaves it
        log.warning("%s starts or ends with a space, which counts as part of it.", origin)
    return text


def _authority(address: BrokerAddress, named: Path | None) -> Path | None:
    if not named:
        return None
    if not address.tls:
        raise UserError(f"{_CA_FILE} is given, but {address} is not encrypted. Give mqtts://HOST.")
    try:
        ssl.create_default_context(cafile=named)
    except OSError as error:
        cause = "It holds no certificate" if isinstance(error, ssl.SSLError) else error.strerror
        raise UserError(f"{_CA_FILE}, {named}: {cause}. Name a certificate in PEM, saved as ASCII.") from None
    return named
