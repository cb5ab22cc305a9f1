"""The sim, started from a moment of any saved game, under that game's ids and clock."""

from typing import TYPE_CHECKING

import numpy as np
from pydantic import ValidationError

from profiles.match import MAX_MINUTES, MAX_SEED, MatchSetup
from sim.codes import AWAY, HOME, TICKS_PER_S
from trainer.body.frames import Frames
from trainer.bus.messages import Cues, Frame, Score
from trainer.errors import UserError
from trainer.realism.tracking.clip import KEEPER, TEAMS, Clip
from trainer.review.frames import FRAME_TICKS
from trainer.review.saved_game import SavedGame
from trainer.review.tours.positions import OPEN_PLAY, Positions
from trainer.text import one_line

if TYPE_CHECKING:
    from sim.staging import Moment

SHORTEST_S, LONGEST_S = 1, 30
HIGHEST_BALL_M = 0.5


def staged(game: SavedGame, tick: int, seed: int, seconds: float) -> list[Frame]:
    """Five frames a second, from the game's frame at or before `tick`, and never past the game's end."""
    _check_request(game, tick, seed, seconds)
    play, index = Positions(game.frame_table), game.frame_table.index_at(tick)
    real = game.frame_table.frame(index)
    _check_moment(real, game.about.last_tick)
    _check_teams(play)

    from sim.staging import stage  # numba: a refusal should not wait for it
    from trainer.realism.tracking.moment import with_keepers

    moment = moment_in(play, index)
    sim, ids = stage(_setup(game, play, seed), with_keepers(moment, play.format))
    builder = Frames()
    frames = [builder.of(sim.snapshot(), 0.0, Cues())]
    for _ in range(min(round(seconds * TICKS_PER_S), game.about.last_tick - real.tick) // FRAME_TICKS):
        builder.on_events(sim.step(ticks=FRAME_TICKS))
        frames.append(builder.of(sim.snapshot(), 0.0, Cues()))
    return [_recast(frame, real, ids[: len(real.players)]) for frame in frames]


def moment_in(play: Positions, index: int) -> "Moment":
    from trainer.realism.tracking.moment import moment_at

    seen = slice(play.since[index], index + 1)
    names = tuple(KEEPER if is_keeper else str(i) for i, is_keeper in enumerate(play.keepers))
    clip = Clip(names, play.teams, play.players[seen], play.ball[seen])
    moment = moment_at(clip, seen.stop - seen.start - 1)
    if (owner := play.owners[index]) is None:
        return moment
    his = moment.players[owner].now  # the ball goes with him, however fast it has just arrived
    return moment._replace(ball=moment.ball._replace(vx=his.vx, vy=his.vy), last_touch=owner)


def check_tick(game: SavedGame, tick: int) -> None:
    if not 0 <= tick <= game.about.last_tick:
        raise UserError(f"Tick {tick} is outside the game: give 0 to {game.about.last_tick}.")


def _check_request(game: SavedGame, tick: int, seed: int, seconds: float) -> None:
    if not SHORTEST_S <= seconds <= LONGEST_S:
        raise UserError(f"The sim plays on for {SHORTEST_S} to {LONGEST_S} seconds, not {seconds:g}.")
    if not 0 <= seed <= MAX_SEED:
        raise UserError(f"Seed {seed} is out of range: give 0 to {MAX_SEED}.")
    check_tick(game, tick)


def _check_moment(real: Frame, last_tick: int) -> None:
    if last_tick - real.tick < SHORTEST_S * TICKS_PER_S:
        raise UserError("The game ends here, so there is nothing to compare with. Go back a little.")
    if real.play != OPEN_PLAY:
        restart = one_line(real.play.replace("_", " "))
        raise UserError(f"Play has stopped here ({restart}). Move on to where the ball is in play.")
    if real.ball.owner is None and real.ball.z_m > HIGHEST_BALL_M:
        raise UserError("The ball is in the air here. Go back to the kick, or on to where it lands.")


def _check_teams(play: Positions) -> None:
    from trainer.realism.tracking.validation import FEWEST_A_SIDE, MOST_A_SIDE

    for team in (HOME, AWAY):
        men, keepers = (
            np.count_nonzero(play.teams == team),
            np.count_nonzero(play.keepers[play.teams == team]),
        )
        if keepers > 1 or not FEWEST_A_SIDE <= men - keepers + 1 <= MOST_A_SIDE:  # an unseen keeper is added
            raise UserError(
                f"The sim needs {FEWEST_A_SIDE} to {MOST_A_SIDE} a side, one of them in goal, "
                f"and {TEAMS[team]} has {men}, with {keepers} in goal."
            )


def _setup(game: SavedGame, play: Positions, seed: int) -> MatchSetup:
    """The longest game there is, so that half time never interrupts, between the same kinds of team."""
    played = game.about.recipe.setup if game.about.recipe else {}
    same = {key: played[key] for key in (*TEAMS, "offside") if key in played}
    try:
        return MatchSetup.model_validate(
            {"seed": seed, "format": play.format, "minutes": MAX_MINUTES, **same}
        )
    except ValidationError:
        raise UserError(
            "This game's teams have a level, style or formation that today's engine does not know."
        ) from None


def _recast(frame: Frame, real: Frame, ids: list[int]) -> Frame:
    owner, tick = frame.ball.owner, real.tick + frame.tick
    return real.model_copy(
        update={
            "tick": tick,
            "clock_s": round(tick / TICKS_PER_S, 2),
            "play": frame.play,
            "score": Score(home=real.score.home + frame.score.home, away=real.score.away + frame.score.away),
            "ball": frame.ball.model_copy(update={"owner": ids.index(owner) if owner in ids else None}),
            "players": [
                frame.players[own].model_copy(update={"id": player.id, "number": player.number})
                for own, player in zip(ids, real.players, strict=True)
            ],
        }
    )
