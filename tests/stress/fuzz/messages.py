"""What arrives over MQTT. An input is a JSON list of messages, each of which may be any text."""

import base64
import json
import shutil
import zlib
from datetime import date
from functools import partial

from profiles.comfort import Comfort
from profiles.programmes import PROGRAMMES
from sim.codes import DT
from tests.rigs import history
from tests.rigs.station import HeldHeadset, pedalled
from tests.stress.fuzz.mutations import as_bytes, in_json
from tests.stress.fuzz.target import Target
from trainer.app.cli.history_tables import sessions_table
from trainer.bus.messages import ControlsMessage, Device, SessionChoices
from trainer.bus.messages.records import RecordsRequest
from trainer.bus.topics import RECORDS_ANSWER, TOPICS
from trainer.history.database.csv_export import sessions_as_csv
from trainer.history.database.database import open_database
from trainer.history.database.identity import read_identity
from trainer.history.records.rider_handlers import LOCKED
from trainer.history.records.server import RecordsServer
from trainer.history.records.session_upload import digest_of, pack
from trainer.modes.registry import MODE_ACTIONS, MODES
from trainer.station.phases import ALLOWED_WHILE
from trainer.web.kiosk.gym import Gym
from trainer.web.kiosk.messages import WallLeader, WallUpdate
from trainer.web.kiosk.wall_client import WallClient

MOST_MESSAGES = 8
_TOPICS = {topic.name: topic for topic in TOPICS}


def _messages(content):
    """Whatever is not such a list is one raw payload, to each topic."""
    try:
        return [(str(topic), as_bytes(message)) for topic, message in json.loads(content)[:MOST_MESSAGES]]
    except (ValueError, TypeError, KeyError, RecursionError):
        return [(topic, content) for topic in _TOPICS]


def _survives_the_wire(topic, message):
    payload = message.model_dump_json()
    assert len(payload.encode()) <= topic.max_bytes, f"{topic.name} is too long to send"
    topic.model.model_validate_json(payload)


def commands(folder):
    def use(content):
        rig, bike = pedalled(headset=HeldHeadset(), data_dir=folder / "station", load_cap=400)
        try:
            messages = _messages(content)
            for topic, payload in messages:
                if topic == "command":
                    rig.station.on_command(payload)
                elif topic == "input":
                    rig.station.on_input(payload, rig.now_s)
                rig.play(4 * DT)
                assert bike.load is None or 0 <= min(bike.load.watts, bike.load.cap_w or 2000) <= 400
        finally:
            rig.close()
            shutil.rmtree(folder / "station", ignore_errors=True)
        assert bike.load is None
        assert len(rig.sent["reply"]) == sum(topic == "command" for topic, _ in messages), "one reply each"
        for name, sent in rig.sent.items():
            for message in sent:
                _survives_the_wire(_TOPICS[name], message)

    def script(start, *actions):
        controls = ControlsMessage(look_deg=40, sprint=True, move={"forward": 1}).model_dump()
        sent = [{"action": "start", "seed": 1} | start, *actions]
        first, *rest = (["command", {"id": number} | each] for number, each in enumerate(sent))
        return as_bytes([first, ["input", controls], *rest])

    choices = dict.fromkeys(SessionChoices.model_fields) | {
        "ftp": 200,
        "load_cap": 300,
        "minutes": 1,
        "reps": 2,
    }
    choices |= {"seed": 1, "level": "pro", "position": "striker", "expires_at": "2999-01-01T00:00:00Z"}
    seeds = [
        script(choices, {"action": "pause"}, {"action": "resume"}, {"action": "save", "name": "A game"}),
        script({"mode": "outrider", "workout": "30-15", "rider": "Sam"}, {"action": "stop"}),
        script({"mode": "situations", "speed": 2}, {"action": "answer", "situation": 1, "choice": "HOLD"}),
        script({"mode": "last-man", "adapt": True}, {"action": "stop"}, {"action": "choose", "ftp": 250}),
        script({"action": "sign_in", "rider": "Sam", "pin": "1234"}, {"action": "sign_out"}),
    ]
    words = [*MODES, *MODE_ACTIONS, *ALLOWED_WHILE, *PROGRAMMES, "skip", "ramp-test", "11v11", "away"]
    return Target(seeds, use, mutate=partial(in_json, words=words))


