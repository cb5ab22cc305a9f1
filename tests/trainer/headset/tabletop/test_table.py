"""The table, through a whole station on the test's own clock."""

import math
from dataclasses import replace

import pytest

from devices.headset.interface import Controller, HeadsetState, Ray
from sim.codes import DT, TICKS_PER_S
from tests.rigs.menu import PAUSE
from tests.rigs.station import HeldBike
from tests.rigs.tabletop import TableDriver, at_board, at_pitch, in_rider_space, short_game, towards
from trainer.headset.tabletop.note_editor import LOOK_EVERY_S
from trainer.headset.tabletop.tabletop import LEFT_ALONE_S
from trainer.review.frames import FRAME_TICKS
from trainer.review.notes import Note
from trainer.station.headset_ui import CHOOSING_S
from trainer.station.inputs.pedals import MEANT_S, REST_S

pytestmark = pytest.mark.engine

OPEN_GRASS = ((-48, 30), (-40, 31))


@pytest.fixture
def at(tmp_path):
    return TableDriver(tmp_path)


def place(spot):
    return pytest.approx((spot.x_m, spot.y_m), abs=0.02)


@pytest.mark.parametrize("hand", ["left", "right"])
def test_one_controller_circles_a_player_and_draws_an_arrow_into_the_file(tmp_path, hand):
    at = TableDriver(tmp_path, hand=hand)
    at.drag(at_board(at.table, at.table.board.timeline, 0.5))
    frame = at.table.before
    keeper = frame.players[0]
    at.draw((keeper.x_m + 1, keeper.y_m), (keeper.x_m + 1, keeper.y_m + 2.5))  # a shaky tap
    at.draw(OPEN_GRASS[0], (-45, 10), (keeper.x_m, keeper.y_m - 1))
    [note] = at.library.notes(at.id)
    circle, arrow = note.marks
    assert (note.tick, note.source) == (15 * TICKS_PER_S, "headset")
    assert (circle.at.player, arrow.start.player, arrow.end.player) == (0, None, 0)
    assert (keeper.x_m, keeper.y_m) == place(circle.at)
    assert OPEN_GRASS[0] == place(arrow.start)
    assert at.table.marks == note.marks
    assert {buzz.hand for buzz in at.menu.headset.buzzes} == {hand}


def test_pointing_right_is_the_goal_that_home_attacks_until_the_table_is_turned(at):
    def cursor(ahead, left):
        at.hold(aim=towards((1.15 + ahead * math.sqrt(3) / 2, left, -0.3 + ahead / 2)))
        return at.table.cursor.x_m, at.table.cursor.y_m

    assert cursor(0.3, -0.6) == pytest.approx((50, 25), abs=0.05)
    assert cursor(-0.3, 0.6) == pytest.approx((-50, -25), abs=0.05)
    at.press("Turn")
    x_m, y_m = cursor(0.35, 0.2)
    assert x_m > 40
    assert y_m > 20


@pytest.mark.parametrize(("stick_x", "stick_y"), [(1, 0), (-1, 0), (0, 1)])
def test_the_gripped_spot_stays_under_the_cursor_and_marks_land_where_they_are_aimed(at, stick_x, stick_y):
    at.press("Zoom", "Zoom")
    at.hold(aim=at_pitch(at.table, 0, 0), squeeze=1)
    ray, before = at_pitch(at.table, -3, 4), at.table
    at.hold(0.3, aim=ray, squeeze=1, stick_x=stick_x, stick_y=-stick_y)
    assert in_rider_space(at.table, 0, 0) == pytest.approx(in_rider_space(before, -3, 4), abs=1e-3)
    assert at.table.pitch_to_top[10] != before.pitch_to_top[10]
    if stick_x:  # pushed right, it turns clockwise
        assert at.table.pitch_to_top[4] * stick_x < 0
    at.draw((4, -4), (5, 3.5))
    assert place(at.marks[0].start) == (4, -4)


@pytest.mark.parametrize(("height_m", "circled"), [(0.2, [0]), (1.6, [0]), (3, [])])
def test_pointing_at_any_part_of_a_player_means_him(at, height_m, circled):
    keeper = at.table.before.players[0]
    at.drag(towards(in_rider_space(at.table, keeper.x_m, keeper.y_m, height_m * at.table.figure_size)))
    assert [mark.at.player for mark in at.marks] == circled


