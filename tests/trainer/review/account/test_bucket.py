"""The S3 library against servers on loopback: small ones that misbehave, and a real one."""

import contextlib
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

pytest.importorskip("obstore", reason="needs the account extra")

from tests.rigs.game_files import note, random_game
from tests.rigs.s3 import KEY_ID, SECRET, s3_server
from trainer.errors import UserError
from trainer.review.account import jobs
from trainer.review.account.bucket import Bucket, BucketError
from trainer.review.library.accounts import Account, Accounts
from trainer.review.library.library import Library
from trainer.review.library.owners import Owner

SAM = Owner(kind="rider", id="a" * 32)
NO_OBJECTS = b"<ListBucketResult></ListBucketResult>"


@contextlib.contextmanager
def answering(status, body=b"", headers=(), host="127.0.0.1"):
    """An account at a server that gives every request this answer, and the headers of those that it had."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.headers)
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            self.send_response(status)
            for header in (("Content-Length", len(body)), ("ETag", '"1"'), *headers):
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body)

        do_PUT = do_GET  # noqa: N815

        def log_message(self, *_):
            pass

    asked = []
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        endpoint = f"http://{host}:{server.server_port}"
        yield Account(endpoint=endpoint, bucket="games", region="auto", key_id=KEY_ID, secret=SECRET), asked
        server.shutdown()


def test_no_request_goes_elsewhere_whatever_the_server_or_the_environment_says(monkeypatch):
    with answering(200, NO_OBJECTS, host="localhost") as (elsewhere, strayed):
        for name in ("AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT", "AWS_PROXY_URL", "HTTP_PROXY", "ALL_PROXY"):
            monkeypatch.setenv(name, elsewhere.endpoint)
        monkeypatch.setenv("AWS_SESSION_TOKEN", "someone-elses")
        monkeypatch.setenv("NO_PROXY", "")
        with answering(307, headers=[("Location", f"{elsewhere.endpoint}/games")]) as (account, asked):
            for call in (Bucket.list, lambda bucket: bucket.put("g", b"a game", None)):
                with pytest.raises(BucketError):
                    call(Bucket(account))
    assert (strayed, len(asked) >= 2) == ([], True)
    assert not any("someone-elses" in str(each) or SECRET in str(each) for each in asked)


@pytest.mark.parametrize(
    ("status", "code", "cause"),
    [
        (403, "QuotaExceeded", "is full"),
        (507, "XMinioStorageFull", "is full"),
        (403, "RequestTimeTooSkewed", "clock"),
        (403, "InvalidAccessKeyId", "refuses those keys"),
        (404, "NoSuchBucket", "no such bucket"),
        (429, "", "too many requests"),
        (500, "InternalError", "is down"),
    ],
)
def test_a_refusal_is_put_plainly(status, code, cause):
    body = f"<Error><Code>{code}</Code><Message>{KEY_ID}</Message></Error>".encode()
    with answering(status, body) as (account, _), pytest.raises(BucketError, match=cause) as refusal:
        Bucket(account).put("g", b"a game", None)
    assert KEY_ID not in str(refusal.value)


def test_a_service_that_ignores_conditions_is_not_taken(tmp_path):
    with answering(200, NO_OBJECTS) as (account, _), pytest.raises(BucketError, match="If-Match"):
        jobs.connect(tmp_path, SAM.id, account)
    assert Accounts(tmp_path).riders() == set()


@pytest.fixture(scope="module")
def server():
    with s3_server() as server:
        yield server


@pytest.mark.slow
def test_a_real_server_refuses_wrong_keys_clearly_and_they_are_not_kept(server, tmp_path):
    account = server.new_account("keys")
    causes = {"secret": "refuses that secret", "key_id": "refuses those keys", "bucket": "no such bucket"}
    for field, cause in causes.items():
        with pytest.raises(UserError, match=cause):
            jobs.connect(tmp_path, SAM.id, account.model_copy(update={field: "wrong"}))
    assert Accounts(tmp_path).riders() == set()
    jobs.connect(tmp_path, SAM.id, account)
    with pytest.raises(UserError, match="Another rider"):
        jobs.connect(tmp_path, "b" * 32, account)


@pytest.mark.slow
def test_two_stations_edit_one_game_at_once_a_hundred_times_and_lose_nothing(server, tmp_path, monkeypatch):
    account, folders, together = (
        server.new_account("races"),
        (tmp_path / "a", tmp_path / "b"),
        threading.Barrier(2),
    )
    game, put, clashes = Library(folders[0]).add(random_game(), SAM), Bucket.put, []

    def counted_put(*arguments):
        clashes.append(True)
        e_tag = put(*arguments)
        clashes.pop()
        return e_tag

    def sync(folder):
        assert not jobs.sync(folder, SAM.id).problems

    def edit(folder):
        """A note of its own each time, and every tenth time a text in the note that the other writes in."""
        for number in range(100):
            text = f"{folder.name}{number}"
            Library(folder).put_note(game, note(text if number % 10 else f"both{number}", text=text))
            together.wait(60)
            sync(folder)

    monkeypatch.setattr(Bucket, "put", counted_put)
    for folder in folders:
        jobs.connect(folder, SAM.id, account)
        sync(folder)
    with ThreadPoolExecutor() as threads:
        list(threads.map(edit, folders))
    for folder in folders * 2:
        sync(folder)
    print(f"\n{len(clashes)} writes met the other station's.")
    written = sorted(f"{name}{number}" for name in "ab" for number in range(100))
    assert [sorted(each.text for each in Library(folder).notes(game)) for folder in folders] == [written] * 2
    assert len(clashes) > 20
    Library(folders[1]).delete(game)
    for folder in reversed(folders):
        sync(folder)
    assert Library(folders[0]).list() == []
