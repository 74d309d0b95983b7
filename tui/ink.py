"""Colours and glyphs: the two themes, the style of each role, and filters for plainer terminals."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache

from rich.color import Color as RichColor
from rich.color import ColorSystem
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

# Sky blue against orange stays distinct under the common kinds of colour blindness.
COLOURS = {
    #            dark       light
    "paper": ("#121212", "#ffffff"),
    "text": ("#dadada", "#1c1c1c"),
    "dim": ("#949494", "#626262"),
    "line": ("#626262", "#a8a8a8"),
    "bar": ("#303030", "#e4e4e4"),
    "hero": ("#5fd7ff", "#005faf"),
    "foe": ("#ffaf00", "#af5f00"),
    "good": ("#5fd7af", "#00875f"),
    "harm": ("#ff8787", "#d70000"),
    "token": ("#d7afff", "#8700af"),
    "key": ("#ffff87", "#5f00d7"),
    "door": ("#ffd75f", "#875f00"),
    "wall": ("#808080", "#808080"),
    "cover": ("#af875f", "#af875f"),
    "floor": ("#1c1c1c", "#ffffff"),
    "floor2": ("#262626", "#eeeeee"),
    "reach": ("#1c3444", "#d7ebff"),
    "reach2": ("#223c4e", "#c9e1fa"),
    "past": ("#121212", "#d0d0d0"),
    "path": ("#005f87", "#87d7ff"),
    "fire": ("#5f2a1c", "#ffd7af"),
    "safe": ("#14382a", "#afffd7"),
}

ROLES = {
    "bold": "bold",
    "under": "underline",
    "undone": "strike {dim}",
    "chosen": "reverse bold",
    "cursor": "reverse",
    "fog": "{bar}",
    "key": "bold {key}",
    "heroes": "{hero}",
    "foes": "{foe}",
    "neutral": "{good}",
    "hit": "bold underline {good}",
    **{name: f"{{{name}}}" for name in ("text", "dim", "line", "good", "harm", "token", "door", "wall", "cover")},
    **{
        f"on-{name}": f"on {{{name}}}"
        for name in ("bar", "floor", "floor2", "reach", "reach2", "past", "path", "fire", "safe")
    },
    # The tones of the log
    "plain": "",
    "quiet": "{dim}",
    "action": "bold",
    "heading": "bold {key}",
    "notice": "{door}",
    "talk": "{hero}",
}


LIGHT = "battleboard-light"


def theme(light: bool) -> Theme:
    colour = {name: pair[light] for name, pair in COLOURS.items()}
    return Theme(
        LIGHT if light else "battleboard-dark",
        primary=colour["hero"],
        foreground=colour["text"],
        background=colour["paper"],
        dark=not light,
    )


@cache
def _briefest(code: str) -> str:
    """A colour that is one of the standard 256 takes half the bytes to name that way."""
    near = RichColor.parse(code).downgrade(ColorSystem.EIGHT_BIT).number or 0
    exact = (n for n in (near, *range(232, 256)) if RichColor.from_ansi(n).get_truecolor().hex == code)
    return next((f"color({number})" for number in exact if number >= 16), code)


@lru_cache(1024)
def blank_alike(a: Style, b: Style) -> bool:
    """Whether a space looks the same in both."""
    return a.bgcolor == b.bgcolor and not any(each.reverse or each.underline or each.strike for each in (a, b))


@cache
def style(role: str, light: bool) -> Style:
    colour = {name: _briefest(pair[light]) for name, pair in COLOURS.items()}
    words = ["{text} on {paper}", *(ROLES[name] for name in role.split())]
    return Style.parse(" ".join(words).format_map(colour))


_ASCII = {
    "#": "█▓■",
    "-": "─┄╌−–—▰",
    "=": "═▄━",
    "|": "│▏┆",
    "+": "┌┐└┘├┤┬┴┼╭╮╰╯┋╍",
    ":": "║▒",
    ".": "·░…○▱",
    "*": "●•◆",
    ">": "▶▸→↗↘",
    "<": "←↖↙",
    "^": "↑▲",
    "v": "↓▼",
    "x": "×†",
    "S": "♠§",
    "H": "♥",
    "D": "♦",
    "C": "♣",
    "_": "▁▂",
    "o": "▃▅✓",
    "O": "▆▇",
    "~": "±≈",
    "c": "©",
    "P": "¶",
    "1": "◔",
    "2": "◑",
    "3": "◕",
    "'": "‘’",
    '"': "“”«»„",
    "N": "№",
    "d": "⚀⚁⚂⚃⚄⚅",
}


class AsciiOnly(LineFilter):
    """Swaps our own glyphs for ASCII, one for one. Users' letters stay as they are."""

    TABLE = str.maketrans({glyph: plain for plain, glyphs in _ASCII.items() for glyph in glyphs})

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(self.TABLE), style) for text, style, _ in segments]


DEPTHS = {24: "true colour", 8: "256 colours", 4: "16 colours", 0: "no colour"}


def depth_of(terminal: str, environment: Mapping[str, str]) -> int:
    """A guess at a remote terminal's bits of colour."""
    if environment.get("NO_COLOR") or terminal.startswith(("vt", "dumb")):
        return 0
    if environment.get("COLORTERM") in ("truecolor", "24bit") or re.search(
        "direct|kitty|ghostty|alacritty|foot", terminal
    ):
        return 24
    return 8 if "256" in terminal else 4


@lru_cache(4096)
def _reduced(style: Style, depth: int) -> Style:
    """With no colour, bold, underline and reverse are kept."""
    system = ColorSystem.EIGHT_BIT if depth == 8 else ColorSystem.STANDARD
    ink, paper = (colour.downgrade(system) if colour and depth else None for colour in (style.color, style.bgcolor))
    return Style(
        color=ink, bgcolor=paper, bold=style.bold, underline=style.underline, reverse=style.reverse, strike=style.strike
    )


class Palette(LineFilter):
    def __init__(self, depth: int) -> None:
        super().__init__()
        self.depth = depth

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text, style and _reduced(style, self.depth)) for text, style, _ in segments]
