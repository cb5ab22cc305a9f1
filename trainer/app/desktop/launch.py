"""What a launcher runs: `trainer run --open`, with no window. If it fails, the browser says why."""

import subprocess
import sys
import tempfile
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from trainer.app.desktop.browser import open_page
from trainer.bus.listen import LOOPBACK

MAX_SHOWN_BYTES = 4000
SHOWN_WITHIN_S = 120


def launch(options: list[str]) -> int:
    python, flags = Path(sys.executable), 0
    if sys.platform == "win32":  # pythonw.exe, which runs this, has no standard streams
        python, flags = python.with_name("python.exe"), subprocess.CREATE_NO_WINDOW
    with tempfile.TemporaryFile() as warnings:
        code = subprocess.call(
            [python, "-P", "-X", "utf8", "-m", "trainer.app", "run", "--open", *options],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=warnings,
            creationflags=flags,
        )
        warnings.seek(max(warnings.tell() - MAX_SHOWN_BYTES, 0))
        said = warnings.read().decode(errors="replace")
    if code:
        _show(
            "Football trainer has stopped.\n\n"
            "If the bike is still heavy, stop pedalling or switch it off.\n\n"
            f"{said or f'It gave no reason (exit code {code}).'}"
        )
    return code


def _show(text: str) -> None:
    """From a port, once, since a sandboxed browser may not read a file."""

    class Page(BaseHTTPRequestHandler):
        timeout = 5  # a browser may connect early, and ask nothing

        def do_GET(self) -> None:
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", "text/plain; charset=utf-8")
            self.end_headers()
            self.wfile.write(text.encode())
            is_shown.set()

        def log_message(self, *_: object, **__: object) -> None:
            pass

    is_shown = threading.Event()
    with HTTPServer((LOOPBACK, 0), Page) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        threading.Thread(
            target=open_page, args=[f"http://{LOOPBACK}:{server.server_port}/"], daemon=True
        ).start()
        is_shown.wait(SHOWN_WITHIN_S)
        server.shutdown()


if __name__ == "__main__":
    sys.exit(launch(sys.argv[1:]))
