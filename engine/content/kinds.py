"""Telling what kind of file was given by mistake, so as to refuse it by its name and with a way round."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from engine.base import library
from engine.base.charsets import unicode_form
from engine.base.disk import read_bytes
from engine.base.messages import Message, msg
from engine.base.patterns import lazy_pattern
from engine.base.refusal import Refusal, at
from engine.grid.board import TERRAIN

ENCOUNTER = lazy_pattern(
    r"^[ \t]*(\[\[?[ \t]*(map|figure|rules|ability|trait|reserve)[ \t]*[].]|(title|map|figure|include)[ \t]*=)",
    re.I | re.M,
)
"""Found in any text that is meant as an encounter, valid or not."""
_PARTY = lazy_pattern(r"^[ \t]*party[ \t]*=", re.I | re.M)
LIKE_WALL = "|-X" + "".join(map(chr, range(0x2500, 0x2594)))
LIKE_FLOOR = "·_"
_DRAWN = frozenset((*TERRAIN, *LIKE_WALL, *LIKE_FLOOR))

UVTT, WATABOU, CHUMMER = msg("a Universal VTT map"), msg("a Watabou dungeon"), msg("a Chummer character")
ROSTER, TEXT_MAP = msg("a roster"), msg("a text map")
WORKBOOK = msg("a workbook")
WRONG_EDITION = msg(
    "this is a .chum5 character, for the 5th edition of Shadowrun. Only 4th edition .chum files import."
)

_MAP = msg("Export the map as Universal VTT, or write it as a text map.")
_FIGURES = msg("Put the figures in a CSV roster.")
_SHEET = msg("Save it as .xlsx, .ods or CSV.")


def _foreign(kind: Message, cure: Message) -> Message:
    return msg("this is {kind}, which can't be imported. {cure}", kind=kind, cure=cure)


_TILED, _FORGE_STEEL = _foreign(msg("a Tiled map"), _MAP), _foreign(msg("a Forge Steel file"), _FIGURES)

_BY_SUFFIX = {
    r"tmx|tmj": _TILED,
    r"ds-[a-z-]+|drawsteel-[a-z-]+": _FORGE_STEEL,
    r"dungeondraft_map": _foreign(msg("a Dungeondraft project"), _MAP),
    r"dam": _foreign(msg("a Dungeon Alchemist project"), _MAP),
    r"ds": _foreign(msg("a Dungeon Scrawl project"), _MAP),
    r"rpmap|cmpgn": _foreign(msg("a MapTool file"), _MAP),
    r"por": _foreign(msg("a Hero Lab portfolio"), _FIGURES),
}
_BY_START = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): msg("this is an archive or a document. Unpack it, or save it as text."),
    (b"\x89PNG", b"\xff\xd8\xff", b"RIFF", b"GIF8"): msg("this is a picture. Export the map as Universal VTT or JSON."),
    (b"%PDF",): msg("this is a PDF document. Export a map as Universal VTT, or put figures in a CSV roster."),
    (b"\x1f\x8b",): msg("this is compressed. Unpack it first."),
    (b'{"crc"',): msg("this is a save. Open it with `battleboard play`."),
}
_BY_ROOT = {
    "map": _TILED,
    "tileset": _foreign(msg("a Tiled tileset"), _MAP),
    "svg": msg("this is an SVG picture. Export the map as Universal VTT or JSON."),
    "html": msg("this is a web page. Download the file itself, rather than the page that shows it."),
    "workbook": _foreign(msg("an Excel XML workbook"), _SHEET),
    "office:document": _foreign(msg("a flat OpenDocument workbook"), _SHEET),
}
_BY_KEYS = {
    ("tilewidth", "layers|tiledversion|orientation"): _TILED,
    ("tilewidth", "tilecount"): _BY_ROOT["tileset"],
    ("walls", "grid|gridDistance|navigation|tokens|lights|_stats"): _foreign(msg("a Foundry scene"), _MAP),
    ("prototypeToken|system", "items"): _foreign(msg("a Foundry actor"), _FIGURES),
    ("ancestry", "career|culture|complication"): _FORGE_STEEL,
    ("encounterValue|monsterGroups",): _FORGE_STEEL,
    ("hit_points", "armor_class|challenge_rating"): _foreign(msg("a 5th edition SRD monster file"), _FIGURES),
    ("casting_time", "school"): _foreign(msg("a 5th edition SRD spell list"), _FIGURES),
}
"""A JSON file is of a kind if it has, at any depth, a key from each group."""
_KEYS_WITHIN = 2**20
_HEAD = 4096
_HEADER = lazy_pattern(r"""(?:^|[,;\t|]) *"?name"? *[,;\t|]|[,;\t|] *"?name"? *\r?$|\A"?name"?\r?$""", re.I | re.M)


def _text(data: bytes) -> str:
    return data.decode(unicode_form(data) or "utf-8", "ignore").lstrip("\ufeff")


def _root(head: bytes) -> str:
    """The first element of an XML file."""
    root = re.match(r"\s*(?:<[?!][^>]*>\s*)*<([\w:]+)", re.sub(r"<!--.*?-->", "", _text(head), flags=re.S))
    return root[1].lower() if root else ""


def _keys(data: bytes) -> set[str]:
    return set(re.findall(r'"(\w{1,30})"\s*:', _text(data[:_KEYS_WITHIN])))


def _named(path: Path) -> Message | None:
    return next((kind for suffix, kind in _BY_SUFFIX.items() if re.fullmatch(suffix, path.suffix[1:].lower())), None)


def is_party(path: Path) -> bool:
    with suppress(Refusal):
        return bool(_PARTY.search(_text(read_bytes(path, 16 * _HEAD, whole=False)).partition("\n[")[0]))
    return False


def is_workbook(path: Path, head: bytes) -> bool:
    packed = head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))
    marked = re.search(rb"xl/(work|_rels|theme|styles|shared)|opendocument\.spreadsheet", head)
    return packed and bool(marked or re.fullmatch(r"\.(xl[st][xmb]?|o[dt]s)", path.suffix.lower()))


def check_start(path: Path, head: bytes) -> None:
    """Refuse what a file's first bytes give away."""
    if path.suffix.lower() in (".chum5", ".chum5lz"):
        raise Refusal(WRONG_EDITION)
    for starts, kind in _BY_START.items():
        if head.startswith(starts):
            raise Refusal(_named(path) or kind)
    if (root := _root(head)) in _BY_ROOT:
        raise Refusal(_BY_ROOT[root])


