"""Opens a page in this computer's usual browser."""

import logging
import webbrowser

log = logging.getLogger(__name__)


def open_page(url: str) -> None:
    """It may wait until the browser is closed."""
    if not webbrowser.open(url):
        log.warning("No browser could be started. Open %s in one.", url)
