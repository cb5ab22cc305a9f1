import gzip
import io
from types import SimpleNamespace

import aiohttp
import numpy as np
import pytest

from tests.rigs.game_files import note, random_game
from tests.rigs.mosquitto import free_port
from tests.rigs.tracking import rows, save
from trainer.bus.address import BrokerAddress
from trainer.bus.messages import Frame
from trainer.review.file.archive import MAX_FILE_BYTES
from trainer.review.file.game_file import encode
from trainer.review.key_events import key_events
from trainer.review.library.library import Library
from trainer.web.gateway import web_gateway
from trainer.web.routes import game_access
from trainer.web.routes.game_requests import GameDetails, NoteEdit

pytestmark = pytest.mark.timeout(120)


@pytest.fixture
async def rig(tmp_path):
    library = Library(tmp_path)
    game_id = library.add(random_game(frames=700, name='A "game"', notes=(note(),)))
    async with (
        web_gateway(BrokerAddress("127.0.0.1", free_port()), "one", 0, data_dir=tmp_path) as url,
        aiohttp.ClientSession(url) as http,
    ):
        yield SimpleNamespace(http=http, library=library, id=game_id, at=f"/games/{game_id}")


async def answer(request):
    response = await request
    assert response.ok, await response.text()
    return await response.json()


def added(note):
    return NoteEdit(was=None, now=note).model_dump_json()


async def refusal(request):
    response = await request
    return response.status, (await response.json())["error"]


async def test_a_game_is_read_noted_renamed_downloaded_and_deleted(rig):
    http, game = rig.http, rig.library.open(rig.id)
    author = (await answer(http.get("/game-author")))["author"]
    story = game.story.model_copy(update={"events": ()})
    details = GameDetails(about=game.about, story=story, notes=game.notes, frames=700, author=author)
    assert await answer(http.get(rig.at)) == details.model_dump(mode="json")
    for player in (None, 3):
        events = [each.model_dump() for each in key_events(game, player)]
        assert await answer(http.get(f"{rig.at}/key-events/{player or ''}")) == events
    frame_table = [
        await (await http.get(f"{rig.at}/film?start={start}&count=600")).read() for start in (0, 600, 700)
    ]
    assert np.array_equal(np.frombuffer(b"".join(frame_table), "<f4"), game.frame_table.rows.ravel())

    assert (await http.patch(f"{rig.at}/notes/b", data=added(note("b")))).ok
    rig.library.put_note(rig.id, note("c", source="headset"))
    assert (await http.patch(f"{rig.at}/notes/a", json={"was": game.notes[0].model_dump(), "now": None})).ok
    assert [each["id"] for each in await answer(http.get(f"{rig.at}/notes"))] == ["b", "c"]
    assert [each["id"] for each in (await answer(http.get(rig.at)))["notes"]] == ["b", "c"]

    entry = await answer(http.patch(rig.at, json={"name": 'Cup "final"\r\nX: y'}))
    assert await answer(http.get("/games")) == [entry]
    download = await http.get(f"{rig.at}/file")
    assert download.headers["Content-Disposition"] == 'attachment; filename="game-cup-final-x-y.ftgame"'
    assert await download.read() == rig.library.path(rig.id).read_bytes()
    assert (await http.delete(rig.at)).ok
    assert (await refusal(http.get(rig.at)))[0] == 404


async def test_a_name_keeps_its_joiners_and_marks_and_downloads_in_its_own_script(rig):
    name = "Финал 👨\u200d👩\u200d👧 גמר\u200f 2"
    assert (await answer(rig.http.patch(rig.at, json={"name": name})))["about"]["name"] == name
    download = await rig.http.get(f"{rig.at}/file")
    assert download.content_disposition.filename == "game-финал-גמר-2.ftgame"
    assert download.content_disposition.parameters["filename"] == "game-2.ftgame"


@pytest.mark.slow
@pytest.mark.engine
async def test_the_workshop_makes_imports_stages_and_tours(rig, tmp_path):
    made = await answer(rig.http.post("/games", json={"seed": 5, "format": "8v8", "minutes": 0.5}))
    assert (made["about"]["recipe"]["seed"], len(made["about"]["cast"]["players"])) == (5, 16)
    tour = await answer(rig.http.post(f"/games/{made['id']}/tour", json={"player": 5}))
    assert {each["stop"]["player"] for each in tour} == {5}
    assert len(rig.library.notes(made["id"])) == len(tour)
    assert await answer(rig.http.delete(f"/games/{made['id']}/tour/5")) == []
    clip = save(tmp_path / "clip.csv", rows(seconds=3)).read_bytes()
    tracked = await answer(rig.http.post("/games/upload?name=clip.csv", data=clip))
    assert tracked["about"]["origin"] == "tracked"
    staged = await answer(rig.http.get(f"/games/{tracked['id']}/staged?tick=60&seed=1&seconds=1"))
    assert Frame.model_validate(staged[-1]).tick == 120


