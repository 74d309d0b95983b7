"""Colours and glyphs: the two themes, the style of each role, and their forms for plainer terminals."""

from functools import lru_cache
from math import dist

from rich.color import Color as RichColor
from rich.color import ColorSystem
from rich.style import Style
from textual.theme import Theme

from engine.base.messages import msg
from tui.text.values import Value


class Shades(Value, frozen=True):
    """A colour in each theme. The nearest of 16 colours is often the paper's own, so those are chosen too."""

    dark: str
    light: str
    dark_of_16: int
    light_of_16: int

    def code(self, light: bool, sixteen: bool) -> str:
        if sixteen:
            return f"color({self.light_of_16 if light else self.dark_of_16})"
        return _briefest(self.light if light else self.dark)


# Sky blue against orange stays distinct under the common kinds of colour blindness.
COLOURS = {
    "paper": Shades("#121317", "#ffffff", 0, 15),
    "panel": Shades("#1c1e27", "#eef0f4", 0, 15),
    "bar": Shades("#262a37", "#dde1ea", 4, 7),
    "raised": Shades("#2c3040", "#d5d9e3", 8, 7),
    "text": Shades("#e2e4ea", "#1c1e27", 15, 0),
    "dim": Shades("#8d93a5", "#5c6273", 7, 8),
    "line": Shades("#4a5062", "#a9afbe", 8, 8),
    "ink": Shades("#121317", "#ffffff", 0, 15),
    "hero": Shades("#5fc4f5", "#0a66b2", 14, 4),
    "foe": Shades("#f7a046", "#b5520a", 3, 1),
    "good": Shades("#7fd6a4", "#0f7a48", 10, 2),
    "harm": Shades("#ff8f80", "#c42222", 9, 1),
    "token": Shades("#c9b5f2", "#7236b0", 13, 5),
    "key": Shades("#f3d06a", "#855c00", 11, 5),
    "gold": Shades("#f3d06a", "#f3c93f", 11, 11),
    "ivory": Shades("#efe9da", "#f2dcb3", 15, 7),
    "pip": Shades("#121317", "#121317", 0, 0),
    "red": Shades("#bf2f2f", "#b01818", 1, 1),
    "back": Shades("#6b4a8e", "#8a63b8", 5, 5),
    "fog": Shades("#303030", "#e4e4e4", 8, 7),
    "door": Shades("#ffd75f", "#875f00", 3, 5),
    "wall": Shades("#808080", "#808080", 8, 8),
    "cover": Shades("#af875f", "#af875f", 7, 3),
}

ROLES = {
    "bold": "bold",
    "under": "underline",
    "undone": "strike {dim}",
    "chosen": "reverse bold",
    "cursor": "reverse",
    "fog": "{fog}",
    "key": "bold {key}",
    "heroes": "{hero}",
    "foes": "{foe}",
    "neutral": "{good}",
    "hit": "bold underline {good}",
    **{name: f"{{{name}}}" for name in ("text", "dim", "line", "good", "harm", "token", "door", "wall", "cover")},
    **{f"on-{name}": f"on {{{name}}}" for name in ("bar", "paper", "panel", "raised")},
    # Filled shapes are in reverse, so that they stay filled where there is no colour.
    "chip-heroes": "bold reverse {hero} on {ink}",
    "chip-foes": "bold reverse {foe} on {ink}",
    "chip-neutral": "bold reverse {good} on {ink}",
    "chip-good": "bold reverse {good} on {ink}",
    "chip-harm": "bold reverse {harm} on {ink}",
    "chip-now": "bold reverse {gold} on {pip}",
    "chip-plain": "bold {text} on {raised}",
    "header": "bold reverse {raised} on {text}",
    "chip-spent": "{dim} on {raised}",
    "face": "bold reverse {ivory} on {pip}",
    "face-red": "bold reverse {ivory} on {red}",
    "face-now": "bold reverse {gold} on {pip}",
    "face-now-red": "bold reverse {gold} on {red}",
    "face-back": "reverse {back} on {token}",
    **{name: f"{{{name}}}" for name in ("ivory", "gold", "back", "raised", "panel")},
    # The tones of the log
    "plain": "",
    "quiet": "{dim}",
    "action": "bold",
    "heading": "bold {key}",
    "notice": "{door}",
    "talk": "{token}",
}


