"""One made-up match, written in each vendor's format and read back through kloppy."""

import gzip
import json
import sys
from importlib.util import find_spec
from typing import NamedTuple

import numpy as np
import pytest

from tests.rigs.tracking import bodies
from trainer.cli import main
from trainer.errors import UserError
from trainer.review.real import import_play
from trainer.tracking.clip_file import read_recording
from trainer.tracking.providers import PROVIDERS, ProviderName
from trainer.tracking.vendor_files import convert_match

needs_kloppy = pytest.mark.skipif(not find_spec("kloppy"), reason="needs the extra `tracking`")

BODIES = bodies(a_side=5)
SHIRTS = [(team, 1 if player == "gk" else int(player)) for team, player, *_ in BODIES[:-1]]
FIRST_FRAME = {1: 10_000, 2: 100_000}


class Frame(NamedTuple):
    period: int
    number: int
    t: float
    live: bool
    players: list
    ball: list


def truth(t):
    return np.array([np.add(place, np.multiply(velocity, t)) for *_, place, velocity in BODIES])


def match(hz):
    """Two halves of 2 s with ends changed. In the first the ball is dead from 1 s to 1.4 s."""
    for period, turn in ((1, 1), (2, -1)):
        for k in range(2 * hz):
            *players, ball = (truth(k / hz) * turn).tolist()
            live = period == 2 or not hz <= k < 1.4 * hz
            yield Frame(
                period, FIRST_FRAME[period] + k, k / hz, live, list(zip(SHIRTS, players, strict=True)), ball
            )


def metrica(frames):
    def share(x, y):
        return f"{x / 105 + 0.5},{0.5 - y / 68}"  # from the top left corner

    def file(team):
        lines = [
            f",,,{team},",
            ",,," + "".join(f"{n},," for side, n in SHIRTS if side == team) + ",",
            "Period",
        ]
        for f in frames:
            places = [share(*xy) for (side, _), xy in f.players if side == team]
            ball = share(*f.ball) if f.live else "NaN,NaN"
            lines.append(",".join([f"{f.period},{f.number},{f.t}", *places, ball]))
        return "\r\n".join(lines)

    return file("home"), file("away")


def sportec(frames):
    def team(side, role):
        anyone = 'Shortname="" FirstName="" LastName="" Starting="true"'
        players = "".join(
            f'<Player PersonId="{s}{n}" ShirtNumber="{n}" {anyone}/>' for s, n in SHIRTS if s == side
        )
        staff = '<TrainerStaff><Trainer Role="assistant"/></TrainerStaff>'
        return f'<Team TeamId="{side}" TeamName="" Role="{role}"><Players>{players}</Players>{staff}</Team>'

    meta = (
        '<General KickoffTime="2020-01-01T12:00:00" MatchDay="1" MatchId="1" Result="0:0"/>'
        f'<Environment PitchX="100" PitchY="64"/><Teams>{team("home", "home")}{team("away", "guest")}</Teams>'
        '<OtherGameInformation TotalTimeFirstHalf="2000" TotalTimeSecondHalf="2000"/>'
    )
    sets = "".join(
        f'<FrameSet GameSection="{("firstHalf", "secondHalf")[f.period - 1]}" TeamId="{s}" PersonId="{s}{n}">'
        f'<Frame N="{f.number}" X="{x}" Y="{y}" BallStatus="{f.live:d}"/></FrameSet>'
        for f in frames
        for (s, n), (x, y) in [*f.players, (("BALL", 0), f.ball)]
    )
    return f"<PutDataRequest><MatchInformation>{meta}</MatchInformation></PutDataRequest>", f"<P>{sets}</P>"


PERIODS_XML = (
    '<Meta><match iId="1" dtDate="2020-01-01 12:00:00" iFrameRateFps="25" fPitchXSizeMeters="100" '
    'fPitchYSizeMeters="64"><period iId="1" iStartFrame="10000" iEndFrame="10049"/>'
    '<period iId="2" iStartFrame="100000" iEndFrame="100049"/></match></Meta>'
)


def tracab(frames):
    def line(f):
        players = "".join(f"{s == 'home':d},0,{n},{x * 100},{y * 100},0;" for (s, n), (x, y) in f.players)
        state = "Alive" if f.live else "Dead"
        return f"{f.number}:{players}:{f.ball[0] * 100},{f.ball[1] * 100},0,0,H,{state};:"

    return PERIODS_XML, "\n".join(map(line, frames))


def secondspectrum(frames):
    def line(f):
        teams = {"homePlayers": [], "awayPlayers": []}
        for (s, n), xy in f.players:
            teams[f"{s}Players"].append({"playerId": f"{s}{n}", "number": n, "xyz": [*xy, 0], "speed": 0})
        clock = {"period": f.period, "frameIdx": f.number, "gameClock": f.t, "live": f.live}
        return json.dumps(clock | teams | {"ball": {"xyz": [*f.ball, 0], "speed": 0}, "lastTouch": "home"})

    return PERIODS_XML, "\n".join(map(line, frames))


