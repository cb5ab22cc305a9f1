import json
import random

import pytest

from tests.rigs import frames
from tests.rigs.bus import telemetry
from tests.rigs.kiosk import ratings, session
from trainer.bus.messages import (
    AvailableChoices,
    Device,
    Measure,
    ProgrammeProgress,
    Ratings,
    Reading,
    SessionMessage,
    Status,
)
from trainer.web.kiosk.featured import LINGER_S, TURN_S, Featured
from trainer.web.kiosk.gym import MAX_STATIONS, Gym
from trainer.web.kiosk.messages import WallOrder
from trainer.web.kiosk.staff_commands import REPLY_LIMIT_S, StaffCommands
from trainer.web.kiosk.station_state import SILENT_AFTER_S
from trainer.web.kiosk.summaries import MAX_FIGURE, small_pitch
from trainer.web.kiosk.wall_client import WallClient

ONLINE = Status(state="online", offer=AvailableChoices(modes=["match"], riders=["Ada"]))
FRAME = frames.frame(frames.player(0, 1.234, 2, 90), frames.player(1, -5, 6), ball=(3, 4, 0))
CONNECTED = Device(state="connected")


class Floor:
    def __init__(self):
        self.gym, self.now_s = Gym(), 100.0

    def say(self, name, message, retained=False):
        self.send(
            name,
            type(message).__name__.lower().removesuffix("message"),
            message.model_dump_json().encode(),
            retained,
        )

    def send(self, name, topic, payload, retained=False):
        when = () if topic in ("frame", "telemetry") else (self.now_s,)
        getattr(self.gym, f"on_{topic}")(name, payload, retained, *when)

    def ride(self, name="a", **fields):
        for message in (ONLINE, session(**fields), telemetry(180), FRAME):
            self.say(name, message)

    def look(self, after_s=0, watched=("a", "b"), broker=CONNECTED):
        self.now_s += after_s
        return self.gym.snapshot(broker, [], watched, self.now_s)


@pytest.fixture
def floor():
    return Floor()


def test_a_station_shows_its_rider_meters_pitch_and_trouble(floor):
    floor.ride(clock_s=61.7)
    problem = Device(state="down", problem="No bike answers.", fix="Pedal to wake it.")
    floor.say("a", Status(state="online", devices={"bike": problem}))
    snapshot = floor.look()
    card = snapshot.stations["a"]
    assert (card.presence, card.rider, card.mode, card.clock_s) == ("live", "Ada", "match", 61)
    assert card.devices == {"bike": problem}
    assert (snapshot.meters["a"].power_w, snapshot.meters["a"].tank) == (180, 0.5)
    pitch = snapshot.pitches["a"]
    assert (pitch.home, pitch.away, pitch.you) == ([[1.2, 2]], [[-5, 6]], [1.2, 2, 90])
    assert floor.look(watched=()).pitches == {}


def test_a_guest_has_no_name(floor):
    floor.ride(rider="Guest")
    assert floor.look().stations["a"].rider is None


def test_a_retained_online_is_not_believed_without_a_heartbeat(floor):
    floor.say("a", session(), retained=True)
    assert floor.look().stations == {}
    floor.say("a", ONLINE, retained=True)
    assert floor.look().stations["a"].presence == "silent"
    floor.say("a", telemetry(100))
    assert floor.look().stations["a"].presence == "live"


def test_a_silent_station_greys_out_and_comes_back(floor):
    floor.ride()
    floor.look()
    assert floor.look(SILENT_AFTER_S - 0.1).stations["a"].presence == "live"
    floor.send("a", "telemetry", b"nonsense")
    snapshot = floor.look(0.2)
    assert snapshot.stations["a"].presence == "silent"
    assert (snapshot.meters, snapshot.pitches, snapshot.gym.featured) == ({}, {}, None)
    floor.say("a", telemetry(90))
    assert floor.look().meters["a"].power_w == 90


@pytest.mark.parametrize("state", ["lost", "offline"])
def test_a_last_word_shows_at_once_and_a_cleared_status_removes_the_station(floor, state):
    floor.ride()
    floor.say("a", Status(state=state))
    assert floor.look().stations["a"].presence == state
    floor.send("a", "status", b"")
    assert floor.look().stations == {}


def test_nothing_of_a_private_rider_is_shown_even_if_the_station_names_them(floor):
    floor.ride(phase="finished")
    floor.say("a", ratings())
    assert floor.look().gym.last_ratings
    floor.ride(phase="finished", private=True)
    floor.say("a", ratings())
    snapshot = floor.look()
    assert snapshot.stations["a"].private
    assert (snapshot.meters, snapshot.pitches, snapshot.gym.last_ratings) == ({}, {}, [])
    assert floor.gym.with_a_match(["a"]) == []
    assert "Ada" not in WallClient("staff").update(snapshot, 0).model_dump_json()


