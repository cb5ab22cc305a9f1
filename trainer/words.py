"""Making anyone's text fit for a terminal, a log or a reply."""

# To a cyclist "recover" means rest, which is the opposite of a recovery run.
EFFORT_CALLS = {"press": "PRESS", "run": "RUN", "recover": "GET BACK", "receive": "RECEIVE"}


def printable(text: str) -> str:
    """With no line break or terminal control left in it."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def quoted(text: str) -> str:
    """Enough of a value for its author to recognise it."""
    return repr(text if len(text) <= 40 else f"{text[:40]}...")


def minutes_and_seconds(length_s: float) -> str:
    minutes, seconds = divmod(round(length_s), 60)
    return f"{minutes}:{seconds:02}"


def clock(time_s: float) -> str:
    minutes, seconds = divmod(int(time_s), 60)
    return f"{minutes:02}:{seconds:02}"


def sentence(reason: str) -> str:
    return reason[:1].upper() + reason[1:].rstrip(".") + "."
