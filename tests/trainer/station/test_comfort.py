"""Layouts, turning and gain: what the hands and head do, and that left is left all the way through."""

import math
from dataclasses import replace

import pytest

from devices.headset.interface import Controller, HeadsetState
from profiles.comfort import Comfort, Layout
from profiles.riders import RiderProfile
from sim.codes import DT
from tests.rigs.menu import PRESS, REST, MenuDriver
from tests.rigs.station import HeldHeadset, StationRig
from trainer.angles import wrap_deg
from trainer.bus.messages import ControlsMessage, Stick
from trainer.history.database.database import open_database
from trainer.history.database.riders import add_rider
from trainer.modes.football.view import SMOOTH_DEG_S, SNAP_DEG
from trainer.modes.haptics import CHECK, ONE_HANDED_CHECKS
from trainer.station.inputs.gestures import LOFT_HOLD_S, ButtonGestures, Play

MOVER = {"left-right": "left", "right-left": "right", "left-only": "left", "right-only": "right"}
KICKER = {"left-right": "right", "right-left": "left", "left-only": "left", "right-only": "right"}

every_layout = pytest.mark.parametrize("layout", list(Layout))


def held(side, **controls):
    return HeadsetState(**{side: Controller(**controls)})


def asked(layout, *states, step_s=DT, **play):
    hands = ButtonGestures(layout, REST)
    return [hands.read(state, Play(**play), at * step_s) for at, state in enumerate((REST, *states))][1:]


def requests(*arguments, **keywords):
    names = ("pass_", "loft", "shoot", "tackle")
    return [name for each in asked(*arguments, **keywords) for name in names if getattr(each.controls, name)]


@every_layout
def test_every_layout_moves_sprints_and_opens_the_body(layout):
    (each,) = asked(layout, held(MOVER[layout], stick_y=1, trigger=1, squeeze=1))
    assert each.controls == ControlsMessage(move=Stick(forward=1), sprint=True, open_body=True, look_deg=0)


@pytest.mark.parametrize("layout", [Layout.LEFT_RIGHT, Layout.RIGHT_LEFT])
def test_two_controllers_have_a_button_for_each_request(layout):
    buttons = [
        held(hand[layout], **{each: True}) for hand in (KICKER, MOVER) for each in ("primary", "secondary")
    ]
    assert requests(layout, *buttons) == ["pass_", "shoot", "tackle", "loft"]


@pytest.mark.parametrize("layout", [Layout.LEFT_ONLY, Layout.RIGHT_ONLY])
def test_one_controller_has_all_four_requests_and_the_other_is_ignored(layout):
    lower, upper = held(MOVER[layout], primary=True), held(MOVER[layout], secondary=True)
    assert requests(layout, lower, lower, REST, REST) == ["pass_"]
    assert requests(layout, lower, lower, REST, step_s=LOFT_HOLD_S + 0.01) == ["loft"]
    assert requests(layout, upper) == ["shoot"]
    hands = ButtonGestures(layout, REST)
    assert all(hands.read(upper, Play(is_defending), 0).controls.tackle for is_defending in (True, False))
    other = held("left" if MOVER[layout] == "right" else "right", stick_y=1, trigger=1, secondary=True)
    assert asked(layout, other)[0].controls == ControlsMessage(look_deg=0)


@every_layout
def test_a_stick_pressed_in_turns_faces_upfield_and_pauses_but_not_one_clicked_in_a_run(layout):
    pushes = [{}, {"stick_x": -1}, {"stick_y": 1}, {"stick_y": -1}]
    _, left, forward, back = asked(
        layout, *(held(KICKER[layout], stick_click=True, **each) for each in pushes)
    )
    assert (left.controls, forward.upfield, back.pause) == (ControlsMessage(turn=1, look_deg=0), True, True)
    running = [held(KICKER[layout], stick_y=-1, stick_click=click) for click in (False, True, True)]
    assert not any(each.pause for each in asked(layout, *running))


@every_layout
def test_pass_and_the_grip_act_in_the_tick_they_are_pressed_as_the_ball_comes(layout):
    pressed = held(KICKER[layout], primary=True, squeeze=1)
    first, long_held, let_go = asked(layout, pressed, pressed, REST, is_receiving=True, step_s=1)
    assert first.controls == long_held.controls == ControlsMessage(pass_=True, open_body=True, look_deg=0)
    assert let_go.controls == ControlsMessage(look_deg=0)


def test_each_squeeze_is_one_press_though_the_hand_shakes_or_the_other_holds_the_bars():
    def open_body(*squeezes):
        states = [HeadsetState(left=Controller(squeeze=a), right=Controller(squeeze=b)) for a, b in squeezes]
        return [int(each.controls.open_body) for each in asked(Layout.LEFT_RIGHT, *states)]

    assert open_body((0, 0.45), (0, 0.55), (0, 0.45), (0, 0.55), (0, 0.2)) == [0, 1, 1, 1, 0]
    assert open_body((1, 0), (1, 0), (1, 1), (1, 1), (1, 0)) == [1, 1, 0, 1, 1]


@every_layout
@pytest.mark.parametrize("click", [False, True])
def test_a_flick_that_answers_does_nothing_else_even_if_it_clicks_the_stick(layout, click):
    flick = held(MOVER[layout], stick_x=-1, stick_click=click)
    answering, resumed = ButtonGestures(layout, REST), Play()
    answering.read(REST, resumed, 0)
    for play in (Play(is_asking=True), resumed):
        assert answering.read(flick, play, 0) == (
            ControlsMessage(move=Stick(left=1), look_deg=0),
            False,
            False,
        )


