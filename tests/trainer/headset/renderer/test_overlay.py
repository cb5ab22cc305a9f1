import math
import random
from typing import get_args

import numpy as np
import pytest

from devices.headset import poses
from profiles.comfort import Comfort, Layout
from profiles.habits import HABITS
from profiles.settings import Settings
from tests.rigs.moments import READING
from tests.rigs.programs import require
from tests.rigs.scripted_station import WORKOUT
from trainer.bus.messages import (
    Cues,
    DrillProgress,
    EffortCue,
    Frame,
    FrameBall,
    Habit,
    Pitch,
    Reading,
    RepVerdict,
    Score,
)
from trainer.bus.messages.hud import Competitor, Figures, Hud, QuestionHud, Scoreboard
from trainer.coach.focus import ALL_MET, LESSONS
from trainer.headset.menu.controls_page import controls_page
from trainer.headset.menu.menu import HINT
from trainer.headset.menu.state import MenuState
from trainer.headset.scene import Panel, Row, Scene
from trainer.station import hud
from trainer.text import EFFORT_CALLS, clock

pytest.importorskip("moderngl", reason="needs the headset extra")

from devices.headset.renderer import SRGB8_ALPHA8, Eye
from trainer.headset.renderer.overlay import Overlay, habits, palette
from trainer.headset.renderer.overlay.atlas import Atlas
from trainer.headset.renderer.overlay.painter import SheetPainter
from trainer.headset.renderer.overlay.panel import MENU_WIDTH
from trainer.headset.renderer.overlay.text_layout import TextLayout

SIZE = 400
HALF_VIEW_RAD = math.radians(40)
LENS = poses.projection(-HALF_VIEW_RAD, HALF_VIEW_RAD, -HALF_VIEW_RAD, HALF_VIEW_RAD)
RIGHT_DEG = np.degrees(np.arctan(np.linspace(-1, 1, SIZE) * math.tan(HALF_VIEW_RAD)))  # of each column
UP_DEG = RIGHT_DEG  # of each row, from the bottom
LEFT_EYE_M, RIGHT_EYE_M = 0.032, -0.032
BACKDROP = (0.2, 0.4, 0.2, 1)
GL_FRAMEBUFFER_SRGB = 0x8DB9


@pytest.fixture(scope="module")
def gl():
    require("monado-service")  # it comes with OpenGL on the CPU
    from devices.headset.egl import open_graphics

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EGL_PLATFORM", "surfaceless")
        gl = open_graphics().gl
    gl.enable_direct(GL_FRAMEBUFFER_SRGB)
    return gl


class View:
    def __init__(self, gl):
        self._gl, self._overlay, self._now_s = gl, Overlay(), 0
        self._painter = SheetPainter(gl, self._overlay.atlas)
        self._target = gl.framebuffer(gl.texture((SIZE, SIZE), 4, internal_format=SRGB8_ALPHA8))

    def __call__(self, scene, head=None, eye_m=0, after_s=10):
        head = np.eye(4) if head is None else head
        if scene:
            self._overlay.load(scene)
        self._now_s += after_s
        self._overlay.prepare(self._now_s, head)
        self._target.use()
        self._target.clear(*BACKDROP)
        head_to_clip = LENS @ poses.upright(0, -eye_m, 0, 0)
        eye = Eye(head_to_clip @ poses.inverse(head), head_to_clip, self._target)
        self._painter.draw(self._overlay.sheets(), eye)
        assert self._gl.error == "GL_NO_ERROR"
        return np.frombuffer(self._target.read(), np.uint8).reshape(SIZE, SIZE, 3).astype(int)


@pytest.fixture
def view(gl):
    return View(gl)


def head(yaw_deg=0, pitch_deg=0, roll_deg=0):
    pitch, roll = math.radians(pitch_deg) / 2, math.radians(roll_deg) / 2
    nodded = poses.from_openxr((math.sin(pitch), 0, 0, math.cos(pitch)), (0, 0, 0))
    tilted = poses.from_openxr((0, 0, math.sin(roll), math.cos(roll)), (0, 0, 0))
    return poses.upright(0, 0, 0, yaw_deg) @ nodded @ tilted


