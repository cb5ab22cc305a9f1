"""The workshop's process. Each job imports its own heavy parts, so an upload does not load the engine."""

import json
import os
import queue
import sys
import threading
import traceback
from collections.abc import Callable
from pathlib import Path

from pydantic import JsonValue
from pydantic_core import to_json

from trainer.bus.messages import Frame
from trainer.errors import UserError
from trainer.review.file.archive import is_archive
from trainer.review.file.game_file import SUFFIX
from trainer.review.library.library import Entry, Library, Notes
from trainer.review.library.owners import Owner
from trainer.text import one_line

NICENESS = 10  # the match comes first


def make(library: Library, wanted: JsonValue, owner: JsonValue) -> Entry:
    from trainer.review.recording.generate import GameRequest, make_game

    return library.entry(
        library.add(make_game(GameRequest.model_validate(wanted)), Owner.model_validate(owner))
    )


def upload(library: Library, name: str, path: str, owner: JsonValue) -> Entry:
    content, whose = Path(path).read_bytes(), Owner.model_validate(owner)
    if is_archive(content) or name.lower().endswith(SUFFIX):
        return library.entry(library.add_file(content, whose))
    from trainer.review.tours import import_clip

    return library.entry(library.add(import_clip(name, content), whose))


def stage(library: Library, game_id: str, tick: int, seed: int, seconds: float) -> list[Frame]:
    from trainer.review.tours import staged

    return staged(library.open(game_id), tick, seed, seconds)


def guide(library: Library, game_id: str, player: int) -> Notes:
    from trainer.review.tours.guide import tour, with_tour

    stops = tour(library.open(game_id), player)
    library.change_notes(game_id, lambda notes: with_tour(notes, player, stops))
    return library.notes(game_id)


JOBS: dict[str, Callable[..., object]] = {"make": make, "upload": upload, "stage": stage, "guide": guide}


def _listen(questions: queue.Queue[str]) -> None:
    for line in sys.stdin:
        questions.put(line)
    os._exit(0)  # the daemon has gone, so even a job in hand is dropped


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    library, questions = Library(Path(sys.argv[1])), queue.Queue[str](maxsize=1)
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # so that nothing printed is taken for an answer
    threading.Thread(target=_listen, args=[questions], daemon=True).start()
    while True:
        job, arguments = json.loads(questions.get())
        try:
            is_done, answer = True, to_json(JOBS[job](library, **arguments))
        except UserError as error:
            is_done, answer = False, one_line(str(error)).encode()
        except Exception:
            traceback.print_exc()
            os._exit(1)  # an orderly exit would wait on the listener's hold of stdin
        answers.write(to_json([is_done, len(answer)]) + b"\n" + answer)
        answers.flush()


if __name__ == "__main__":
    main()
