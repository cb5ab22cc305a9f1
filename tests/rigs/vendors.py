"""One made-up match, written in each vendor's format."""

import json
from typing import NamedTuple

import numpy as np

from tests.rigs.tracking import bodies
from trainer.tracking.providers import PROVIDERS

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
