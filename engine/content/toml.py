"""Parsing TOML within bounds, with errors that name the cure."""

import re
import tomllib
from itertools import accumulate
from typing import Any

from engine.base import limits
from engine.base.messages import msg
from engine.base.patterns import lazy_pattern
from engine.base.refusal import Refusal
from engine.content.parse_errors import explained

_TYPOGRAPHY = {
    "“”„«»‘’": msg('If curly quotes stand round a value, type straight ones: ".'),
    "\xa0\u202f\u200b": msg("The line has a no-break or invisible space. Type it again with ordinary spaces."),
    "−–": msg("If a dash stands for a minus, type a hyphen: -."),
}
STRING_OR_COMMENT = lazy_pattern(
    r'"""(?:"{0,2}(?:[^"\\]++|\\.))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'''(?:'{0,2}[^']++)*+'{0,5}|'[^'\n]*+'?|#[^\n]*+",
    re.DOTALL,
)


def _check_outline(text: str) -> None:
    """Refuse what the TOML parser would spend minutes or gigabytes on."""
    bare = STRING_OR_COMMENT.sub("x", text)
    depths = accumulate(1 if bracket[0] in "[{" else -1 for bracket in re.finditer(r"[][{}]", bare))
    if any(depth > limits.NESTING for depth in depths):
        raise Refusal(
            "brackets are nested too deeply: the limit is {most}. Check that each is closed.", most=limits.NESTING
        )
    if sum(map(bare.count, ".[{")) > limits.TABLES:
        raise Refusal(
            "there are too many tables, lists and dotted keys: the limit is {most}. Remove some.", most=limits.TABLES
        )
    if re.search(rf"(?:\.[\w \t-]++){{{limits.NESTING}}}", bare):
        raise Refusal(
            "a dotted key has too many parts: the limit is {most}. Put any text in quotes.", most=limits.NESTING
        )
    if re.search(r"\b0[xob]\w{100}", bare):
        raise Refusal("a number is far too long. Use one from -{most} to {most}.", most=limits.NUMBER)


def read_toml(text: str) -> dict[str, Any]:
    _check_outline(text)
    try:
        return tomllib.loads(text)
    except ValueError as error:
        place = re.search(r"at line ([0-9]+)", str(error))
        line = text.split("\n")[int(place[1]) - 1] if place else ""
        cure = next((cure for chars, cure in _TYPOGRAPHY.items() if set(chars) & set(line)), msg("Mend that line."))
        raise Refusal("this is not valid TOML: {why}. {cure}", why=explained(error), cure=cure) from None
