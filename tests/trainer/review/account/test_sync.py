"""Stations that share a bucket, which is in memory here so that a pass can be cut short anywhere."""

import hashlib
import random
import shutil

import pytest

pytest.importorskip("obstore", reason="needs the account extra")

from tests.rigs.game_files import note, random_game, with_head
from trainer.errors import UserError
from trainer.review.account import sync
from trainer.review.account.bucket import AWAY, DELETED, BucketError, ChangedError, Listed, Stored
from trainer.review.account.jobs import as_meant
from trainer.review.library.accounts import Account
from trainer.review.library.library import Library
from trainer.review.library.owners import Owner
from trainer.review.notes import Circle, NoteSpot

SAM, JO = (Owner(kind="rider", id=letter * 32) for letter in "ab")
KEYS = Account(endpoint="https://bucket.invalid", bucket="games", key_id="id", secret="secret")


class HeldBucket:
    """`around` is called before and after each request's work, and may raise or do something meanwhile."""

    def __init__(self):
        self.objects, self.puts, self.around = {}, 0, lambda: None

    def list(self):
        self.around()
        return {key: Listed(each.e_tag, each.content == DELETED) for key, each in self.objects.items()}

    def get(self, game_id):
        self.around()
        return self.objects.get(game_id)

    def put(self, game_id, content, over):
        self.around()
        if self.objects.get(game_id) != over:
            raise ChangedError
        self.objects[game_id] = stored = Stored(content, hashlib.md5(content).hexdigest())
        self.puts += 1
        self.around()
        return stored.e_tag


class Station(Library):
    def __init__(self, folder):
        super().__init__(folder)
        self.owners.accounts.connect(SAM.id, KEYS)

    def sync(self):
        return list(sync.sync(self.folder.parent, SAM.id).problems)

    def texts(self, game):
        return sorted(each.text for each in self.notes(game))


@pytest.fixture
def bucket(monkeypatch):
    bucket = HeldBucket()
    monkeypatch.setattr(sync, "Bucket", lambda _: bucket)
    return bucket


@pytest.fixture
def shared(bucket, tmp_path):
    """Two stations that both have one game with one note."""
    home, gym = Station(tmp_path / "home"), Station(tmp_path / "gym")
    game = home.add(random_game(notes=(note(text="first"),)), SAM)
    settle(home, gym)
    return home, gym, game


def settle(*stations):
    assert [each.sync() for each in stations * 2] == [[]] * 2 * len(stations)


def go_offline():
    raise BucketError(AWAY)


def test_only_the_riders_own_games_go_and_they_arrive_as_theirs(shared, bucket):
    home, gym, game = shared
    home.add(random_game(), JO), home.add(random_game())
    home.rename(game, "The derby")
    settle(home, gym)
    assert [(each.id, each.about.name) for each in gym.list()] == [(game, "The derby")]
    assert (list(bucket.objects), gym.owners.of(game)) == ([game], SAM)
    puts = bucket.puts
    settle(home, gym)
    assert bucket.puts == puts


def test_two_texts_in_one_note_are_both_kept_and_its_marks_are_joined(shared):
    home, gym, game = shared
    home.put_note(game, note(text="from home")), gym.put_note(game, note(text="from the gym"))
    settle(home, gym)
    assert home.texts(game) == gym.texts(game) == ["from home", "from the gym"]
    for station, x_m in ((home, 1), (gym, 2)):
        kept = next(each for each in station.notes(game) if each.id == "a")
        marks = (*kept.marks, Circle(at=NoteSpot(x_m=x_m, y_m=0)))
        station.put_note(game, kept.model_copy(update={"marks": marks}))
    settle(home, gym)
    assert sorted(len(each.marks) for each in home.notes(game)) == [1, 3]


def test_deletions_carry_over_even_from_a_station_that_was_offline(shared, bucket):
    home, gym, game = shared
    gym.change_notes(game, lambda _: ())
    settle(gym, home)
    assert home.notes(game) == ()
    bucket.around = go_offline
    home.delete(game)
    assert "cannot be reached" in home.sync()[0]
    bucket.around = lambda: None
    settle(home, gym)
    assert (home.list(), gym.list(), bucket.objects[game].content) == ([], [], DELETED)
    assert home.owners.accounts.games(SAM.id) == gym.owners.accounts.games(SAM.id) == set()


