"""Changes that keep an input's format, so that they get past its first checks."""

import copy
import json
import math
import re

NUMBERS = [0, 1, -1, 2, 0.001, 0.5, 1e-9, 5e-324, 12, 64, 100, 255, 700, 999, 21600, 65536, 2**24, 2**31]
NUMBERS += [2**53, 2**63, -(2**63), 10**30, 10**400, 1e18, 1e308, -1e308, math.inf, math.nan]
TEXTS = ["", " ", "\0", "a\nb", "\x1b[2J", "\ud800", "\u202e", "é" * 60, "x" * 300, "../..", "~nobody", "{}"]
TEXTS += ["#", "%s", "[/b]", "guest", "none", "NaN", "²", "0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59Z"]
OTHERS = [None, True, False, [], {}, [[]], [None]]

_NUMBER = re.compile(rb"-?\d+\.?\d*")
_WORD = re.compile(rb'(?<=")[^"=\n]*(?=")|[A-Za-z_]+')


def as_bytes(document):
    return json.dumps(document, separators=(",", ":")).encode()


def in_json(content, draw, words=()):
    """Replaces, drops, repeats or borrows one value. `words` are those that mean something to the reader."""
    try:
        document = json.loads(content)
        places = list(_places(document))
    except (ValueError, RecursionError):
        return None
    if not places:
        return None
    holder, key = draw.choice(places)
    other, other_key = draw.choice(places)
    chance = draw.random()
    if chance < 0.1:
        del holder[key]
    elif chance < 0.25 and isinstance(holder, list):
        holder.insert(draw.randrange(len(holder)), copy.deepcopy(holder[key]))
    elif chance < 0.25 and isinstance(other, dict):
        holder[other_key] = copy.deepcopy(other[other_key])
    elif chance < 0.35:
        holder[key] = draw.choice(OTHERS + NUMBERS + TEXTS)
    else:
        alike = [each[name] for each, name in places if type(each[name]) is type(holder[key])]
        holder[key] = copy.deepcopy(draw.choice(draw.choice([alike, *_awkward(holder[key], words)])))
    return as_bytes(document)


def in_text(content, draw):
    """Replaces a number or a word, once or throughout; or drops, repeats or moves some lines."""
    chance = draw.random()
    if chance < 0.7:
        pattern, awkward = (_NUMBER, NUMBERS) if chance < 0.45 else (_WORD, TEXTS)
        if not (found := list(pattern.finditer(content))):
            return None
        old = draw.choice(found)
        new = draw.choice([draw.choice(found)[0], str(draw.choice(awkward)).encode(errors="surrogatepass")])
        if old[0] and draw.random() < 0.3:
            return content.replace(old[0], new)
        return content[: old.start()] + new + content[old.end() :]
    lines = content.split(b"\n")
    start = draw.randrange(len(lines))
    run = slice(start, start + draw.choice([1, 1, 2, 11, len(lines)]))
    taken = lines[run]
    if chance < 0.9:
        del lines[run]
    if chance > 0.8:
        at = draw.randrange(len(lines) + 1)
        lines[at:at] = taken
    return b"\n".join(lines)


def _places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


def _awkward(value, words):
    if isinstance(value, bool):
        return [[not value]]
    if isinstance(value, int | float):
        return [NUMBERS, [value - 1, value + 1, -value, 2 * value]]
    return [TEXTS, list(words) or TEXTS] if isinstance(value, str) else [OTHERS]
