"""The map's colours. A role of the map is `ink/paper/effects`, and a colour may have `@` and a tone after it."""

from rich.color import blend_rgb, parse_rgb_hex
from rich.style import Style

from tui.text import styles

Shade = tuple[str, int, int]
"""In true colour, of 256 and of 16. The nearest of fewer colours would turn every slate to black."""

SHADES: dict[str, tuple[Shade, Shade]] = {  # dark, light
    "floor": (("#252932", 235, 0), ("#f4f1ea", 231, 15)),
    "floor2": (("#2b303b", 236, 0), ("#eae6dc", 255, 15)),
    "past": (("#191b21", 233, 0), ("#d4d4d6", 252, 15)),
    "past2": (("#1c1e25", 234, 0), ("#cdcdd0", 251, 15)),
    "unseen": (("#121317", 232, 0), ("#b4b7c0", 249, 15)),
    "mist": (("#22252e", 235, 8), ("#a6a9b4", 247, 7)),
    "wall": (("#4d5366", 241, 8), ("#747b8f", 244, 8)),
    "shadow": (("#383d4b", 238, 8), ("#a0a5b3", 248, 8)),
    "fence": (("#8a92a8", 247, 7), ("#565c6e", 240, 0)),
    "glass": (("#9fe0ee", 117, 14), ("#2b9cc4", 38, 6)),
    "water": (("#16446a", 24, 0), ("#a9d5f2", 153, 15)),
    "water2": (("#184a73", 24, 0), ("#9fceee", 153, 15)),
    "ripple": (("#69a3d1", 74, 6), ("#4a86b3", 32, 4)),
    "wood": (("#a67c44", 137, 7), ("#b98a4a", 137, 3)),
    "wood2": (("#7a5a30", 94, 7), ("#8a6330", 94, 3)),
    "door": (("#e6d3a3", 187, 11), ("#6b4a1f", 94, 5)),
    "smoke": (("#5d616b", 240, 0), ("#c2c2c6", 250, 15)),
    "fume": (("#8f939e", 246, 7), ("#8d8f98", 245, 8)),
    "zone": (("#42305a", 53, 0), ("#e0ccf2", 183, 15)),
    "aura": (("#332f48", 237, 0), ("#ece2f5", 225, 15)),
    "reach": (("#2a3848", 237, 0), ("#e0ebf3", 195, 15)),
    "reach2": (("#2f3f52", 238, 0), ("#d6e3ee", 195, 15)),
    "path": (("#3583b5", 31, 4), ("#6fbbe8", 75, 14)),
    "fire": (("#5e2c2a", 52, 1), ("#f7bfae", 217, 11)),
    "safe": (("#203d33", 22, 0), ("#c5ecd2", 157, 15)),
    "safe2": (("#244539", 22, 0), ("#b9e5c8", 157, 15)),
    "aimed": (("#c23b3b", 160, 1), ("#f2705f", 203, 9)),
    "waiting": (("#5c5124", 58, 0), ("#f6e6ad", 229, 15)),
    "acting": (("#f3d06a", 221, 11), ("#f3c93f", 220, 11)),
    "selected": (("#c9cfdd", 252, 7), ("#3a4052", 238, 8)),
    "cursor": (("#59627a", 242, 8), ("#c3c9da", 146, 7)),
    "bright": (("#ffffff", 231, 15), ("#121317", 16, 0)),
    "health": (("#7fd6a4", 115, 10), ("#35b56f", 35, 2)),
    "wound": (("#ff6b6b", 203, 9), ("#e03535", 160, 1)),
    "lost": (("#14161b", 233, 8), ("#4a4f5e", 239, 7)),
    "fallen": (("#3d414d", 238, 0), ("#c9c9cc", 250, 15)),
    "rim": (("#b3b9ad", 249, 7), ("#5d6648", 240, 8)),
    "step": (("#7d847e", 244, 8), ("#8f9877", 245, 8)),
    "bank": (("#5b5750", 240, 8), ("#b5b394", 144, 7)),
    "cliff": (("#7a6c5c", 95, 8), ("#8a8464", 101, 8)),
    "tread": (("#a79ec4", 146, 13), ("#b9aedb", 146, 5)),
    "riser": (("#4b4468", 60, 0), ("#e6e0f7", 189, 15)),
    "flame": (("#ffd966", 221, 11), ("#ffc233", 214, 11)),
}
Wash = tuple[str, float]
"""A colour that is mixed in, and its share."""
HIGH: tuple[Wash, Wash] = (("#9aa596", 0.14), ("#9fb070", 0.2))
"""For the first cell of height. Each after it does less."""
LIGHTS: dict[str, tuple[Wash, Wash]] = {
    "bright": (("#e8ae4a", 0.3), ("#ffe27a", 0.35)),
    "dim": (("#5c4022", 0.3), ("#8a8078", 0.27)),
    "dark": (("#080c26", 0.54), ("#4a557f", 0.45)),
}
FLOORS = ("floor", "floor2", "reach", "reach2")
LIT_FLOORS = {
    "bright": ((58, 58, 101), (230, 229, 228)),
    "dim": ((237, 238, 239), (253, 252, 251)),
    "dark": ((232, 233, 234), (146, 146, 103)),
}
"""Of the 256, on the level, a step up and higher. They are too few for a chequer as well."""
GLOOMY = {24: 17, 137: 94, 153: 67, 95: 238}
"""What others of the 256 become in the dark."""


def _of_256(name: str, number: int, height: int, gloom: str, light: bool) -> int:
    if gloom and name in FLOORS:
        return LIT_FLOORS[gloom][light][min(2, height)]
    if height and name in FLOORS:
        return (194, 187, 151)[min(2, height // 2)] if light else min(240, 237 + height // 2 + name.endswith("2"))
    return GLOOMY.get(number, number) if gloom == "dark" else number


def _toned(name: str, tone: str, light: bool) -> Shade:
    """A tone is a digit of height and the name of a light."""
    (true, of_256, of_16), height, gloom = SHADES[name][light], int(tone[0]), tone[1:]
    colour, (high, share) = parse_rgb_hex(true[1:]), HIGH[light]
    for wash, amount in [(high, share * height**0.6), *([LIGHTS[gloom][light]] if gloom else [])]:
        colour = blend_rgb(colour, parse_rgb_hex(wash[1:]), amount)
    return colour.hex, _of_256(name, of_256, height, gloom, light), of_16


def _code(name: str, light: bool, depth: int) -> str:
    name, _, tone = name.partition("@")
    if name not in SHADES:
        return styles.COLOURS[name].code(light, depth == 4)
    true, of_256, of_16 = _toned(name, tone, light) if tone else SHADES[name][light]
    return f"color({of_256})" if depth == 8 else styles.Shades(true, true, of_16, of_16).code(light, depth == 4)


def style(role: str, light: bool, depth: int) -> Style:
    """A blank has no ink, which saves the bytes that would name it."""
    ink, paper, effects = role.split("/")
    return Style.parse(f"{effects} {ink and _code(ink, light, depth)} on {_code(paper, light, depth)}")