def check_kind(path: Path, data: bytes) -> None:
    """For a file that no reader took: refuse it by its keys or its suffix, if they say what it is."""
    keys = _keys(data)
    by_keys = (kind for groups, kind in _BY_KEYS.items() if all(keys.intersection(each.split("|")) for each in groups))
    if kind := _named(path) or next(by_keys, None):
        raise Refusal(kind)


def resembles_map(text: str) -> bool:
    """Whether most lines are mostly map."""
    lines = [marks for line in text[:100_000].split("\n") if (marks := "".join(line.split()))]
    return 2 * sum(3 * sum(mark in _DRAWN for mark in marks) >= 2 * len(marks) for marks in lines) > len(lines)


def _importable(path: Path, data: bytes) -> Message | None:
    text = _text(data).lstrip()
    if text.startswith("<"):
        return CHUMMER if _root(data[:_HEAD]) == "character" else None
    if re.match(r"\{|\[\s*\{", text):
        keys = _keys(data)
        drawn = keys & {"map_size", "line_of_sight", "portals"} or path.suffix.lower().endswith("vtt")
        return WATABOU if "rects" in keys else UVTT if drawn else None
    return ROSTER if _HEADER.search(text[:_HEAD]) else TEXT_MAP if resembles_map(text) else None


def _check_encounter(path: Path, data: bytes) -> None:
    if is_party(path):
        raise Refusal("this is a party, not an encounter. Name an encounter, and give this file with --party.")
    if not (packed := is_workbook(path, data[:_HEAD])):
        check_start(path, data[:_HEAD])
        if ENCOUNTER.search(_text(data)):
            return
    if kind := WORKBOOK if packed else _importable(path, data):
        raise Refusal("this is {kind}, not an encounter. Make one from it with `battleboard import`.", kind=kind)
    check_kind(path, data)


@contextmanager
def encounter_wanted(path: Path, or_save: bool = False) -> Iterator[None]:
    """If the file is refused, and is of another kind that we know, say that instead."""
    try:
        yield
    except Refusal:
        data = b""
        with suppress(Refusal):
            data = read_bytes(path, _KEYS_WITHIN, whole=False)
        if data and not (or_save and (library.is_marked(data) or path.suffix == library.SUFFIX)):
            with at(str(path)):
                _check_encounter(path, data)
        raise