def kiosk(folder):
    from tests.rigs.kiosk import ratings

    def use(content):
        gym, viewer = Gym(), WallClient("staff")
        viewer.watched = ["a"]
        for now_s, (topic, payload) in enumerate(_messages(content)):
            if topic in ("status", "session", "ratings"):
                getattr(gym, f"on_{topic}")("a", payload, False, now_s)
            elif topic in ("telemetry", "frame"):
                getattr(gym, f"on_{topic}")("a", payload, False)
            if update := viewer.update(gym.snapshot(Device(state="connected"), [], ["a"], now_s), now_s):
                WallUpdate.model_validate_json(update.model_dump_json())

    rig, _ = pedalled(data_dir=folder)
    rig.command("start", mode="outrider", workout="30-15")
    rig.play(1.1)
    rig.close()
    said = {topic: rig.sent[topic][-2:][0] for topic in ("status", "session", "telemetry", "frame")}
    said["frame"] = said["frame"].model_copy(update={"players": said["frame"].players[:2], "you": 1})
    said["ratings"] = ratings(said["session"].id)
    seed = as_bytes([[topic, message.model_dump(mode="json")] for topic, message in said.items()])
    return Target([seed], use, mutate=partial(in_json, words=["idle", "finished", "lost", *_TOPICS]))


def _handed_over(upload):
    packed = base64.b64encode(zlib.compress(upload)).decode()
    return {"digest": digest_of(packed), "letters": len(packed), "offset": 0, "piece": packed}


def records(folder):
    """A `parcel` is packed and handed over. Whatever is stored must leave everyone's history readable."""
    session_id = history.record(folder / "sent", station="a", rider="Sam", report=history.REPORT)
    with open_database(folder / "sent") as database:
        packed = pack(database, history.sessions(folder / "sent")[0])
    history.record(folder / "before", station="a", rider="Sam")
    with open_database(folder / "before") as database:
        sam = {"identity": read_identity(database, "Sam"), "ticket": None}

    def use(content):
        shutil.rmtree(folder / "kiosk", ignore_errors=True)
        server = RecordsServer(shutil.copytree(folder / "before", folder / "kiosk"))
        for number, (kind, payload) in enumerate(_messages(content)):
            try:
                body = _handed_over(payload) if kind == "parcel" else json.loads(payload)
                sent = {"id": str(number), "kind": kind.replace("parcel", "hand_over"), "body": body}
                ask = RecordsRequest.model_validate_json(as_bytes(sent))
            except (ValueError, RecursionError):
                continue
            answer = server.answer("a", ask)
            _survives_the_wire(RECORDS_ANSWER, answer)
            assert not answer.may_retry, answer.error
        for standing in server.leaderboard(date(2026, 3, 14)):
            WallLeader(**standing.model_dump()).model_dump_json()
        for kind in ("look_up", "member", "sessions", "trends"):
            answer = server.answer(
                "a",
                RecordsRequest(
                    id=kind, kind=kind, body=sam | {"rider": "Sam", "skip": 0, "with_history": True}
                ),
            )
            _survives_the_wire(RECORDS_ANSWER, answer)
            assert answer.error in (None, LOCKED), answer.error
        sessions = history.sessions(folder / "kiosk")
        sessions_table(sessions), sessions_as_csv(sessions)

    changes = {"ftp_w": 250, "weight_kg": 70, "foot": "left", "load_cap_w": 400, "private": False}
    scripts = [
        [["parcel", json.loads(zlib.decompress(base64.b64decode(packed)))]],
        [["join", {"joining": {"name": "Ada", "pin": "4821"} | changes}], ["riders", {"skip": 0}]],
        [["admit", {"rider": "Sam", "pin": None}], ["change", sam | {"changes": changes}]],
        [["comfort", sam | {"comfort": Comfort().model_dump(mode="json")}]],
        [["ride", sam | {"session": "last", "skip": 0}], ["sessions", sam | {"skip": 0}]],
    ]
    return Target(
        list(map(as_bytes, scripts)), use, mutate=partial(in_json, words=["Sam", "pin", session_id])
    )
