import pytest

from profiles.names import TeamName
from sim.codes import EventKind
from trainer.bus.messages import Cues, Event, Frame, FrameBall, FramePlayer, Pitch, Score
from trainer.review.frames import FrameRecorder
from trainer.review.note_context import read_notes
from trainer.review.notes import Arrow, Circle, Note, NoteSpot
from trainer.review.saved_game import GameEvents, GameHeader, SavedGame
from trainer.review.wording import HAPPENINGS, moment, place

PITCH = Pitch(length_m=105, width_m=68)
PLAYERS = [("home", 1, -50, 0), ("home", 8, 0, 12), ("home", 9, 30, 0), ("away", 4, 32, 1)]


def frame(tick, owner, play):
    still = {"facing_deg": 0, "gaze_deg": 0, "burst": 100, "energy": 100}
    players = [
        FramePlayer(id=index, team=team, number=number, keeper=number == 1, x_m=x_m, y_m=y_m, **still)
        for index, (team, number, x_m, y_m) in enumerate(PLAYERS)
    ]
    ball = FrameBall(x_m=0, y_m=12, z_m=0, owner=owner)
    scene = {"score": Score(), "pitch": PITCH, "ball": ball, "players": players, "cues": Cues()}
    return Frame(tick=tick, clock_s=tick / 60, play=play, you=1, view_deg=0, **scene)


def read(tick, *marks, events=(), owner=1, play="play"):
    frame_table = FrameRecorder(frame(600, owner, play)).table()
    about = GameHeader(
        name="x",
        made_at=0,
        origin="tracked",
        last_tick=700,
        score=Score(),
        cast=frame_table.cast,
        recipe=None,
    )
    story = [
        Event(kind=kind, session="", tick=at, clock_s=0, player=by, other=to) for kind, at, by, to in events
    ]
    (reading,) = read_notes(
        SavedGame(about, frame_table, GameEvents(events=story), notes=(Note(id="n", tick=tick, marks=marks),))
    )
    return reading


def test_marks_name_players_or_the_grass():
    you, striker = NoteSpot(x_m=0, y_m=12, player=1), NoteSpot(x_m=30, y_m=0, player=2)
    marks = (
        Arrow(start=you, end=striker),
        Arrow(start=striker, end=NoteSpot(x_m=37, y_m=1)),
        Circle(at=striker, radius_m=3),
    )
    reading = read(
        600, *marks, Circle(at=NoteSpot(x_m=-30, y_m=-30)), Circle(at=NoteSpot(x_m=-50, y_m=0, player=0))
    )
    assert [mark.words for mark in reading.marks] == [
        "An arrow of 32 m from you (home 8) to home 9.",
        "An arrow of 7 m from home 9 to the space in the away penalty area, 5 m from away 4.",
        "A circle round home 9, in the centre of home's attacking third, with away 4 inside it.",
        "A circle round the space on home's right wing, in the defensive third.",
        "A circle round home 1 (keeper), in the home penalty area.",
    ]
    assert [(end.player.number, end.player.you) for end in reading.marks[0].points_at] == [
        (8, True),
        (9, False),
    ]


def test_the_ball_follows_events_between_two_frames():
    events = [("reception", 540, 1, 0), ("touch", 570, 1, None), ("pass", 603, 1, 2), ("recovery", 609, 3, 1)]
    before, during, after = (read(tick, events=events) for tick in (602, 603, 611))
    assert before.ball == "You (home 8) had the ball, in home's left half-space, in the middle third."
    assert before.just_happened == ("1.0 s before, you (home 8) received the ball from home 1 (keeper).",)
    assert during.ball == "Nobody had the ball: a pass from you (home 8) to home 9 was on its way."
    assert (during.had_ball, after.had_ball.number, len(after.just_happened)) == (None, 4, 3)


def test_a_quiet_spell_a_stoppage_and_an_unknown_event_are_still_told():
    reading = read(600, events=[("pass", 0, 1, None), ("nut_meg", 6, 2, None)], owner=None, play="throw_in")
    assert reading.just_happened == ("9.9 s before, nut meg by home 9.",)
    assert reading.ball == "Play had stopped for a throw-in."
    assert read(600, owner=None).ball.startswith("Nobody had the ball: it was loose")


def test_every_event_of_the_engine_has_its_words():
    assert {kind.name.lower() for kind in EventKind} <= set(HAPPENINGS)


@pytest.mark.parametrize(
    ("x_m", "y_m", "side", "words"),
    [
        (30, 30, "home", "on home's left wing, in the attacking third"),
        (30, 30, "away", "on away's right wing, in the defensive third"),
        (3, -3, "home", "in the centre circle"),
        (14, 0, "away", "in central midfield"),
        (53, 1, "home", "in the away goal"),
        (-53, 9, "home", "behind the home goal line"),
        (0, -35, "away", "over away's left touchline"),
    ],
)
def test_places_are_told_as_a_team_sees_them(x_m, y_m, side, words):
    assert place(PITCH, x_m, y_m, TeamName(side)) == words


def test_a_moment_never_shows_sixty_seconds():
    assert [moment(tick) for tick in (0, 606, 3599, 324_000)] == ["0:00.0", "0:10.1", "1:00.0", "90:00.0"]
