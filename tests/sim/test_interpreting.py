from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from profiles.match import HumanSetup, MatchSetup
from sim import game as game_module
from sim.game import AT_REST, Game
from sim.inputs import EngineInput
from sim.rollouts import Futures
from tests.rigs.compiling import compiling

SETUP = MatchSetup(seed=3, format="8v8", minutes=0.25, human=HumanSetup())
RUNNING = EngineInput(move_x=70, move_y=-40, sprint=True, effort_pct=120)


def played(changes_over_at=None, compiled=None):
    game, events = Game(SETUP), []
    while not game.finished:
        if game.state.tick == changes_over_at:
            compiled.set_result(None)
        events += game.step(RUNNING)
    return game.state_hash, events


@pytest.mark.parametrize("tick", [1, 333, 449, None])
def test_a_game_is_the_same_whenever_the_compiled_engine_takes_over(tick, monkeypatch):
    expected, interpreted, play_until = played(), [], game_module.play_until

    def counting(m, until):
        interpreted.append(until)
        play_until(m, until)

    monkeypatch.setattr(game_module, "play_until", counting)
    with compiling() as compiled:
        assert played(tick, compiled) == expected
    assert interpreted == list(range(1, (tick or 900) + 1))


def test_futures_wait_for_the_compile():
    futures = Futures(Game(SETUP), [1, 2])
    with ThreadPoolExecutor() as thread, compiling() as compiled:
        stepping = thread.submit(futures.step, AT_REST, 5)
        assert not wait([stepping], timeout=0.1).done
        compiled.set_result(None)
        stepping.result()
    assert futures.states["tick"].tolist() == [5, 5]


def test_after_a_failed_compile_futures_fail_and_no_game_compiles_in_its_step(monkeypatch):
    monkeypatch.delattr(game_module, "play_compiled_until")
    game = Game(SETUP)
    with compiling() as compiled:
        compiled.set_exception(MemoryError())
        game.step(ticks=3)
        with pytest.raises(MemoryError):
            Futures(game, [1]).step(AT_REST, 1)
    assert game.state.tick == 3