def skillcorner(frames):
    def line(f):
        return {
            "frame": f.number,
            "period": f.period,
            "timestamp": f"{45 * (f.period - 1)}:{f.t}",
            "possession": {"group": "home team" if f.live else None},
            "ball_data": dict(zip("xy", f.ball, strict=True)),
            "player_data": [{"player_id": f"{s}{n}", "x": x, "y": y} for (s, n), (x, y) in f.players],
        }

    anyone = {"first_name": "", "last_name": "", "start_time": "00:00:00", "player_role": {"id": 0}}
    players = [
        anyone | {"id": f"{s}{n}", "trackable_object": f"{s}{n}", "team_id": s, "number": n}
        for s, n in SHIRTS
    ]
    meta = {
        "players": players,
        "referees": [],
        "ball": {"trackable_object": 0},
        "pitch_length": 100,
        "pitch_width": 64,
    }
    for side in ("home", "away"):
        meta |= {f"{side}_team": {"id": side, "name": side}, f"{side}_team_score": 0}
    return json.dumps(meta), "\n".join(json.dumps(line(f)) for f in frames)


WRITERS = {writer.__name__: writer for writer in (metrica, sportec, tracab, secondspectrum, skillcorner)}


def files(folder, name, change=lambda frame: frame):
    paths = folder / "first.txt", folder / "match.txt"
    texts = WRITERS[name]([change(frame) for frame in match(PROVIDERS[name].usual_hz)])
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text, newline="")
    return paths


@needs_kloppy
@pytest.mark.parametrize("name", ProviderName)
def test_a_match_becomes_clips_of_live_play_in_our_axes(name, tmp_path):
    clips, left_out, _ = convert_match(name, files(tmp_path, name))
    assert ([(period, len(clip.times)) for period, clip, _ in clips], left_out) == (
        [(1, 5), (1, 3), (2, 10)],
        [],
    )
    for (_, clip, _), start_s in zip(clips, (0, 1.4, 0), strict=True):
        assert clip.labels == tuple((team, player) for team, player, *_ in BODIES)
        expected = [truth(start_s + 0.2 * frame) for frame in range(len(clip.times))]
        np.testing.assert_allclose(clip.positions, expected, atol=0.011)


@needs_kloppy
def test_a_match_of_scraps_imports_its_longest_with_the_keepers_own_shirts(tmp_path):
    [game] = import_play(files(tmp_path, "tracab"), ProviderName.TRACAB)
    assert (len(game.film), game.about.origin) == (10, "tracked")
    assert [member.label == str(member.number) for member in game.about.cast.players if member.keeper] == [
        True
    ] * 2


@needs_kloppy
def test_a_change_of_line_up_starts_a_clip_and_too_few_players_make_none(tmp_path):
    def sent_off(frame):
        return (
            frame._replace(players=frame.players[: 10 - int(frame.t / 0.79)]) if frame.period == 2 else frame
        )

    clips, left_out, _ = convert_match(ProviderName.TRACAB, files(tmp_path, "tracab", sent_off))
    assert [len(clip.labels) for period, clip, _ in clips if period == 2] == [11, 10]
    assert left_out == ["away has 3 players. Give each team 4 to 11."]


@needs_kloppy
def test_the_command_writes_clips_that_read_back(tmp_path):
    meta, raw = files(tmp_path, "tracab")
    packed = raw.with_suffix(".dat.gz")
    packed.write_bytes(gzip.compress(raw.read_bytes()))
    with pytest.raises(SystemExit) as ended:
        main(["convert", "TRACAB", str(meta), str(packed), "--out", str(tmp_path / "clips")])
    assert not ended.value.code
    assert {path.name: read_recording(path).times[-1] for path in (tmp_path / "clips").iterdir()} == {
        "match_p1_0000.0s.csv": 0.8,
        "match_p1_0001.4s.csv": 0.4,
        "match_p2_0000.0s.csv": 1.8,
    }


@needs_kloppy
@pytest.mark.parametrize("name", ProviderName)
def test_another_vendors_files_are_refused(name, tmp_path):
    with pytest.raises(UserError, match=f"as {name} tracking .* Give the"):
        convert_match(name, files(tmp_path, "tracab" if name == "metrica" else "metrica"))


@needs_kloppy
def test_kloppy_is_given_contents_and_never_a_name(tmp_path, monkeypatch):
    given = []
    monkeypatch.setattr("kloppy.tracab.load", lambda *inputs, **_: given.extend(inputs) or 1 / 0)
    paths = files(tmp_path, "tracab")
    with pytest.raises(UserError):
        convert_match(ProviderName.TRACAB, paths)
    assert given == [path.read_bytes() for path in paths]


def test_without_the_extra_the_message_names_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "kloppy.tracab", None)
    with pytest.raises(UserError, match=r"\[tracking\]"):
        convert_match(ProviderName.TRACAB, files(tmp_path, "tracab"))