def test_a_ray_off_the_table_or_from_under_it_draws_nothing(at):
    for ray in (None, towards((1.15, 1, -0.3)), Ray((1.15, 0, -1), (0, 0, 1)), Ray((0, 0, 0), (-1, 0, 0))):
        at.drag(ray)
        assert at.table.cursor is None
    assert at.marks == []


def test_play_runs_between_frames_at_each_speed_and_pauses_on_a_frame(at):
    at.tap(primary=True)
    for push, speed in ((0, 1), (1, 2), (1, 2), (-1, 1), (-1, 0.5), (-1, 0.25)):
        at.tap(stick_y=push)
        start = at.table.tick
        at.hold(0.25)
        assert at.table.tick - start == pytest.approx(15 * speed)
    assert at.table.before.tick < at.table.tick < at.table.after.tick
    at.tap(primary=True)
    at.hold(0.1)
    assert (at.table.tick % FRAME_TICKS, at.table.after) == (0, None)


def test_the_stick_scrubs_to_either_end_and_play_then_starts_again(at):
    at.hold(4, stick_x=1)
    assert (at.table.played, at.table.clock) == (1, "0:30.0 / 0:30.0")
    at.tap(primary=True)
    assert at.table.tick < FRAME_TICKS
    at.hold(0.1, stick_x=-1)
    assert at.table.tick == 0


def test_a_note_from_the_phone_appears_at_its_moment_and_can_be_jumped_to(at):
    at.library.put_note(at.id, Note(id="phone", tick=31, text="Turn <b>now</b>"))
    at.hold(LOOK_EVERY_S + 0.1)
    assert at.table.board.notes == ()
    assert ("note", 0.02) in at.table.board.pips
    at.press("▶▶")
    assert (at.table.tick, at.table.board.notes) == (31, ("Turn <b>now</b>",))
    at.press("▶▶")
    assert at.table.tick in {event.tick for event in short_game().story.events}
    assert at.table.board.event
    at.press("◀◀")
    assert at.table.tick == 31


def test_b_drops_a_stroke_and_so_does_taking_the_headset_off(at):
    ray = at_pitch(at.table, *OPEN_GRASS[0])
    for interruption in (HeadsetState(right=Controller(aim=ray, trigger=1, secondary=True)), None):
        at.hold(aim=ray)
        at.hold(aim=ray, trigger=1)
        assert at.table.stroke
        at.menu.hold(interruption)
        at.hold(aim=ray, trigger=1)
        at.hold(3 * DT, aim=ray)
        assert (at.table.stroke, at.marks) == (None, [])


def test_the_hand_on_the_bars_does_not_take_the_beam_until_it_presses(at):
    right, left = (Controller(aim=at_pitch(at.table, *spot)) for spot in OPEN_GRASS)
    for resting, spot in ((left, 0), (replace(left, squeeze=1), 0), (replace(left, trigger=1), 1)):
        at.menu.hold(HeadsetState(left=resting, right=right))
        assert OPEN_GRASS[spot] == place(at.table.cursor)


def test_pedalling_and_the_menu_button_start_nothing_but_a_command_closes_the_table(tmp_path):
    bike = HeldBike()
    bike.connect(0)
    at = TableDriver(tmp_path, bike=bike)
    at.hold(REST_S + 0.2)
    bike.power_w = 200
    at.rig.now_s += CHOOSING_S
    at.hold(MEANT_S + 0.5)
    at.menu.tap(PAUSE)
    assert (at.rig.station.phase, bike.load) == ("idle", None)
    at.rig.disk.is_stuck = True
    at.draw(*OPEN_GRASS)
    at.rig.send("start")
    at.hold(2 * DT)
    at.rig.disk.is_stuck = False
    at.rig.disk.catch_up()
    at.hold(5 * DT)
    assert (at.rig.station.phase, at.table, len(at.marks)) == ("playing", None, 1)
    at.rig.close()


def test_a_table_left_alone_gives_way_to_the_menu(at):
    at.menu.hold(None)
    at.rig.now_s += LEFT_ALONE_S
    at.rig.play(0.1)
    at.hold(3 * DT)
    assert at.menu.panel.title == "Saved games"