@pytest.mark.parametrize("deleter_is_first", [True, False])
def test_a_note_written_meanwhile_brings_a_deleted_game_back(shared, deleter_is_first):
    home, gym, game = shared
    home.delete(game), gym.put_note(game, note("b", text="new"))
    settle(*((home, gym) if deleter_is_first else (gym, home)))
    assert home.texts(game) == gym.texts(game) == ["first", "new"]


def test_a_lost_folder_an_emptied_bucket_and_a_deleted_rider_take_no_game_from_elsewhere(shared, bucket):
    home, gym, game = shared
    shutil.rmtree(home.folder)
    settle(home, gym)
    bucket.objects.clear()
    settle(home, gym)
    home.owners.delete_games_of([SAM.id])
    settle(home, gym)
    assert (home.list(), home.owners.riders(), gym.texts(game)) == ([], set(), ["first"])
    assert bucket.objects[game].content != DELETED


@pytest.mark.parametrize("is_written_on", [False, True])
def test_an_older_file_put_back_from_a_backup_deletes_no_note(shared, is_written_on):
    home, gym, game = shared
    backup = home.path(game).read_bytes()
    gym.put_note(game, note("b", text="later"))
    settle(gym, home)
    home.path(game).write_bytes(backup)
    if is_written_on:
        home.rename(game, "Restored")
    settle(home, gym)
    assert home.texts(game) == gym.texts(game) == ["first", "later"]


def test_what_cannot_be_read_or_is_anothers_is_left_alone_and_holds_up_nothing(shared, bucket):
    _, gym, game = shared
    content, jos = bucket.objects[game].content, gym.add(random_game(1), JO)
    odd = {game: with_head(content, "version", 2), "junk": b"junk", jos.upper(): content}
    bucket.objects |= {key: Stored(each, key) for key, each in odd.items()}
    gym.put_note(game, note("b", text="kept"))
    sound = gym.add(random_game(2), SAM)
    problems = " ".join(gym.sync())
    assert all(cause in problems for cause in ("newer football-trainer", "Game junk", "Someone else's"))
    assert {key: bucket.objects[key].content for key in odd} == odd
    assert (sound in bucket.objects, gym.owners.of(jos), gym.texts(game)) == (True, JO, ["first", "kept"])


@pytest.mark.parametrize("seed", range(4))
def test_no_note_is_lost_however_passes_overlap_or_are_cut_short(shared, bucket, seed):
    *stations, game = shared
    luck, written, syncing = random.Random(seed), {"first"}, []

    def write():
        written.add(text := str(len(written)))
        station = luck.choice(stations)
        old = luck.choice([None, *station.notes(game)])
        station.put_note(
            game, old.model_copy(update={"text": f"{old.text} {text}"}) if old else note(text, text=text)
        )

    def pass_once():
        if idle := [each for each in stations if each not in syncing]:
            syncing.append(luck.choice(idle))
            syncing[-1].sync()
            syncing.pop()

    bucket.around = lambda: luck.choice([write, pass_once, go_offline, *[lambda: None] * 4])()
    for _ in range(25):
        write(), pass_once()
    bucket.around = lambda: None
    settle(*stations)
    assert stations[0].texts(game) == stations[1].texts(game)
    assert set(" ".join(stations[0].texts(game)).split()) == written


@pytest.mark.parametrize(
    ("endpoint", "bucket", "meant"),
    [
        (" ABC.r2.cloudflarestorage.com/games/ ", "", ("https://abc.r2.cloudflarestorage.com", "auto")),
        ("https://s3.eu-west-2.amazonaws.com", "games", ("https://s3.eu-west-2.amazonaws.com", "eu-west-2")),
        ("http://127.0.0.1:9000/games", "games", ("http://127.0.0.1:9000", "us-east-1")),
    ],
)
def test_an_address_is_taken_as_a_service_shows_it(endpoint, bucket, meant):
    account = as_meant(Account(**dict(KEYS) | {"endpoint": endpoint, "bucket": bucket}), in_gym=False)
    assert (account.endpoint, account.region, account.bucket) == (*meant, "games")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"endpoint": "http://nas.invalid"}, "https://"),
        ({"endpoint": "http://127.0.0.1:9000"}, "https://"),
        ({"endpoint": "https://user@s3.invalid"}, "address, such as"),
        ({"endpoint": "https://[s3"}, "address, such as"),
        ({"bucket": "../other"}, "bucket's name"),
        ({"secret": "two words"}, "no spaces"),
    ],
)
def test_what_cannot_be_a_bucket_is_refused_in_a_gym(typed, cause):
    with pytest.raises(UserError, match=cause):
        as_meant(KEYS.model_copy(update=typed), in_gym=True)
