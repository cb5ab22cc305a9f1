"""One made-up match, written in each vendor's format."""

import json
from itertools import groupby
from typing import NamedTuple

import numpy as np

from tests.rigs.tracking import bodies
from trainer.realism.tracking.providers import PROVIDERS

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
    """Halves of 7 s and 2 s, with ends changed. In the first the ball is dead from 2 s to 5 s."""
    for period, turn, seconds in ((1, 1, 7), (2, -1, 2)):
        for k in range(seconds * hz):
            *players, ball = (truth(k / hz) * turn).tolist()
            live = period == 2 or not 2 * hz <= k < 5 * hz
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
            seen = dict(f.players)
            places = [share(*seen[man]) if man in seen else "NaN,NaN" for man in SHIRTS if man[0] == team]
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
    'fPitchYSizeMeters="64"><period iId="1" iStartFrame="10000" iEndFrame="10174"/>'
    '<period iId="2" iStartFrame="100000" iEndFrame="100049"/></match></Meta>'
)


TRACAB_TEAMS = {"home": 1, "away": 0, "other": 2}


def tracab(frames):
    def line(f):
        players = "".join(f"{TRACAB_TEAMS[s]},0,{n},{x * 100},{y * 100},0;" for (s, n), (x, y) in f.players)
        state = "Alive" if f.live else "Dead"
        return f"{f.number}:{players}:{f.ball[0] * 100},{f.ball[1] * 100},0,0,H,{state};:"

    return PERIODS_XML, "\n".join(map(line, frames))