def playing(clock_s=0, score=(0, 0), cues=None, tank=1, vignette=0, panel=None, **shown):
    frame = Frame(
        tick=0,
        clock_s=clock_s,
        play="play",
        score=Score(home=score[0], away=score[1]),
        pitch=Pitch(length_m=105, width_m=68),
        ball=FrameBall(x_m=0, y_m=0, z_m=0, owner=None),
        players=[],
        you=None,
        view_deg=0,
        cues=Cues(**cues or {}),
    )
    home, away = Competitor(name="Home", points=score[0]), Competitor(name="Away", points=score[1])
    scoreboard = Scoreboard(home=home, away=away, clock=clock(clock_s))
    shown = Hud(scoreboard=scoreboard, call=EFFORT_CALLS.get(frame.cues.effort), **shown)
    return Scene(frame=frame, tank=tank, vignette=vignette, panel=panel, hud=shown)


def menu(count, chosen=0, **rest):
    rows = [Row(label=f"Row {number}", value=str(number)) for number in range(count)]
    return Scene(panel=Panel(title="Menu", rows=rows, chosen=chosen, **rest))


def rated(score):
    return [
        Habit(
            id=name,
            value=None if score is None else 0.5,
            reference=reference.value,
            score=score,
            samples=9,
            unit=reference.unit,
            basis=reference.basis,
        )
        for name, reference in HABITS.references.items()
    ]


def inked(image, ink):
    return (abs(image - 255 * np.array(ink[:3]) ** (1 / 2.2)) < 12).all(axis=2)


def covered(image):
    return (image != image[0, 0]).any(axis=2)


def where(mask):
    """The bearings of the pixels: to the right, and up."""
    rows, columns = np.nonzero(mask)
    return RIGHT_DEG[columns], UP_DEG[rows]


def test_nothing_is_drawn_before_the_first_scene(view):
    assert not covered(view(None)).any()


@pytest.mark.parametrize("cue", ["arrow", "check"])
@pytest.mark.parametrize(("side", "sign"), [("left", -1), ("right", 1)])
def test_a_shoulder_cue_is_low_on_its_side_in_both_eyes_wherever_the_head_is(view, cue, side, sign):
    middles = []
    for eye_m in (LEFT_EYE_M, RIGHT_EYE_M):
        right, up = where(inked(view(playing(cues={cue: side}), head(70, -30, 10), eye_m), palette.CUE))
        assert 7 < (sign * right).min() < (sign * right).max() < 25
        assert -25 < up.min() < up.max() < -9
        middles.append(right.mean())
    distance_m = (LEFT_EYE_M - RIGHT_EYE_M) / math.radians(middles[0] - middles[1])
    assert 1 < distance_m < 2


@pytest.mark.parametrize(("side", "sign"), [("left", -1), ("right", 1)])
def test_the_arrow_points_outwards(view, side, sign):
    heights = inked(view(playing(cues={"arrow": side})), palette.CUE).sum(axis=0)
    outwards = heights[heights > 0][::sign]
    assert outwards[-1] < outwards[1] < outwards.max()
    assert outwards.argmax() > len(outwards) / 2


def test_the_shoulder_cues_fade_with_their_strength_and_the_effort_call_does_not(view):
    bare = view(playing(cues={"effort": "run"}))
    cues = {"arrow": "left", "check": "left", "effort": "run"}
    full, faint, gone = (abs(view(playing(cues=cues | {"strength": s})) - bare).sum() for s in (1, 0.3, 0))
    assert full / 2 > faint > gone == 0


def test_each_effort_has_its_own_call(view):
    images = [view(playing(cues={"effort": effort})) for effort in get_args(EffortCue)]
    assert all(inked(image, palette.EFFORT).any() for image in images)
    assert len({image.tobytes() for image in images}) == len(images)


