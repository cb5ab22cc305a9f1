"""A short name for the engine as it is today, found without loading it."""

import hashlib
from pathlib import Path

import profiles
import sim
import trainer

TABLES = ("energy", "formations", "formats", "levels", "outrider", "styles", "tactics")
# They lay out and cast every rep of a saved run.
DRILL_FOLDERS = ("drilling", "modes/drills", "modes/football/scenario")
DECIDES_NOTHING = "view.py"


def fingerprint() -> str:
    return fingerprint_of(
        Path(sim.__file__).parent, Path(profiles.__file__).parent, Path(trainer.__file__).parent
    )


def fingerprint_of(engine: Path, tables: Path, daemon: Path) -> str:
    """Of the code and its tuned tables, whatever their line endings and wherever they are installed."""
    code = (path for path in engine.rglob("*.py") if path.name != DECIDES_NOTHING)
    sources = {path.relative_to(engine).as_posix(): path for path in code}
    for table in TABLES:
        sources |= {f"/{table}{suffix}": tables / f"{table}{suffix}" for suffix in (".py", ".toml")}
    for folder in DRILL_FOLDERS:
        sources |= {f"/{folder}/{path.name}": path for path in (daemon / folder).glob("*.py")}
    digest = hashlib.sha256()
    for name in sorted(sources):
        digest.update(f"{name}\0{sources[name].read_text(encoding='utf-8')}\0".encode())
    return digest.hexdigest()[:16]