LIGHT = "battleboard-light"


def theme(light: bool) -> Theme:
    colour = {name: shades.light if light else shades.dark for name, shades in COLOURS.items()}
    return Theme(
        LIGHT if light else "battleboard-dark",
        primary=colour["hero"],
        foreground=colour["text"],
        background=colour["paper"],
        panel=colour["panel"],
        dark=not light,
    )


_CUBE, _GREYS = (0, 95, 135, 175, 215, 255), range(8, 239, 10)


@lru_cache(1024)
def _briefest(code: str) -> str:
    """A colour that is one of the standard 256 takes half the bytes to name that way."""
    parts = bytes.fromhex(code[1:])
    if all(part in _CUBE for part in parts):
        red, green, blue = map(_CUBE.index, parts)
        return f"color({16 + 36 * red + 6 * green + blue})"
    return f"color({232 + _GREYS.index(parts[0])})" if len({*parts}) == 1 and parts[0] in _GREYS else code


@lru_cache(1024)
def style(role: str, light: bool, sixteen: bool = False) -> Style:
    colour = {name: shades.code(light, sixteen) for name, shades in COLOURS.items()}
    words = ["{text} on {paper}", *(ROLES[name] for name in role.split())]
    return Style.parse(" ".join(words).format_map(colour))


_ASCII = {
    "#": "█■",
    "%": "▓",
    "-": "↔─┄╌−–—▰",
    "=": "═▄▀━╺≡",
    "|": "↕│▏┆▕",
    "+": "┌┐└┘├┤┬┴┼╭╮╰╯┋╍⁺",
    ":": "║▒┊",
    ".": "·…▱",
    "*": "●•◆★",
    ">": "▶▸→↗↘›",
    "<": "←↖↙",
    "^": "↑▲",
    "v": "↓▼√",
    "x": "×",
    "/": "÷░┏┛",
    "\\": "┓┗",
    "S": "♠§",
    "H": "♥",
    "D": "♦",
    "C": "♣",
    "_": "▁▂†",
    "o": "▃▅✓○",
    "O": "▆▇",
    "~": "±≈",
    "c": "©",
    "P": "¶",
    "`": "°",
    "1": "◔¹",
    "2": "◑²",
    "3": "◕³",
    **dict(zip("0456789", "⁰⁴⁵⁶⁷⁸⁹", strict=True)),
    "'": "‘’",
    '"': "“”«»„",
    "N": "№",
    "i": "☼",
    "&": "⊠",
    "d": "⚀⚁⚂⚃⚄⚅",
}


ASCII = str.maketrans({glyph: plain for plain, glyphs in _ASCII.items() for glyph in glyphs})
"""Swaps our own glyphs for ASCII, one for one. Users' letters stay as they are."""

DEPTHS = {24: msg("true colour"), 8: msg("256 colours"), 4: msg("16 colours"), 0: msg("no colour")}


@lru_cache(1024)
def _nearest(colour: RichColor, depth: int) -> RichColor:
    """Rich would round a dark slate to black or navy, where one of the greys is far nearer. No grey turns violet."""
    if depth != 8 or not colour.triplet:
        return colour.downgrade(ColorSystem.EIGHT_BIT if depth == 8 else ColorSystem.STANDARD)
    wanted = colour.triplet
    first = 232 if max(wanted) - min(wanted) <= 24 and 8 <= min(wanted) <= max(wanted) <= 200 else 16
    return min(map(RichColor.from_ansi, range(first, 256)), key=lambda each: dist(each.get_truecolor(), wanted))


@lru_cache(4096)
def reduced(style: Style, depth: int) -> Style:
    """With no colour, bold, underline and reverse are kept."""
    ink, paper = (_nearest(colour, depth) if colour and depth else None for colour in (style.color, style.bgcolor))
    return Style(
        color=ink, bgcolor=paper, bold=style.bold, underline=style.underline, reverse=style.reverse, strike=style.strike
    )
