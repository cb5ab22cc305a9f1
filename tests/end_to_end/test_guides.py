"""Each guide's commands run as written and in order, in a scratch folder, on simulated devices."""

import asyncio
import os
import re
import shlex
import signal
import subprocess
import sys
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import pytest

from devices.bike.simulated.machine import Machine
from tests.rigs.bluez import fake_bluez
from tests.rigs.manual import GUIDES, ROOT, blocks_of, prose_of
from tests.rigs.programs import require
from trainer.bus.broker import embedded_broker

BIN = Path(sys.executable).parent
BIKE = "KICKR CORE B1CE"

# What cannot run here: why, and the shell that checks or does as much of it as can be.
STAND_INS = {
    "apt": ("changes the machine", 'test "$1" = install'),
    "useradd": ("changes the machine", "true"),
    "chown": ("needs the gym's users", 'test -e "$2"'),
    "runuser": ("needs the gym's users", 'shift 3; "$@"'),
    "install": ("needs the gym's users", r'command install $(sed -E "s/ -[og] \S+//g" <<< " $*")'),
    "systemctl": ("needs a booted systemd", 'case "$*" in *enable*) start_unit "${@: -1}";; esac'),
    "journalctl": ("needs a booted systemd", 'has_unit "$2"'),
    "make": ("would run these tests again", f'command make --dry-run -C {shlex.quote(str(ROOT))} "$@"'),
    "uv": ("needs the network; tests/install installs", 'case $1 in sync | tool) ;; *) shift; "$@";; esac'),
    "python3": ("the same", 'test "$2" = venv; mkdir -p "$3/bin"; ln -s "$BIN/trainer" "$3/bin"'),
    "pip": ("the same", 'test "$1" = install'),
}
# What must stay on this machine's loopback, and inside the scratch folder.
REWRITES = {
    r" --lan\b": "",  # test_lan.py runs it in a network of its own
    r"homeassistant\.local": "$BROKER",
    r"/opt/football-trainer/bin/pip": "pip",
    r"(?<![\w/.~])/(etc|opt|var)/": r"$HOME/\1/",
}
PRELUDE = """
set -Eeuo pipefail
trap 'echo "failed: $BASH_COMMAND"' ERR
has_unit() { test -f "systemd/${1/@*/@}.service"; }
start_unit() {
  has_unit "$1"
  if [ "$1" = football-kiosk ]; then
    trainer kiosk --broker "mqtt://$BROKER" --data-dir var/lib/$1 &
    until [ -f var/lib/$1/kiosk-tokens.json ]; do kill -0 $!; sleep 0.1; done
  fi
}
mkdir -p etc/systemd/system etc/mosquitto/conf.d .venv/bin
echo 'PATH="$BIN:$PATH"' > .venv/bin/activate
echo secret > trainer-password
"""
GIVEN = {"trouble": "trainer rider add Sam\n"}  # a history to repair


def commands_of(page):
    return "".join(blocks_of(page, "sh"))


def script_for(page):
    commands = commands_of(page)
    for pattern, replacement in REWRITES.items():
        commands = re.sub(pattern, replacement, commands)
    assert all(url.endswith("$BROKER") for url in re.findall(r"\w+://\S+", commands))
    assert set(re.findall(r"(?<!\S)/[a-z][\w/]*", commands)) <= {"/dev/null", "/usr/sbin/nologin"}
    functions = "".join(f"{name}() {{ {body}; }}\n" for name, (_, body) in STAND_INS.items())
    return PRELUDE + functions + GIVEN.get(page.stem, "") + commands


def environment_in(home):
    return {key: value for key, value in os.environ.items() if not key.startswith(("TRAINER_", "XDG_"))} | {
        "HOME": str(home),
        "XDG_CACHE_HOME": os.environ.get("XDG_CACHE_HOME", str(Path.home() / ".cache")),  # the engine
        "BIN": str(BIN),
        "BROWSER": "true",
        "PATH": f"{BIN}:{os.environ['PATH']}",
        "PYTHONPATH": str(ROOT),
        "XR_RUNTIME_JSON": str(home / "no-runtime.json"),
        "TRAINER_DATA_DIR": str(home / "data"),
        "TRAINER_MQTT_PORT": "0",
        "TRAINER_HTTP_PORT": "0",
        "TRAINER_HEADSET": "sim",
        "TRAINER_BIKE": "sim",
        "TRAINER_DURATION": "1.5",  # in place of Start and Ctrl-C
    }


@pytest.mark.slow
@pytest.mark.engine
@pytest.mark.parametrize("page", GUIDES, ids=lambda page: page.stem)
async def test_every_command_runs(page, tmp_path):
    script, environment = script_for(page), environment_in(tmp_path)
    (tmp_path / "systemd").symlink_to(ROOT / "systemd")
    for program in ("bash", "make", "openssl", "mosquitto_passwd"):
        if program == "bash" or f"\n{program} " in f"\n{commands_of(page)}":
            require(program)
    async with AsyncExitStack() as stack:
        if re.search(r"trainer bike (scan|record)", script):
            bluez = await stack.enter_async_context(fake_bluez(Machine(name=BIKE)))
            environment |= bluez.env | {"TRAINER_BIKE": "auto"}
        if page.stem == "gym":
            broker = await stack.enter_async_context(embedded_broker(0))
            environment["BROKER"] = f"127.0.0.1:{broker.port}"
        with (tmp_path / "said").open("w") as said:
            shell = await asyncio.create_subprocess_exec(
                *("bash", "-c", script),
                cwd=tmp_path,
                env=environment,
                stdin=asyncio.subprocess.PIPE,
                stdout=said,
                stderr=said,
                start_new_session=True,
            )
        try:
            await shell.communicate(b"2468\n2468\n")  # the one thing that a guide asks for: a new PIN
        finally:
            with suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGKILL)
    output = (tmp_path / "said").read_text()
    assert shell.returncode == 0, output
    assert "Traceback" not in output


@pytest.mark.parametrize("page", GUIDES, ids=lambda page: page.stem)
def test_no_command_is_shown_where_it_would_not_be_run(page):
    assert commands_of(page)
    assert re.findall(r"`(?:trainer|make|uv|python3?|sudo|systemctl) [^`]*`", prose_of(page)) == []
    fences = re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.M)
    assert [text for kind, text in fences if kind != "sh" and re.search(r"^\W*trainer ", text, re.M)] == []


@pytest.mark.slow
@pytest.mark.engine
def test_the_script_example_prints_what_the_guide_says(tmp_path):
    page = ROOT / "docs/extending.md"
    [program], [printed] = blocks_of(page, "python"), blocks_of(page, "text")
    environment = environment_in(tmp_path)
    del environment["TRAINER_DURATION"]
    assert subprocess.check_output([sys.executable, "-c", program], env=environment, text=True) == printed