async def test_an_upload_is_kept_as_it_came_and_a_bad_one_leaves_nothing(rig):
    content = encode(random_game(name="Sent"))

    def upload(data, **options):
        return rig.http.post("/games/upload?name=../a.ftgame", data=data, **options)

    async def with_no_stated_length():
        for _ in range(33):
            yield bytes(10**6)

    entry = await answer(upload(content))
    assert rig.library.path(entry["id"]).read_bytes() == content
    for request, status, cause in [
        (upload(content[:-9]), 400, "cut short"),
        (upload(b"hello"), 400, "not a game file"),
        (upload(gzip.compress(content), headers={"Content-Encoding": "gzip"}), 400, "Content-Encoding"),
        (upload(io.BytesIO(bytes(MAX_FILE_BYTES + 1))), 413, "32 MB"),
        (upload(with_no_stated_length()), 413, "32 MB"),
    ]:
        found_status, error = await refusal(request)
        assert (found_status, cause in error) == (status, True), error
    assert len(list(rig.library.folder.iterdir())) == 2


async def test_a_bad_request_is_told_why(rig):
    for method, path, body, status, cause in [
        ("POST", "/games", '{"minutes": 999}', 400, "minutes"),
        ("POST", "/games", "[" * 5000, 400, "Invalid JSON"),
        ("GET", f"{rig.at}/film?count=601", None, 400, "count"),
        ("GET", f"{rig.at}/staged?tick=0&seconds=nan", None, 400, "seconds"),
        ("GET", "/games/..%2F..%2Fx/file", None, 404, "no saved game"),
        ("POST", "/games/gone/tour", '{"player": 1}', 404, "no saved game"),
        ("PATCH", rig.at, '{"name": ""}', 400, "1 to 80"),
        ("PATCH", rig.at, " " * 20_000, 413, "too large"),
        ("PATCH", f"{rig.at}/notes/b", added(note("a")), 400, "differs"),
        ("PATCH", f"{rig.at}/notes/b", added(note("b", player=99)), 400, "not in the game"),
    ]:
        found_status, error = await refusal(rig.http.request(method, path, data=body))
        assert (found_status, cause in error) == (status, True), error


async def test_a_note_is_swapped_only_for_whoever_saw_its_latest(rig):
    async def swap(was, now, note_id="b"):
        body = {"was": was and was.model_dump(), "now": now and now.model_dump()}
        return (await rig.http.patch(f"{rig.at}/notes/{note_id}", json=body)).status

    first, mine, theirs = (note("b").model_copy(update={"text": text}) for text in ("1", "mine", "theirs"))
    assert [await swap(None, first), await swap(first, theirs), await swap(first, theirs)] == [204] * 3
    assert [await swap(first, mine), await swap(first, None), await swap(None, mine)] == [412] * 3
    assert await swap(None, mine, "c") == 400
    assert rig.library.notes(rig.id)[1:] == (theirs,)
    assert await swap(theirs, None) == 204
    assert [each.id for each in rig.library.notes(rig.id)] == ["a"]


async def test_a_damaged_file_is_named_and_can_be_downloaded(rig):
    (rig.library.folder / "cut.ftgame").write_bytes(b"PK\3\4")
    assert await answer(rig.http.get("/unreadable-games")) == []  # it is nobody's yet
    rig.library.share("cut")
    assert [each["file"] for each in await answer(rig.http.get("/unreadable-games"))] == ["cut.ftgame"]
    assert "cut short" in (await refusal(rig.http.get("/games/cut")))[1]
    assert await (await rig.http.get("/games/cut/file")).read() == b"PK\3\4"


@pytest.mark.parametrize(
    "headers", [{"Origin": "http://a.example"}, {"Origin": "null"}, {"Host": "a.example"}]
)
async def test_a_page_of_another_site_can_change_nothing(rig, headers):
    for method, path in [
        ("POST", "/games"),
        ("POST", "/games/upload"),
        ("PATCH", rig.at),
        ("DELETE", rig.at),
        ("PATCH", f"{rig.at}/notes/a"),
        ("POST", f"{rig.at}/tour"),
    ]:
        assert (await rig.http.request(method, path, json={}, headers=headers)).status == 403
    assert [entry.notes for entry in rig.library.list()] == [1]


async def test_a_flood_of_changes_is_slowed_and_reading_goes_on(rig, monkeypatch):
    monkeypatch.setattr(game_access, "time", SimpleNamespace(monotonic=lambda: 0))
    statuses = [
        (await rig.http.patch(rig.at, json={})).status for _ in range(game_access.CHANGES_AT_ONCE + 1)
    ]
    assert statuses[-2:] == [400, 429]
    assert len(await answer(rig.http.get("/games"))) == 1


async def test_the_editors_routes_lay_out_check_and_write_a_scenario(rig):
    made = await answer(rig.http.get("/scenarios/new?format=11v11&away=4-4-2"))
    assert (made["away"]["formation"], len(made["home"]["players"])) == ("4-4-2", 11)
    file = await rig.http.post("/scenarios/file", json=made | {"title": '../"Финал"\n1'})
    assert file.headers["Content-Disposition"].startswith('attachment; filename="scenario-1.json"; ')
    checked = await answer(rig.http.post("/scenarios/check", data=await file.read()))
    assert checked == made | {"title": '../"Финал" 1'}
    for request, status, said in [
        (rig.http.get("/scenarios/new?format=7v7&home=4-4-2"), 400, "no formation"),
        (rig.http.post("/scenarios/check", json=made | {"you": "away:1"}), 400, "is a keeper"),
        (rig.http.post("/scenarios/check", data=" " * 20_000), 413, "too large"),
        (rig.http.get("/games/none/scenario?tick=0&player=1"), 404, "game"),
    ]:
        refused = await refusal(request)
        assert (refused[0], said in refused[1]) == (status, True)
