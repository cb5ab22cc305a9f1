import ast
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import profiles
import sim
from profiles.match import HumanSetup, MatchSetup
from sim.codes import EventKind, Request
from sim.compiler import NEVER_COMPILED
from sim.game import Game
from sim.inputs import EngineInput
from tests.rigs.replaying import replayed_hash

SIM = Path(sim.__file__).parent
EXACT_FROM_MATH = {"factorial", "floor", "fsum", "pi", "sqrt"}
REPLAY = """
import sys
from pathlib import Path
from profiles.match import MatchSetup
from sim.game import Game
from tests.rigs.replaying import replayed_hash
print(replayed_hash(MatchSetup.model_validate_json(sys.argv[1]), Path(sys.argv[2]).read_bytes()))
for game_format in ("8v8", "11v11"):
    game = Game(MatchSetup(seed=7, format=game_format, minutes=1.5))
    game.play_out()
    print(game.state_hash)
"""


def played_by_hand(seed):
    """A minute of someone chasing the ball and mashing the buttons."""
    game, hands = (
        Game(MatchSetup(seed=seed, format="8v8", minutes=1, human=HumanSetup())),
        random.Random(seed),
    )
    events = []
    while not game.finished:
        now = game.snapshot()
        me = now.players[now.human]
        move = [max(-100, min(100, round(30 * gap))) for gap in (now.ball.x - me.x, now.ball.y - me.y)]
        body = [hands.choice([0, 0, 100, -100]) for _ in "xy"]
        gaze, effort = hands.randint(-180, 180), hands.randint(0, 200)
        inputs = EngineInput(*move, *body, gaze, hands.random() < 0.3, hands.choice(list(Request)), effort)
        events += game.step(inputs, hands.randint(1, 20))
    return game, events


def test_a_played_game_replays_bit_for_bit_from_its_input_log():
    game, events = played_by_hand(3)
    assert any(event.player == game.snapshot().human for event in events if event.kind != EventKind.FOUL)
    assert replayed_hash(game.setup, game.input_log) == game.state_hash
    nudged = bytearray(game.input_log)
    nudged[len(nudged) // 4 :] = bytes(len(nudged) - len(nudged) // 4)
    assert replayed_hash(game.setup, bytes(nudged)) != game.state_hash


def test_seeds_give_different_games():
    games = [Game(MatchSetup(seed=seed, minutes=0.5)) for seed in (1, 1, 2)]
    paths = []
    for game in games:
        game.play_out()
        paths.append(game.snapshot().ball)
    assert paths[0] == paths[1] != paths[2]


@pytest.mark.parametrize("engine", [{"NUMBA_CPU_NAME": "generic"}, {"NUMBA_DISABLE_JIT": "1"}], ids=str)
def test_other_engines_give_the_same_bits(engine, tmp_path):
    game, _ = played_by_hand(4)
    (tmp_path / "log").write_bytes(game.input_log)
    command = [sys.executable, "-c", REPLAY, game.setup.model_dump_json(), tmp_path / "log"]
    here, there = (
        subprocess.check_output(command, cwd=SIM.parent, env=os.environ | env, text=True)
        for env in ({}, engine)
    )
    assert here.split()[0] == game.state_hash
    assert there == here


@pytest.mark.parametrize("source", sorted(SIM.rglob("*.py")), ids=lambda path: str(path.relative_to(SIM)))
def test_the_engine_uses_only_exactly_rounded_operations(source):
    for node in ast.walk(ast.parse(source.read_text(encoding="utf-8"))):
        assert not isinstance(node, ast.Pow)
        assert not (isinstance(node, ast.Name) and node.id in ("pow", "sum"))
        if isinstance(node, ast.ImportFrom) and node.module == "math":
            assert {alias.name for alias in node.names} <= EXACT_FROM_MATH
        if isinstance(node, ast.Import):
            assert not {alias.name for alias in node.names} & {"math", "random"}
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name) and node.value.id == "np":
            assert node.attr in ("dtype", "frombuffer", "void")
        if isinstance(node, ast.keyword):
            assert node.arg not in ("fastmath", "parallel")


def test_the_step_imports_no_file_that_the_compile_cache_ignores():
    script = "import sys, sim.step; print(*(name for name in sys.modules if name.startswith('sim.')))"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=SIM.parent, text=True).split()
    assert "sim.tactics.marking" in loaded
    assert not {f"{name.rpartition('.')[2]}.py" for name in loaded} & set(NEVER_COMPILED)


def test_an_edit_to_any_engine_file_moves_the_compile_cache(tmp_path):
    for package in (SIM, Path(profiles.__file__).parent):
        shutil.copytree(package, tmp_path / package.name)

    def cache_path():
        script = "from sim.step import play_compiled_until as entry; print(entry.stats.cache_path)"
        env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "PYTHONSAFEPATH": ""}
        return subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=env, text=True)

    before = cache_path()
    assert before.startswith(str(tmp_path / "cache"))
    assert cache_path() == before
    with (tmp_path / "sim/tactics/marking.py").open("a") as source:
        source.write("STEP_OUT_M = 5.0\n")
    assert cache_path() != before
