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
    (r"Expected `(?P<wanted>.+)`, got `(?P<got>.+)`", msg("it must be {wanted}, and is {got}")),
    (r"Expected `\w+` >= (?P<least>\S+?)(?:\.0)?", msg("it must be at least {least}")),
    (r"Expected `\w+` <= (?P<most>\S+?)(?:\.0)?", msg("it must be at most {most}")),
    (r"Expected `\w+` of length >= 1", msg("it must not be empty")),
    (r"Expected `str` of length <= (?P<most>\d+)", msg("the text is longer than the limit of {most}")),
    (r"Expected `\w+` of length <= (?P<most>\d+)", msg("the list is longer than the limit of {most}")),
    (r"Object missing required field `(?P<key>.+)`", msg("the key '{key}' is missing")),
    (r"expected (?P<one>'.') or (?P<other>'.')", msg("expected {one} or {other}")),
    (r"expected (?P<mark>'.')", msg("expected {mark}")),
)
_KINDS = {
    "str": msg("text in quotes"),
    "int": msg("a whole number"),
    "float": msg("a number"),
    "bool": msg("true or false"),
    "array": msg("a list in [ ]"),
    "object": msg("a group of keys in { }"),
    "null": msg("empty"),
}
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
    if found := re.fullmatch(r"(.*?) - at (`key` in )?`\$(.*)`", prose):
        place = msg("a key of {place}", place=_place(found[3])) if found[2] else _place(found[3])
        return msg("at {place}, {why}", place=place, why=_worded(found[1]))
    for pattern, message in (*_PLACES, *_TOML, *_JSON, *_CSV):
        if found := re.fullmatch(pattern, prose):
            facts = found.groupdict()
            return msg(message.key, **{name: _fact(name, text) for name, text in facts.items()})
    return prose


def _fact(name: str, text: str) -> Text:
    if name not in ("wanted", "got"):
        return _worded(text) if name == "why" else text
    kinds = [kind for kind in text.split(" | ") if kind != "null"] or [text]
    return msg("{words:or}", words=[_KINDS.get(kind, kind) for kind in kinds])


def _place(path: str) -> str:
    """`.actions[0].desc` is `actions #1 > desc`: people count from 1."""
    counted = re.sub(r"\[(\d+)\]", lambda found: f" #{int(found[1]) + 1}", path.replace("[...]", ""))
    return counted.strip(". ").replace(".", " > ")
