"""The worker's jobs on accounts. Only they load the S3 library, which is an extra."""

import importlib.util
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from profiles.settings import is_loopback
from trainer.errors import UserError
from trainer.review.account.outcome import SyncOutcome
from trainer.review.library.accounts import Account, Accounts

NO_EXTRA = (
    'An account needs an extra, which is not installed. Install the trainer again with ".[headset,account]".'
)
USUAL_REGION = "us-east-1"
_BUCKET = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{1,61}[A-Za-z0-9]")
_KEY = re.compile(r"[!-~]+")
_REGION = re.compile(r"[A-Za-z0-9-]+")


def as_meant(typed: Account, *, in_gym: bool) -> Account:
    """R2 shows an address with the bucket on its end, and AWS one with the region in it."""
    address = typed.endpoint if "://" in typed.endpoint else f"https://{typed.endpoint}"
    try:
        parts = urlsplit(address)
        is_address = (
            re.fullmatch(r"[a-z0-9.:-]+", parts.hostname or "")
            and parts.port != 0
            and "@" not in parts.netloc
        )
    except ValueError:
        is_address = False
    if not is_address or parts.query or parts.fragment:
        raise UserError("Give the bucket's address, such as https://ACCOUNT.r2.cloudflarestorage.com.")
    if parts.scheme != "https" and (parts.scheme != "http" or in_gym or not is_loopback(address)):
        raise UserError("Give an https:// address, so that nobody on the way can read your games.")
    in_path = parts.path.strip("/")
    if not _BUCKET.fullmatch(bucket := typed.bucket or in_path) or in_path not in ("", bucket):
        raise UserError("Give the bucket's name, and an address with nothing after it but that name.")
    if not (_KEY.fullmatch(typed.key_id) and _KEY.fullmatch(typed.secret)):
        raise UserError("Give both the access key ID and the secret access key, with no spaces in them.")
    if not _REGION.fullmatch(region := typed.region or _region_of(parts.hostname or "")):
        raise UserError("Give a region such as eu-west-1, or none.")
    endpoint = f"{parts.scheme}://{parts.netloc.lower()}"
    return typed.model_copy(update={"endpoint": endpoint, "bucket": bucket, "region": region})


def _region_of(host: str) -> str:
    named = re.fullmatch(r"s3\.([a-z0-9-]+)\.[a-z0-9]+\.com", host)
    return named[1] if named else "auto" if host.endswith(".r2.cloudflarestorage.com") else USUAL_REGION


def connect(data_dir: Path, identity: str, account: Account) -> None:
    """Keys that do not work are not kept."""
    _need_the_extra()
    from trainer.review.account.bucket import Bucket

    Bucket(account).check()
    accounts = Accounts(data_dir)
    for other in accounts.riders() - {identity}:
        theirs = None
        with suppress(UserError):
            theirs = accounts.read(other)
        if account.is_same_bucket(theirs):
            raise UserError("Another rider here has that bucket. Each needs one of their own.")
    accounts.connect(identity, account)


def disconnect(data_dir: Path, identity: str) -> None:
    Accounts(data_dir).disconnect(identity)


def sync(data_dir: Path, identity: str) -> SyncOutcome:
    _need_the_extra()
    from trainer.review.account import sync

    return sync.sync(data_dir, identity)


def _need_the_extra() -> None:
    if importlib.util.find_spec("obstore") is None:
        raise UserError(NO_EXTRA)