@pytest.mark.parametrize("pitch_deg", [10, 0, -10, -22, -30, -65])
def test_the_call_is_always_in_view_and_nothing_covers_the_horizon_or_a_ball_being_watched(view, pitch_deg):
    scene = playing(
        cues={"effort": "press"},
        headline="word " * 99,
        workout=hud.workout(WORKOUT).model_copy(update={"line": "W" * 255}),
    )
    image = view(scene, head(pitch_deg=pitch_deg))
    assert inked(image, palette.EFFORT).any()
    _, up = where(covered(image))
    assert abs(up + pitch_deg).min() > 4
    if pitch_deg < 0:
        assert up.min() > 5


def test_the_figures_ignore_a_shoulder_check_and_follow_a_head_that_stays(view):
    scene = playing()
    ahead = view(scene)
    for _ in range(5):
        assert not covered(view(scene, head(100), after_s=0.1)).any()
    assert (view(scene, after_s=0.1) == ahead).all()
    for _ in range(12):
        turned = view(scene, head(100), after_s=0.25)
    assert where(covered(turned))[0].mean() == pytest.approx(0, abs=1.5)


def test_the_figures_stay_level_when_the_head_tilts(view):
    image = view(playing(), head(roll_deg=15))
    (home_right, home_up), (away_right, away_up) = (
        np.mean(where(inked(image, ink)), axis=1) for ink in (palette.HOME, palette.AWAY)
    )
    assert math.degrees(math.atan2(away_up - home_up, away_right - home_right)) == pytest.approx(-15, abs=1.5)


def test_every_figure_shows_and_unknown_is_not_zero(view):
    figures = [(None, None, None), (0, None, None), (None, None, 0), (None, 200, None)]
    scenes = [playing(figures=hud.figures(*each)) for each in figures] + [
        playing(workout=hud.workout(WORKOUT))
    ]
    scenes += [playing(clock_s=1), playing(score=(1, 0)), playing(score=(0, 1)), playing(headline="Corner")]
    assert len({view(scene).tobytes() for scene in scenes}) == len(scenes)


def test_the_tank_slides_to_its_level_and_reddens_near_empty(view):
    def length(tank, ink=palette.GOOD, after_s=10):
        return inked(view(playing(tank=tank), after_s=after_s), ink).any(axis=0).sum()

    full, sliding, half = length(1), length(0.5, after_s=0.08), length(0.5)
    assert full > sliding > half == pytest.approx(full / 2, abs=2)
    assert length(0.15) == 0
    assert length(0.15, palette.POOR) > length(0, palette.POOR)


