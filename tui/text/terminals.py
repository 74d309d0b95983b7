"""What a terminal can show, guessed from its TERM and its environment in the same way here and over SSH."""

import re
from collections.abc import Mapping
from typing import NamedTuple

_OLD = re.compile(r"(vt\d+|dumb|unknown)\b")
_MONO = re.compile(r"-(m|mono)\b")
_TRUE = re.compile("direct|truecolor|kitty|ghostty|alacritty|foot|wezterm")


class Capabilities(NamedTuple):
    depth: int
    """Bits of colour."""
    unicode: bool


def capabilities(terminal: str, environment: Mapping[str, str]) -> Capabilities:
    terminal = terminal.lower()
    locale = next(filter(None, map(environment.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "")
    charset = locale.partition(".")[2].lower()
    unicode = not _OLD.match(terminal) and (not charset or charset.startswith("utf"))
    if environment.get("NO_COLOR") or _OLD.match(terminal) or _MONO.search(terminal):
        return Capabilities(0, unicode)
    if environment.get("COLORTERM") in ("truecolor", "24bit") or _TRUE.search(terminal):
        return Capabilities(24, unicode)
    return Capabilities(8 if "256" in terminal else 4, unicode)
