"""Putting things into words for a terminal, a log or a reply."""


def one_line(text: str) -> str:
    """Text that may be anyone's, with no line break or terminal control left in it."""
    return "".join(letter if letter.isprintable() else "?" for letter in " ".join(text.split()))