def test_the_vignette_closes_gradually_and_leaves_the_middle_clear(view):
    clear = view(playing())
    closing, closed = view(playing(vignette=1), after_s=0.08), view(playing(vignette=1))
    assert clear.sum() > closing.sum() > closed.sum()
    assert closed[0, 0].sum() == closed[-1, -1].sum() == 0
    middle = slice(SIZE * 2 // 5, SIZE * 3 // 5)
    assert (closed[middle, middle] == clear[middle, middle]).all()
    assert (view(playing()) == clear).all()


def lit_up_deg(image):
    return UP_DEG[inked(image, palette.CHOSEN).sum(axis=1) > SIZE / 3].mean()


def test_the_chosen_row_is_lit_and_a_long_menu_scrolls_to_keep_it_in_view(view):
    short = [lit_up_deg(view(menu(9, chosen))) for chosen in range(9)]
    assert (np.diff(short) < -2).all()
    images = [view(menu(20, chosen)) for chosen in range(20)]
    assert all(short[-1] <= lit_up_deg(image) <= short[0] for image in images)
    assert len({image.tobytes() for image in images}) == 20


def test_the_panel_stands_still_and_no_cue_covers_it(view):
    panel = menu(4).panel
    ahead = view(playing(panel=panel))
    assert (view(playing(cues={"arrow": "left", "effort": "run"}, panel=panel)) == ahead).all()
    assert not covered(view(playing(panel=panel), head(120))).any()
    assert (view(playing(panel=panel, headline="The bike is away")) != ahead).any()


def test_the_habits_and_four_rows_fit_in_view_with_a_bar_for_each_that_was_measured(view):
    image = view(menu(4, 3, habits=rated(90), text="A long tip. " * 30, hint="Press"))
    right, up = where(covered(image))
    assert max(abs(right).max(), abs(up).max()) < 30
    assert lit_up_deg(image) < -15

    def bars(image):
        rows = inked(image, palette.GOOD).sum(axis=1) > 18
        return (np.diff(rows[UP_DEG < 15].astype(int)) == 1).sum()

    assert bars(image) == 7
    assert bars(view(menu(4, habits=rated(None)))) == 0


def test_all_four_rows_under_the_habits_show_at_once(view):
    lit = [lit_up_deg(view(menu(4, chosen, habits=rated(90)))) for chosen in range(4)]
    assert (np.diff(lit) < -2).all()


def test_the_menus_hint_fits_on_its_line(gl):
    assert TextLayout(Atlas()).fit(HINT, MENU_WIDTH).endswith("back.")


def test_joiners_and_direction_marks_are_not_drawn(gl):
    assert TextLayout(Atlas()).fit("a\u200db\u200f", MENU_WIDTH) == "ab"


def test_the_longest_tip_is_shown_to_its_end(view):
    tip = f"Work on: Shoulder check. {ALL_MET} {max((lesson.tip for lesson in LESSONS.values()), key=len)}"
    one, other = (view(menu(4, habits=rated(90), text=tip + end)) for end in "!?")
    assert (one != other).any()


@pytest.mark.parametrize("layout", list(Layout))
def test_the_controls_are_shown_to_their_end(view, layout):
    text = controls_page(MenuState(Settings(), comfort=Comfort(layout=layout))).text
    one, other = (view(menu(2, text=text + end)) for end in "!?")
    assert (one != other).any()


def test_a_target_is_never_called_what_pros_do():
    assert set(habits.BASES) == set(get_args(Habit.model_fields["basis"].annotation))
    assert "target" in habits.BASES["target"]
    assert "pro" not in habits.BASES["target"]


@pytest.mark.parametrize(
    "text", ["W" * 60, "李小龍🚴\0\n\x1b\u202eمرحب" * 5, "e" + "\u0301" * 59, "x " * 5000, " "]
)
def test_odd_text_stays_on_the_panel(view, text):
    panel = Panel(title=text, text=text, hint=text, rows=[Row(label=text, value=text), Row(label=text)])
    right, up = where(covered(view(Scene(panel=panel))))
    plain, _ = where(covered(view(menu(1))))
    assert (right.min(), right.max()) == (plain.min(), plain.max())
    assert up.min() > -30


def test_wrapping_loses_nothing_without_saying_so(gl):
    pen, dice = TextLayout(Atlas()), random.Random(5)
    for _ in range(200):
        text = "".join(dice.choices("WAVil.éЖ李   ", k=dice.randrange(90)))
        width, most = dice.uniform(6, 50), dice.randint(1, 4)
        lines = pen.wrap(text, width, most)
        assert len(lines) <= most
        assert all(pen.width(line) <= width + 0.3 for line in lines)  # a line's last pair is not kerned
        shown, whole = "".join(lines).replace(" ", ""), text.replace(" ", "")
        assert shown == whole or (shown.endswith("…") and whole.startswith(shown[:-1]))


def test_a_full_atlas_shows_question_marks_and_keeps_its_letters(gl):
    atlas = Atlas()
    first = atlas.glyph("é")
    glyphs = [atlas.glyph(chr(code)) for code in (*range(0xC0, 0x500), *range(0x1E00, 0x2400))]
    assert len(set(glyphs)) >= 800
    assert atlas.glyph("♞") == atlas.glyph("?")
    assert atlas.glyph("é") == first != atlas.glyph("?")


def test_a_drills_card_shows_only_between_reps_and_tells_its_verdict_by_shape(view):
    def lit_below_the_horizon(stage, success=True):
        verdict = RepVerdict(success=success, reason="a reason")
        drill = DrillProgress(name="", title="", brief="", rep=1, reps=2, stage=stage, verdict=verdict)
        return (view(Scene(hud=Hud(drill=hud.drill(drill)))).max(axis=-1) > 190)[UP_DEG < 0]

    assert not lit_below_the_horizon("live").any()
    assert not lit_below_the_horizon("replay").any()
    won, lost = lit_below_the_horizon("judged"), lit_below_the_horizon("judged", success=False)
    assert (won != lost).sum() > 0.1 * won.sum() > 0


ASKED = QuestionHud(number=1, text="Man on, or time?", options=["man on", "time"], seconds=3, left=1)


def asking(**changes):
    return playing(question=ASKED.model_copy(update=changes))


@pytest.mark.parametrize(("yaw_deg", "pitch_deg"), [(0, 0), (110, -15), (-40, -60), (0, 25)])
def test_a_question_is_where_the_eyes_are_with_an_option_on_each_side(view, yaw_deg, pitch_deg):
    image = view(asking(), head(yaw_deg, pitch_deg), after_s=0.01)
    right, up = where(covered(image))
    assert max(abs(right)) < 22
    assert 0 < up.min() < up.max() < 18  # and the ball below it can be seen
    for options, sign in ((["left", "time"], -1), (["man on", "right"], 1)):
        other = view(asking(options=options), head(yaw_deg, pitch_deg))
        assert (sign * where((other != image).any(axis=2))[0]).min() > 0


def test_no_cue_call_or_figure_shows_with_a_question_or_its_verdict(view):
    cues = {"arrow": "left", "check": "right", "effort": "run"}
    for question in (ASKED, ASKED.model_copy(update={"correct": "time"})):
        bare = view(Scene(hud=Hud(question=question)))
        assert (view(playing(cues=cues, headline="Corner", question=question)) == bare).all()


def test_the_time_left_shrinks_to_the_middle(view):
    spent = view(asking(left=0))
    full, half = (where((view(asking(left=left)) != spent).any(axis=2))[0] for left in (1, 0.5))
    assert np.ptp(half) == pytest.approx(np.ptp(full) / 2, abs=1)
    assert half.mean() == pytest.approx(0, abs=0.3)


def test_a_verdict_is_clear_of_the_players_and_only_the_true_answer_is_right(view):
    for picked, ink in (("time", palette.GOOD), ("man on", palette.POOR), (None, palette.POOR)):
        image = view(asking(picked=picked, correct="time", verdict="You had 8 m."), head(pitch_deg=-15))
        assert inked(image, ink).any()
        assert where(covered(image))[1].min() - 15 > 3


def test_picture_and_choice_lead_the_fullest_panel_and_it_fits_in_view(view):
    def ratings(reading):
        return view(menu(5, habits=rated(90), reading=reading, reading_tip="Tip. " * 60, text="Tip. " * 60))

    image = ratings(READING)
    right, up = where(covered(image))
    assert max(abs(right).max(), abs(up).max()) < 36
    wider = READING.model_copy(update={"choice": READING.choice.model_copy(update={"low": 0})})
    for other in (Reading(), wider):
        assert where((ratings(other) != image).any(axis=2))[1].min() > 15


def test_picture_and_choice_show_in_play_above_the_other_figures(view):
    scene = playing()
    bare, live = view(scene), view(scene.model_copy(update={"reading": READING}))
    assert where((bare != live).any(axis=2))[1].min() > where(covered(bare))[1].max()


def test_the_figures_give_way_to_a_high_ball(view):
    low = playing(figures=Figures(power_w=200))
    ball = FrameBall(x_m=0, y_m=0, z_m=6, owner=None)
    high = low.model_copy(update={"frame": low.frame.model_copy(update={"ball": ball})})
    solid, faded, solid_again = (np.ptp(view(scene)[..., 1]) for scene in (low, high, low))
    assert 0 < faded < solid / 2
    assert solid_again == solid
