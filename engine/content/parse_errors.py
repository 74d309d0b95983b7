"""The errors of the libraries that parse files, which come as English prose, turned into messages.

A wording that a new version of a library brings is shown as it is.
"""

import re

from engine.base.messages import Message, Terms, Text, msg
from engine.base.text import clean

_PLACES = (
    (r"(?P<why>.*) \(at line (?P<line>\d+), column (?P<column>\d+)\)", msg("{why} (at line {line}, column {column})")),
    (r"(?P<why>.*) \(at end of document\)", msg("{why} (at end of document)")),
    (r"(?P<why>.*): line (?P<line>\d+), column (?P<column>\d+)", msg("{why}: line {line}, column {column}")),
    (r"(?P<why>.*) - at `(?P<path>.*)`", msg("{why} - at `{path}`")),
    (r"(?P<why>.*) \(byte (?P<byte>\d+)\)", msg("{why} (byte {byte})")),
    (r"JSON is malformed: (?P<why>.*)", msg("JSON is malformed: {why}")),
)
_TOML = (
    (r"Expected (?P<mark>'.+'|\".+\")", msg("Expected {mark}")),
    (r"Found invalid character (?P<mark>.+)", msg("Found invalid character {mark}")),
    (r"Illegal character (?P<mark>.+)", msg("Illegal character {mark}")),
    (r"Cannot declare (?P<key>.+) twice", msg("Cannot declare {key} twice")),
    (r"Cannot mutate immutable namespace (?P<key>.+)", msg("Cannot mutate immutable namespace {key}")),
    (r"Cannot redefine namespace (?P<key>.+)", msg("Cannot redefine namespace {key}")),
    (r"Duplicate inline table key (?P<key>.+)", msg("Duplicate inline table key {key}")),
    (r"Exceeds the limit \((?P<most>\d+) digits\).*", msg("A number has more than {most} digits")),
)
_JSON = (
    (r"Expected `(?P<wanted>.+)`, got `(?P<got>.+)`", msg("Expected `{wanted}`, got `{got}`")),
    (r"Expected `(?P<wanted>.+)` (?P<bound>[<>]=? \S+)", msg("Expected `{wanted}` {bound}")),
    (r"Expected `(?P<wanted>.+)` of length (?P<bound>.+)", msg("Expected `{wanted}` of length {bound}")),
    (r"Object missing required field `(?P<key>.+)`", msg("Object missing required field `{key}`")),
    (r"expected (?P<one>'.') or (?P<other>'.')", msg("expected {one} or {other}")),
    (r"expected (?P<mark>'.')", msg("expected {mark}")),
)
_CSV = (
    (r"(?P<one>'.*') expected after (?P<other>'.')", msg("{one} expected after {other}")),
    (r"field larger than field limit \((?P<most>\d+)\)", msg("field larger than field limit ({most})")),
)
_FIXED = Terms(
    "parser",
    (
        *("Invalid statement", "Invalid value", "Cannot overwrite a value", "Unclosed array", "Unclosed inline table"),
        *("Unterminated string", "Invalid hex value", "Invalid date or datetime", "Unescaped '\\' in a string"),
        "Expected newline or end of document after a statement",
        "Expected ']' at the end of a table declaration",
        "Expected ']]' at the end of an array declaration",
        "Expected '=' after a key in a key/value pair",
        "Invalid initial character for a key part",
        "Escaped character is not a Unicode scalar value",
        *("Input data was truncated", "Number out of range", "invalid character", "invalid number"),
        *("trailing characters", "trailing comma in array", "trailing comma in object", "object keys must be strings"),
        *("invalid escape character in string", "invalid escaped character", "invalid character in unicode escape"),
        *("syntax error", "no element found", "not well-formed (invalid token)", "unclosed token", "mismatched tag"),
        *("duplicate attribute", "junk after document element", "undefined entity", "unbound prefix"),
        *("unclosed CDATA section", "reference to invalid character number", "unexpected end of data"),
    ),
)


def explained(error: Exception) -> Text:
    return _worded(clean(str(error))[:200])


def _worded(prose: str) -> Text:
    if isinstance(fixed := _FIXED(prose), Message):
        return fixed
    for pattern, message in (*_PLACES, *_TOML, *_JSON, *_CSV):
        if found := re.fullmatch(pattern, prose):
            facts = found.groupdict()
            return msg(message.key, **{name: _worded(text) if name == "why" else text for name, text in facts.items()})
    return prose
