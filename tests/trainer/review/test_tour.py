"""The tour's advice, on boards whose right answer is plain, for a team attacking either way."""

from dataclasses import replace

import numpy as np
import pytest

from tests.rigs.real_play import board_game, pass_to_8, who
from trainer.errors import UserError
from trainer.review.file.game_file import decode, encode
from trainer.review.recording.generate import GameRequest, make_game
from trainer.review.tours import tour
from trainer.review.tours.guide import GAP_TICKS, MOST_STOPS, is_edited, with_tour

both_teams = pytest.mark.parametrize("us", ["home", "away"])


def stops(board, us, number, kind):
    game = board_game(*board, us)
    try:
        return game, [note for note in tour(game, who(game, us, number)) if note.stop.kind == kind]
    except UserError:
        return game, []


def on_the_board(spot, us):
    return np.array([spot.x_m, spot.y_m]) * (1 if us == "home" else -1)


@both_teams
@pytest.mark.parametrize(("y", "shoulder"), [(3, "right"), (-3, "left")])
def test_he_checks_the_shoulder_of_the_unseen_man_before_the_ball_comes(us, y, shoulder):
    game, [check] = stops(pass_to_8((4, y)), us, 8, "check")  # he faces -x, so +y is on his right
    assert f"your {shoulder} shoulder" in check.text
    assert 1 <= 5 - check.tick / 60 <= 3
    assert check.marks[0].end.player == who(game, "away" if us == "home" else "home", 5)


@both_teams
@pytest.mark.parametrize("marker", [(-4, 4), (20, 5)], ids=["in view", "far off"])
def test_no_check_is_asked_for_without_a_threat_behind(us, marker):
    assert stops(pass_to_8(marker), us, 8, "check")[1] == []


@both_teams
@pytest.mark.parametrize(("marker", "word"), [((2.5, 1), "Man on!"), ((15, 5), "Turn!")])
def test_the_passer_tells_the_receiver_what_is_behind_him(us, marker, word):
    _, [shout] = stops(pass_to_8(marker), us, 6, "shout")
    assert word in shout.text
    assert 4 <= shout.tick / 60 < 5


@both_teams
def test_a_free_man_facing_play_is_told_he_has_time(us):
    men = {"us 6": (15, 0), "us 8": (0, 0)}
    _, [shout] = stops((men, {0: (14.5, 0), 4: (14.5, 0), 5: (0.5, 0)}), us, 6, "shout")
    assert "Time!" in shout.text


@both_teams
@pytest.mark.parametrize(("marker", "calls"), [((20, 0), 1), ((6, -22), 0)])
def test_only_a_free_man_on_the_far_side_calls_for_the_switch(us, marker, calls):
    crowd = {"them 6": (5, 20), "them 7": (4, 14), "them 8": (8, 25), "them 5": marker}
    _, shouts = stops(({"us 6": (0, 20), "us 7": (3, -22), **crowd}, (0.5, 20)), us, 7, "shout")
    assert ["Switch!" in shout.text for shout in shouts] == [True] * calls


@both_teams
def test_a_hidden_man_is_sent_to_an_open_lane_and_stays_onside(us):
    men = {"us 6": (28, 0), "us 8": (43, 0), "them 5": (36, 0)}
    _, [stand] = stops((men, (28.5, 0)), us, 8, "stand")
    arrow, circle = stand.marks
    x, y = on_the_board(circle.at, us)
    assert arrow.end == circle.at
    assert x <= 44
    assert abs(y) * 7.5 / np.hypot(x - 28.5, y) > 2.5  # from their 5 to the pass


@both_teams
@pytest.mark.parametrize(("x", "cover", "told"), [(-21, (0, -30), 1), (-28, (0, -30), 0), (-21, (-30, 8), 0)])
def test_a_defender_on_the_wrong_side_of_an_uncovered_man_is_sent_goal_side(us, x, cover, told):
    men = {"them 6": (-5, 0), "us 6": (-9, 0), "them 9": (-25, 5), "us 4": (x, 5), "us 5": cover}
    _, stands = stops((men, (-5.5, 0)), us, 4, "stand")
    assert [on_the_board(stand.marks[1].at, us)[0] < -25 for stand in stands] == [True] * told


@both_teams
def test_a_keeper_is_put_on_the_line_of_the_shot(us):
    _, [stand] = stops(({"them 9": (-35, 10), "us gk": (-50, -2)}, (-35.5, 10)), us, 1, "stand")
    x, y = on_the_board(stand.marks[1].at, us)
    assert y / (x + 52.5) == pytest.approx(10 / 17, abs=0.02)


@both_teams
def test_a_keeper_is_not_sent_up_the_pitch_after_his_pass(us):
    men = {"us gk": (-50, 0), "us 8": (-20, 0), **{f"them {n}": (-30, 3 * n - 8) for n in (7, 8, 9)}}
    _, [moment] = stops((men, {0: (-49.5, 0), 3: (-49.5, 0), 5: (-20.5, 0)}), us, 1, "moment")
    assert moment.text.endswith("push your back line up.")


@both_teams
@pytest.mark.parametrize(("y", "job"), [(2, "hold the middle"), (25, "tuck in")])
def test_only_a_wide_man_is_told_to_tuck_in_when_the_ball_is_lost(us, y, job):
    men = {"us 6": (0, 0), "us 8": (-20, y), "them 5": (12, 0)}
    _, [moment] = stops((men, {0: (0.5, 0), 3: (0.5, 0), 4: (11.5, 0)}), us, 8, "moment")
    assert job in moment.text


def test_building_again_keeps_an_edited_stop_and_adds_no_twin():
    game = board_game(*pass_to_8((4, 3)))
    player = who(game, "home", 8)
    first, *rest = tour(game, player)
    edited = first.model_copy(update={"text": "Look earlier."})
    game = decode(encode(replace(game, notes=(edited, *rest))))
    assert [is_edited(note) for note in game.notes] == [True] + [False] * len(rest)
    assert rest
    assert tour(game, player) == [edited, *rest]


def test_a_stop_edited_or_deleted_while_the_tour_is_built_stays_so():
    game = board_game(*pass_to_8((2.5, 1)))
    player = who(game, "home", 8)
    first, *rest = tour(game, player)
    others = tour(game, who(game, "home", 6))
    edited, again = (first.model_copy(update={"text": text}) for text in ("Look earlier.", "Look now."))
    assert with_tour([edited, *others], player, [first, *rest]) == [edited, *others, *rest]
    assert with_tour([again, *rest], player, [edited, *rest]) == [again, *rest]
    assert with_tour([first, *rest], player, [edited]) == []


@pytest.mark.parametrize(("player", "cause"), [(99, "no player 99"), (0, "never involves")])
def test_a_tour_that_cannot_be_built_is_refused(player, cause):
    with pytest.raises(UserError, match=cause):
        tour(board_game(*pass_to_8((4, 3))), player)


@pytest.mark.engine
def test_a_generated_game_gives_few_well_spaced_stops_of_every_kind():
    game, kinds = make_game(GameRequest(seed=3, minutes=2)), set()
    for player in (game.about.cast.you, 7, 20):
        notes = tour(game, player)
        assert 3 <= len(notes) <= MOST_STOPS
        assert np.diff([note.tick for note in notes]).min() >= GAP_TICKS
        assert decode(encode(replace(game, notes=tuple(notes)))).notes == tuple(notes)
        kinds |= {note.stop.kind for note in notes}
    assert kinds == {"moment", "check", "stand", "shout"}