def secondspectrum(frames):
    def line(f):
        teams = {"homePlayers": [], "awayPlayers": []}
        for (s, n), xy in f.players:
            teams[f"{s}Players"].append({"playerId": f"{s}{n}", "number": n, "xyz": [*xy, 0], "speed": 0})
        clock = {"period": f.period, "frameIdx": f.number, "gameClock": f.t, "live": f.live}
        return json.dumps(
            clock | teams | {"ball": {"xyz": [*f.ball, 0][:3], "speed": 0}, "lastTouch": "home"}
        )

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

    anyone = {"first_name": "", "last_name": "", "start_time": "00:00:00"}
    players = [
        anyone
        | {
            "id": f"{s}{n}",
            "trackable_object": f"{s}{n}",
            "team_id": s,
            "number": n,
            "player_role": {"id": 0 if n == 1 else 2},
        }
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


def statsperform(frames):
    def line(f):
        players = "".join(
            f"{(s == 'away') + 3 * (n == 1)},{s}{n},{n},{x + 52.5},{34 - y};" for (s, n), (x, y) in f.players
        )
        ball = f"{f.ball[0] + 52.5},{34 - f.ball[1]},0;" if f.ball else ""
        return f"{f.number};{round(f.t * 1000)},{f.period},{not f.live:d}:{players}:{ball}"

    when = {"start": "2020-01-01T12:00:00Z", "end": "2020-01-01T13:00:00Z"}
    sides = "home", "away"
    teams = [{"id": side, "name": side, "position": side} for side in sides]
    listed = {"shirtNumber": 2, "position": "Substitute", "matchName": "", "firstName": "", "lastName": ""}
    meta = {
        "matchInfo": {"id": "1", "date": "2020-01-01Z", "week": "1", "contestant": teams},
        "liveData": {
            "matchDetails": {
                "period": [when | {"id": 1}, when | {"id": 2}],
                "scores": {"total": dict.fromkeys(sides)},
            },
            "lineUp": [
                {"contestantId": side, "formationUsed": "442", "player": [listed | {"playerId": f"{side}2"}]}
                for side in ("home", "away")
            ],
        },
    }
    return json.dumps(meta), "\n".join(map(line, frames))


def pff(frames):
    def line(f):
        teams = {"homePlayersSmoothed": [], "awayPlayersSmoothed": []}
        for (s, n), (x, y) in f.players:
            teams[f"{s}PlayersSmoothed"].append({"jerseyNum": str(n), "x": x, "y": y})
        clock = {"period": f.period, "frameNum": f.number, "periodElapsedTime": f.t}
        event = {"game_event": {"game_event_type": "OTB" if f.live else "OUT"}}
        return json.dumps(clock | teams | event | {"ballsSmoothed": dict(zip("xy", f.ball, strict=True))})

    meta = {"id": "1", "week": 1, "fps": 30, "stadium": {"pitches": [{"length": 100, "width": 64}]}}
    meta |= {f"{side}Team": {"id": side, "name": side} for side in ("home", "away")}
    rosters = [
        {
            "player": {"id": f"{s}{n}", "nickname": ""},
            "team": {"id": s},
            "shirtNumber": str(n),
            "positionGroupType": "GK" if n == 1 else "CM",
        }
        for s, n in SHIRTS
    ]
    return json.dumps([meta]), json.dumps(rosters), "\n".join(map(line, frames))


def signality(frames):
    def entry(f):
        teams = {"home_team": [], "away_team": []}
        for (s, n), xy in f.players:
            teams[f"{s}_team"].append({"jersey_number": n, "role": 1 + (n > 1), "position": xy, "speed": 0})
        clock = {"phase": f.period, "idx": f.number, "utc_time": 10**12, "match_time": round(f.t * 1000) + 1}
        ball = {"position": [*f.ball, 0], "team": None}
        return clock | teams | {"state": "running" if f.live else "paused", "ball": ball}

    meta = {}
    for side in ("home", "away"):
        players = [{"name": "", "jersey_number": n} for s, n in SHIRTS if s == side]
        meta |= {f"team_{side}_name": side, f"team_{side}_players": players}
    halves = [json.dumps(list(map(entry, half))) for _, half in groupby(frames, lambda f: f.period)]
    return json.dumps(meta), json.dumps({"pitch_size": [100, 64]}), *halves


def hawkeye(frames):
    def role(n, other):
        return {"name": "Goalkeeper" if n == 1 else other}

    when = dict.fromkeys(("startTimeUTC", "endTimeUTC"), "2020-01-01T12:00:00.000Z")
    details = {
        "match": {"id": {"heId": "1"}},
        "teams": [{"id": {"heId": side}, "name": side, "home": side == "home"} for side in ("home", "away")],
        "players": [
            {"id": {"heId": f"{s}{n}"}, "teamId": {"heId": s}, "jerseyNumber": n, "role": role(n, "Defender")}
            for s, n in SHIRTS
        ],
    }
    still = {"speed": {"mps": 0}, "distance": {"metres": 0}}
    texts = [json.dumps({"Stadium": {"PitchLength": 100, "PitchWidth": 64}})]
    for period, group in groupby(frames, lambda f: f.period):
        half = list(group)
        ball = [
            still | {"time": f.t + 1e-5, "pos": [*f.ball, 0], "play": "In" if f.live else "Out"} for f in half
        ]
        people = [
            {
                "personId": {"heId": f"{s}{n}"},
                "role": role(n, "Outfielder"),
                "centroid": [still | {"time": f.t + 1e-5, "pos": xy}],
            }
            for f in half
            for (s, n), xy in f.players
        ]
        minute = {"sequences": {"segment": period, "match-minute": 45 * period - 44}, "details": details}
        minute["segments"] = [when | {"segment": period}]
        texts += [
            json.dumps(minute | {"samples": samples}) for samples in ({"ball": ball}, {"people": people})
        ]
    return texts


WRITERS = {
    writer.__name__: writer
    for writer in (
        metrica,
        sportec,
        tracab,
        secondspectrum,
        skillcorner,
        statsperform,
        pff,
        signality,
        hawkeye,
    )
}


def files(folder, name, change=lambda frame: frame):
    """`change` gives each frame as it should be written, or None to leave it out."""
    texts = WRITERS[name](list(filter(None, map(change, match(PROVIDERS[name].usual_hz)))))
    between = (folder / f"more{k}.txt" for k in range(len(texts) - 2))
    paths = folder / "first.txt", *between, folder / "match.txt"
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text, newline="")
    return paths