def test_final_ratings_go_under_the_name_of_their_own_session_newest_first(floor):
    floor.say("a", ratings(), retained=True)
    floor.ride("a", phase="finished")
    floor.now_s += 1
    floor.ride("b", rider="Bo", session_id="s2")
    floor.say("b", ratings("s1", 10))
    floor.say("b", ratings("s2", 20, final=False))
    assert [each.rider for each in floor.look().gym.last_ratings] == ["Ada"]
    floor.say("b", ratings("s2", 30))
    shown = [(each.rider, each.ratings.habits[0].score) for each in floor.look().gym.last_ratings]
    assert shown == [("Bo", 30), ("Ada", 70)]
    floor.say("b", Ratings(session="", final=False, look_source="head", habits=[]))
    floor.send("a", "ratings", b"")
    assert floor.look().gym.last_ratings == []


def rate_a_ride(floor, **fields):
    floor.ride(phase="finished", **fields)
    floor.say("a", ratings())
    assert floor.look().gym.last_ratings


@pytest.mark.parametrize("final", [ratings("s2", score=None), None], ids=["too short", "not coached"])
def test_a_ride_with_no_ratings_does_not_show_the_last_guests(floor, final):
    rate_a_ride(floor, rider="Guest")
    floor.ride(rider="Guest", session_id="s2")
    assert floor.look().gym.last_ratings
    if final:
        floor.say("a", final)
    floor.ride(rider="Guest", session_id="s2", phase="finished")
    assert floor.look().gym.last_ratings == []


def test_ratings_follow_a_rename(floor):
    rate_a_ride(floor)
    floor.ride(rider="Adah", phase="finished")
    assert [each.rider for each in floor.look().gym.last_ratings] == ["Adah"]


@pytest.mark.parametrize("state", ["lost", "offline", "silent"])
def test_a_station_that_is_not_live_shows_no_name_or_ratings(floor, state):
    rate_a_ride(floor)
    if state != "silent":
        floor.say("a", Status(state=state))
    snapshot = floor.look(SILENT_AFTER_S)
    assert (snapshot.stations["a"].presence, snapshot.gym.last_ratings) == (state, [])
    assert "Ada" not in WallClient("staff").update(snapshot, 0).model_dump_json()


@pytest.mark.parametrize("broker", ["connected", "down"])
def test_a_station_that_starts_again_does_not_bring_its_last_rider_back(floor, broker):
    rate_a_ride(floor)
    if broker == "connected":
        floor.say("a", Status(state="lost"))
    floor.look(SILENT_AFTER_S, broker=Device(state=broker))
    floor.say("a", ONLINE)
    snapshot = floor.look()
    assert snapshot.stations["a"].presence == "live"
    assert "Ada" not in WallClient("staff").update(snapshot, 0).model_dump_json()


def in_part(part, **fields):
    return session(
        phase="finished", programme=ProgrammeProgress(name="p", parts=["a", "b"], part=part), **fields
    )


@pytest.mark.parametrize(
    ("said", "is_occupied", "in_break"),
    [
        (SessionMessage(id=None, phase="idle", mode=None, occupied=True), True, False),
        (session(phase="finished", occupied=True), True, False),
        (in_part(1, occupied=True), True, True),
        (in_part(1, occupied=True, private=True), True, True),
        (in_part(2), False, False),
    ],
)
def test_staff_cannot_start_a_bike_that_someone_has(floor, said, is_occupied, in_break):
    floor.say("a", ONLINE)
    floor.say("a", said)
    snapshot, sent, staff = floor.look(), [], WallClient("staff")
    assert (snapshot.stations["a"].occupied, snapshot.stations["a"].in_break) == (is_occupied, in_break)
    commands = StaffCommands(lambda _, command: sent.append(command.action))
    for action in ("start", "stop"):
        commands.give(staff, WallOrder(kind="order", id=1, station="a", action=action), snapshot, 0)
    assert sent == (["stop"] if is_occupied else ["start", "stop"])
    assert ["in use" in reply.error for reply in staff.replies] == [True] * is_occupied


@pytest.mark.parametrize("name", ["", "_kiosk", "<b>x</b>", "=1+1", "a/b", "+", "#", "a" * 41, "a\n"])
def test_a_name_that_no_station_can_have_is_ignored(floor, name):
    floor.ride(name)
    assert floor.look().stations == {}


def test_the_stations_are_bounded_and_a_live_one_takes_a_dead_ones_place(floor):
    floor.ride("a")
    floor.look()
    for number in range(2 * MAX_STATIONS):
        floor.say(f"old{number}", Status(state="lost"), retained=True)
    floor.ride("b")
    snapshot = floor.look()
    assert len(snapshot.stations) == MAX_STATIONS
    assert snapshot.meters.keys() == {"a", "b"}


