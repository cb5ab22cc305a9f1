"""The built page on an iPhone that stops at iOS 15 or 16."""

import re

import pytest

from trainer.web.server import STATIC

NEWER_CSS = (
    r"color-mix\(|light-dark\(|subgrid|@scope|@starting-style|\dr?lh\b|\(from "
    r"|[<>]=?(?:width|height)|\((?:width|height)[<>]"
)
NEWER_SCRIPT = (
    r'(?<!"function"\?)AbortSignal\.(?:timeout|any)\('  # three.js looks before it uses one
    r"|\.(?:toSorted|toReversed|toSpliced|roundRect|requestSubmit|showPopover|checkVisibility)\("
    r"|\.(?:isSubsetOf|fromAsync|withResolvers|canParse)\(|(?:Object|Map)\.groupBy"
    r"|\(\?<[=!]|\bstatic\s?\{|ompressionStream"
)


def rules(sheet):
    """Each block's text, with the selectors and at-rules that it stands in."""
    css = re.sub(r'"[^"]*"', '""', (STATIC / sheet).read_text())
    within = []
    for text, brace in re.findall(r"([^{}]*)([{}])", css):
        if brace == "{":
            within.append(text)
        else:
            yield within[:], text
            within.pop()


@pytest.mark.parametrize("sheet", ["style.css", "kiosk.css"])
def test_no_rule_is_nested_in_another(sheet):
    nested = [
        within
        for within, _ in rules(sheet)
        if "&" in within[-1] or not all(outer.startswith("@") for outer in within[:-1])
    ]
    assert nested == []
    assert len(list(rules(sheet))) > 50


@pytest.mark.parametrize("sheet", ["style.css", "kiosk.css"])
def test_whatever_is_newer_has_a_fallback(sheet):
    unread = []
    for within, block in rules(sheet):
        if any(outer.startswith(("@supports", "@container")) for outer in within):
            continue
        unread += re.findall(NEWER_CSS, " ".join([*within, block]))
        said = [each.split(":", 1) for each in block.split(";") if each]
        for (before, _), (name, value) in zip([("", ""), *said], said, strict=False):
            if re.search(r"\dcq", value) and (before != name or "var(" in value):
                unread.append(f"{name}:{value}")
    assert unread == []


@pytest.mark.parametrize("script", ["app.js", "kiosk.js"])
def test_the_scripts_use_nothing_newer(script):
    text = (STATIC / script).read_text()
    assert [text[found.start() - 40 : found.end() + 20] for found in re.finditer(NEWER_SCRIPT, text)] == []
