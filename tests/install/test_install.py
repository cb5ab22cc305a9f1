"""Installs the product as its users do, away from the checkout, and plays. Run by `make test-install`."""

import os
import re
import shutil
import subprocess
import sys
import urllib.request
import zipfile
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
UV = os.environ.get("UV", "uv")  # `uv run` sets it

pytestmark = pytest.mark.timeout(900)


@pytest.fixture(scope="module")
def no_node(tmp_path_factory):
    """An environment whose PATH holds git and no Node, and which has no settings of the trainer's."""
    home = tmp_path_factory.mktemp("machine")
    for program in ("git", "basename", "sed", "uname"):  # git's own scripts call the last three
        (home / program).symlink_to(shutil.which(program))
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("TRAINER_", "PYTHON", "VIRTUAL_ENV"))
    }
    return {**inherited, "PATH": str(home), "XDG_CONFIG_HOME": str(home)}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory, no_node):
    """Built by way of the sdist, so that one is proved too."""
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([shutil.which(UV), "build", "--out-dir", folder, CHECKOUT], env=no_node, check=True)
    [built] = folder.glob("*.whl")
    return built


def test_the_wheel_holds_the_bundle_and_nothing_that_made_it(wheel):
    web = {name.removeprefix("trainer/web/") for name in zipfile.ZipFile(wheel).namelist() if "/web/" in name}
    assert {name for name in web if not name.endswith(".py")} == {
        "static/app.js",
        "static/icon.svg",
        "static/index.html",
        "static/kiosk.css",
        "static/kiosk.html",
        "static/kiosk.js",
        "static/style.css",
        "static/xr.css",
        "static/xr.html",
        "static/xr.js",
    }
    assert not web & {"build_hook.py", "page_schema.py"}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_runs_the_main_job(source, request, tmp_path, no_node):
    requirement = request.getfixturevalue("wheel") if source == "wheel" else f"git+{CHECKOUT.as_uri()}"
    for step in (["venv", "--python", sys.executable], ["pip", "install", requirement]):
        subprocess.run([shutil.which(UV), *step], cwd=tmp_path, env=no_node, check=True)

    job = "run --simulate --duration 8 --mqtt-port 0 --http-port 0 --data-dir data"
    with subprocess.Popen(
        [tmp_path / ".venv/bin/trainer", *job.split()],
        cwd=tmp_path,
        env={**no_node, "XDG_CACHE_HOME": str(tmp_path / "cache")},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as daemon:
        try:
            url = printed_address(daemon)
            script = re.search(r'<script[^>]* src="([^"]+)"', fetch(url))[1]
            assert "WebSocket" in fetch(url + script)
            assert fetch(url + "sounds/whistle.wav").startswith("RIFF")
            report = daemon.stdout.read()
            assert daemon.wait() == 0, report
        finally:
            daemon.kill()
    assert "scan_rate" in report


def printed_address(daemon):
    output = ""
    while not (found := re.search(r"http://127\.0\.0\.1:\d+/", output)):
        line = daemon.stdout.readline()
        assert line, f"The daemon ended without printing its address:\n{output}"
        output += line
    return found[0]


def fetch(url):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=60) as response:
        return response.read().decode(errors="replace")
