import pytest

from profiles.settings import SessionSettings
from trainer.bot.bot import Bot
from trainer.bus.messages import Choice, Ghost, Situation
from trainer.modes.football.match import MatchMode


@pytest.mark.parametrize(("team", "attack_x"), [("home", 1), ("away", -1)])
def test_a_skilled_bot_takes_a_moment_and_chooses_to_go_forward_without_losing_the_ball(team, attack_x):
    snapshot = MatchMode(SessionSettings(team=team)).set_up(1).snapshot()
    you = snapshot.players[snapshot.human]
    rival = next(player for player in snapshot.players if player.team != you.team)

    def choice(word, up_m, holder):
        end = (attack_x * up_m, 0)
        ghost = Ghost(ball=[(*end, 0)], players={you.id: [(0, 30)], rival.id: [(0, 30)]} | {holder.id: [end]})
        return Choice(word=word, start=(0, 0), end=end, target=None, ghost=ghost)

    choices = [choice("BACK", -10, you), choice("DRIVE", 15, you), choice("LONG", 20, rival)]
    bot = Bot(1, 1, 200)
    assert (
        bot.command(snapshot, [Situation(session="s", number=3, tick=99, seconds=2, choices=choices)]) is None
    )
    ((tick, answer),) = [(tick, answer) for tick in range(90) if (answer := bot.command(snapshot, []))]
    assert (answer.situation, answer.choice) == (3, "DRIVE")
    assert 15 < tick < 60