@pytest.mark.parametrize("layout", [Layout.LEFT_ONLY, Layout.RIGHT_ONLY])
def test_a_turn_under_way_answers_no_question_and_the_stick_still_pauses(layout):
    hands, side, asking = ButtonGestures(layout, REST), MOVER[layout], Play(is_asking=True)
    hands.read(REST, Play(), 0)
    assert hands.read(held(side, stick_x=1, stick_click=True), Play(), 0).controls.turn == -1
    for click in (True, False):
        assert hands.read(held(side, stick_x=1, stick_click=click), asking, 0).controls.move == Stick()
    hands.read(REST, asking, 0)
    assert hands.read(held(side, stick_y=-1, stick_click=True), asking, 0).pause


def playing(folder, team="home", **comfort):
    with open_database(folder, create=True) as database:
        add_rider(database, RiderProfile(name="Sam", comfort=Comfort(**comfort)))
    headset = HeldHeadset()
    menu = MenuDriver(
        StationRig(None, headset, data_dir=folder, rider="Sam", team=team, cues="always"), headset
    )
    menu.tap(PRESS)
    return menu


def push_pressed_in(menu, side="right", seconds=0.2, **push):
    menu.hold(held(side, stick_click=True))
    menu.hold(held(side, stick_click=True, **push), seconds)
    menu.hold(REST, 2 * DT)


@pytest.mark.engine
@pytest.mark.parametrize(
    ("layout", "team", "looked_deg"),
    [
        (layout, team, looked_deg * (-1) ** at)
        for at, layout in enumerate(Layout)
        for team, looked_deg in (("home", 50), ("away", -50))
    ],
)
def test_sides_agree_from_head_to_sim_to_arrow_to_buzz_in_a_turned_view(layout, team, looked_deg, tmp_path):
    menu = playing(tmp_path, team, layout=layout, yaw_gain=1.5)
    rig, other_side = menu.rig, "right" if looked_deg > 0 else "left"
    push_pressed_in(menu, KICKER[layout], stick_x=-1)
    view_deg = wrap_deg({"home": 0, "away": 180}[team] + SNAP_DEG)
    assert menu.scene.frame.view_deg == view_deg

    menu.hold(replace(REST, head_yaw_deg=looked_deg), 2.5)
    assert wrap_deg(rig.you.gaze_deg - view_deg) == looked_deg * menu.scene.yaw_gain == looked_deg * 1.5
    rig.play_until(lambda: rig.newest("frame").cues.arrow, limit_s=120)
    assert rig.newest("frame").cues.arrow == other_side
    rig.sent["event"].clear()
    while not any(event.kind == "check" for event in rig.sent["event"]):
        assert rig.station.phase == "playing"
        rig.sent["event"].clear()
        menu.headset.buzzes.clear()
        rig.play(DT)
    (passed, check), (buzz,) = rig.sent["event"][-2:], menu.headset.buzzes
    pattern = ONE_HANDED_CHECKS[other_side] if layout.is_one_handed else CHECK
    assert (passed.kind, check.side, buzz.seconds) == ("pass", other_side, pattern.pulses[0].seconds)
    assert buzz.hand == (MOVER[layout] if layout.is_one_handed else other_side)

    rig.play_until(lambda: rig.newest("frame").ball.owner is not None, limit_s=20)  # he meets a pass himself
    menu.hold(held(MOVER[layout], stick_x=-1), 1)
    start = rig.you
    rig.play(0.2)
    ran_deg = math.degrees(math.atan2(rig.you.y_m - start.y_m, rig.you.x_m - start.x_m))
    assert wrap_deg(ran_deg - view_deg) == pytest.approx(90, abs=15)
    assert menu.scene.frame.view_deg == view_deg
    rig.close()


@pytest.mark.engine
def test_smooth_turning_shades_the_edge_and_one_push_faces_up_the_pitch_again(tmp_path):
    menu = playing(tmp_path, turning="smooth")
    still = menu.scene.vignette
    push_pressed_in(menu, seconds=0.5, stick_x=1)
    assert menu.scene.frame.view_deg == pytest.approx(-SMOOTH_DEG_S / 2)
    assert menu.scene.vignette > still + 0.4
    push_pressed_in(menu, stick_y=1)
    assert menu.scene.frame.view_deg == 0
    push_pressed_in(menu, stick_y=-1)
    assert (menu.rig.station.phase, menu.panel.chosen, menu.scene.vignette) == ("paused", 0, 0)
    menu.rig.close()


@pytest.mark.engine
@pytest.mark.parametrize("vignette", [True, False])
def test_a_sprint_shades_the_edge_unless_that_is_off(vignette, tmp_path):
    menu = playing(tmp_path, vignette=vignette)
    menu.rig.play_until(lambda: menu.rig.newest("frame").play == "play", limit_s=10)
    menu.hold(held("left", stick_x=1, trigger=1), 2)
    assert (menu.scene.vignette > 0.2) == vignette
    menu.rig.close()


@pytest.mark.engine
def test_the_input_topic_turns_the_view_and_its_glance_is_not_multiplied(tmp_path):
    menu = playing(tmp_path, yaw_gain=2)
    rig = menu.rig
    for payload in (b'{"turn": -1}', b"{}") * 2:
        rig.station.on_input(payload, rig.now_s)
    rig.play(0.2, controls={"look_deg": 80})
    assert (rig.newest("frame").view_deg, rig.you.gaze_deg) == (-2 * SNAP_DEG, 80 - 2 * SNAP_DEG)
    rig.close()


@pytest.mark.engine
def test_frames_carry_each_players_move_and_who_is_in_focus():
    rig = StationRig()
    rig.command("start")
    rig.play(8)
    players = rig.newest("frame").players
    assert len({player.move for player in players}) > 1
    assert 0 < sum(player.in_focus for player in players) < len(players)
