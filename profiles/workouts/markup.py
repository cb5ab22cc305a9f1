"""XML as workout files have it: any letter case, bare ampersands, and a line number on each element."""

import html
import re
from dataclasses import dataclass, field
from xml.parsers import expat

from profiles.workouts.builder import WorkoutError
from profiles.workouts.limits import MAX_NESTING

# Comments and CDATA are matched only to be passed over. One left open runs to the end, to be seen once.
_LOOSE = re.compile(
    r"""(?P<keep><!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:]]>|\Z))
      | (?P<declaration><\?xml\s[^<>]*>)
      | (?P<tag></?[a-z_][\w.:-]*)
      | (?P<entity>&\#?\w{1,32};)
      | (?P<bare>&|<(?![!?/]))""",
    re.DOTALL | re.IGNORECASE | re.VERBOSE,
)


@dataclass(slots=True)
class Element:
    tag: str  # in lower case, as are the attributes' names
    attributes: dict[str, str]
    line: int
    children: list["Element"] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.pieces).strip()


def parse_markup(text: str) -> Element:
    parser = expat.ParserCreate()
    open_elements = [Element("", {}, 0)]

    def start(tag: str, written: dict[str, str]) -> None:
        line = parser.CurrentLineNumber
        if len(open_elements) > MAX_NESTING:
            raise WorkoutError(
                f"tags are nested over {MAX_NESTING} deep. End each step with /> before the next.", line
            )
        element = Element(tag, _in_lower_case(written, line), line)
        open_elements[-1].children.append(element)
        open_elements.append(element)

    def end(_tag: str) -> None:
        closed = open_elements.pop()
        open_elements[-1].pieces += closed.pieces  # a description keeps its <b>words</b>

    def refuse_doctype(*_: object) -> None:
        raise WorkoutError(
            "a DOCTYPE can define entities, which are not read. Remove it.", parser.CurrentLineNumber
        )

    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = lambda piece: open_elements[-1].pieces.append(piece)
    parser.StartDoctypeDeclHandler = refuse_doctype
    try:
        parser.Parse(_LOOSE.sub(_tighten, text), True)
    except expat.ExpatError as error:
        inside = open_elements[-1]
        where = f" inside the <{inside.tag[:40]}> of line {inside.line}" if inside.tag else ""
        raise WorkoutError(
            f"broken XML{where}: {expat.ErrorString(error.code)}. Close every tag, put values in straight "
            "quotes with plain spaces between them, and write < as &lt;.",
            error.lineno,
        ) from None
    return open_elements[0].children[0]


def _tighten(match: re.Match[str]) -> str:
    """Every line stays where it was."""
    found = match[0]
    match match.lastgroup:
        case "declaration":  # the text is already decoded, and a blank line before this would be an error
            return "\n" * found.count("\n")
        case "tag":
            return found.lower()
        case "entity" | "bare":
            return html.escape(html.unescape(found).replace("\n", " ").replace("\r", " "))
    return found


def _in_lower_case(written: dict[str, str], line: int) -> dict[str, str]:
    attributes: dict[str, str] = {}
    for name, value in written.items():
        if attributes.setdefault(name.lower(), value) != value:
            raise WorkoutError(f"{name[:40]} is given twice, with different values. Remove one.", line)
    return attributes