def test_no_payload_breaks_the_picture_or_swells_a_page(floor):
    dice = random.Random(1)
    huge = Device(state="down", problem="x" * 5000, fix="y" * 5000)
    good = [Status(state="online", devices=dict.fromkeys("abcdefghijk", huge)), session(), ratings()]
    odd = [None, -1, 10**400, 1e308, "z" * 9000, [], {}, True, float("nan")]

    def spoil(value):
        if dice.random() < 0.03:
            return dice.choice(odd)
        if isinstance(value, dict):
            return {key: spoil(each) for key, each in value.items()}
        return [spoil(each) for each in value] if isinstance(value, list) else value

    for _ in range(1000):
        message = dice.choice([*good, telemetry(100), FRAME])
        payload = json.dumps(spoil(message.model_dump(mode="json"))).encode()
        payload = dice.choice([payload] * 8 + [payload[:-9], b"[" * 9999, dice.randbytes(9)])
        floor.send("a", type(message).__name__.lower().removesuffix("message"), payload)
        viewer = WallClient("staff")
        viewer.watched = ["a"]
        assert len(viewer.update(floor.look(0.1), 0).model_dump_json()) < 8000


def test_the_featured_match_stays_put_and_each_has_a_turn():
    featured = Featured()
    assert featured.choose([], [], 0) is None
    assert featured.choose(set("b"), set("b"), 1) == "b"
    turns = [featured.choose(set("abc"), set("abc"), 1 + at * TURN_S / 2) for at in range(8)]
    assert "".join(turns) == "bbaaccbb"


def test_the_featured_match_lingers_on_its_end_but_not_once_it_cannot_be_shown():
    featured = Featured()
    assert featured.choose(set("ab"), set("ab"), 0) == "a"
    assert featured.choose(set("b"), set("ab"), LINGER_S - 1) == "a"
    assert featured.choose(set("b"), set("ab"), LINGER_S) == "b"
    assert featured.choose(set("a"), set("a"), LINGER_S + 1) == "a"


def test_a_page_is_sent_only_what_changed_and_a_slow_one_only_the_newest(floor):
    viewer = WallClient("wall")
    viewer.watched = ["b"]
    floor.ride("a")
    floor.ride("b")
    first = viewer.update(floor.look(), 0)
    assert (list(first.stations), list(first.pitches), first.offers) == (["a", "b"], ["b"], {})
    assert viewer.update(floor.look(), 0.1) is None
    heartbeat = viewer.update(floor.look(), 1)
    assert (heartbeat.gym, heartbeat.stations, heartbeat.meters) == (None, {}, {})
    for watts in range(50):
        floor.say("a", telemetry(watts))
        floor.look()
    floor.send("b", "status", b"")
    late = viewer.update(floor.look(), 1.1)
    assert (late.meters["a"].power_w, late.stations, late.pitches) == (49, {"b": None}, {"b": None})


def test_an_order_is_answered_only_by_its_own_station_or_by_the_time_limit(floor):
    floor.ride("a", phase="finished")
    sent, staff = [], WallClient("staff")
    commands = StaffCommands(lambda station, command: sent.append(command))
    for number in (1, 2):
        request = WallOrder(kind="order", id=number, station="a", action="start", choices={"level": "pro"})
        commands.give(staff, request, floor.look(), 0)
    assert (sent[0].action, sent[0].level) == ("start", "pro")
    assert sent[0].if_free
    refusal = json.dumps({"id": sent[0].id, "ok": False, "error": "Busy."}).encode()
    commands.on_reply("b", refusal, False)
    commands.give_up_on_late_replies(REPLY_LIMIT_S - 1)
    assert not staff.replies
    for _ in range(2):
        commands.on_reply("a", refusal, False)
    commands.give_up_on_late_replies(REPLY_LIMIT_S)
    assert [(reply.id, reply.error[:16]) for reply in staff.replies] == [
        (1, "Busy."),
        (2, "a did not answer"),
    ]


@pytest.mark.parametrize(
    ("role", "station", "status", "broker", "reason"),
    [
        ("wall", "a", ONLINE, "connected", "Only staff"),
        ("staff", "a", ONLINE, "down", "broker"),
        ("staff", "#", ONLINE, "connected", "no such station"),
        ("staff", "a", Status(state="lost"), "connected", "not answering"),
        ("staff", "a", Status(state="online", loading=True), "connected", "still starting"),
    ],
)
def test_an_order_that_cannot_run_is_refused_with_the_reason(floor, role, station, status, broker, reason):
    floor.say("a", status)
    sent, viewer = [], WallClient(role)
    request = WallOrder(kind="order", id=1, station=station, action="stop")
    StaffCommands(lambda *letter: sent.append(letter)).give(
        viewer, request, floor.look(broker=Device(state=broker)), 0
    )
    assert not sent
    assert reason in viewer.replies[0].error


def test_a_test_with_only_a_picture_goes_on_the_wall_cut_to_size(floor):
    floor.ride(phase="finished")
    reading = Reading(picture=Measure(score=80, low=70, high=10**30, samples=40))
    floor.say("a", ratings().model_copy(update={"habits": [], "reading": reading}))
    (last,) = floor.look().gym.last_ratings
    assert last.ratings.reading.picture == Measure(score=80, low=70, high=MAX_FIGURE, samples=40)


def test_the_wall_hides_the_other_players_while_a_question_is_open():
    asking = small_pitch(FRAME.model_copy(update={"others_hidden": True}))
    assert small_pitch(FRAME).away == [[-5, 6]]
    assert (asking.home, asking.away, asking.you) == ([[1.2, 2]], [], [1.2, 2, 90])
