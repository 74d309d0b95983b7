"""Kinds of file that are known but not read, each refused by its name with a way round."""

import re
from pathlib import Path

from engine.base.charsets import unicode_form
from engine.base.refusal import Refusal
from engine.content.importing.chummer import WRONG_EDITION

_MAP = "which can't be imported. Export the map as Universal VTT, or write it as a text map."
_FIGURES = "which can't be imported. Put the figures in a CSV roster."
_SHEET = "which can't be imported. Save the sheet as CSV."
_TILED, _FORGE_STEEL = f"a Tiled map, {_MAP}", f"a Forge Steel file, {_FIGURES}"

_BY_SUFFIX = {
    r"tmx|tmj": _TILED,
    r"ds-[a-z-]+|drawsteel-[a-z-]+": _FORGE_STEEL,
    r"dungeondraft_map": f"a Dungeondraft project, {_MAP}",
    r"dam": f"a Dungeon Alchemist project, {_MAP}",
    r"ds": f"a Dungeon Scrawl project, {_MAP}",
    r"rpmap|cmpgn": f"a MapTool file, {_MAP}",
    r"por": f"a Hero Lab portfolio, {_FIGURES}",
    r"xls[xmb]?": f"an Excel workbook, {_SHEET}",
    r"f?ods": f"an OpenDocument workbook, {_SHEET}",
}
_BY_START = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "a workbook or an archive. Save the sheet as CSV, or unpack it.",
    (b"\x89PNG", b"\xff\xd8\xff", b"RIFF", b"GIF8"): "a picture. Export the map as Universal VTT or JSON.",
    (b"%PDF",): "a PDF document. Export a map as Universal VTT, or put figures in a CSV roster.",
    (b"\x1f\x8b",): "compressed. Unpack it first.",
    (b'{"crc"',): "a save. Open it with `battleboard play`.",
}
_BY_ROOT = {
    "map": _TILED,
    "tileset": f"a Tiled tileset, {_MAP}",
    "svg": "an SVG picture. Export the map as Universal VTT or JSON.",
    "html": "a web page. Download the file itself, rather than the page that shows it.",
    "workbook": f"an Excel workbook, {_SHEET}",
    "office:document": f"an OpenDocument workbook, {_SHEET}",
}
_BY_KEYS = {
    ("tilewidth", "layers|tiledversion|orientation"): _TILED,
    ("tilewidth", "tilecount"): _BY_ROOT["tileset"],
    ("walls", "grid|gridDistance|navigation|tokens|lights|_stats"): f"a Foundry scene, {_MAP}",
    ("prototypeToken|system", "items"): f"a Foundry actor, {_FIGURES}",
    ("ancestry", "career|culture|complication"): _FORGE_STEEL,
    ("encounterValue|monsterGroups",): _FORGE_STEEL,
    ("free_strike|feature_type|ability_type",): f"a Steel Compendium file, for Draw Steel, {_FIGURES}",
    ("hit_points", "armor_class|challenge_rating"): f"a 5th edition SRD monster file, {_FIGURES}",
    ("casting_time", "school"): f"a 5th edition SRD spell list, {_FIGURES}",
}
"""A JSON file is of a kind if it has, at any depth, a key from each group."""
_KEYS_WITHIN = 2**20


def check_start(path: Path, head: bytes) -> None:
    """Refuse what a file's first bytes give away."""
    if path.suffix.lower() in (".chum5", ".chum5lz"):
        raise Refusal(WRONG_EDITION)
    for starts, kind in _BY_START.items():
        if head.startswith(starts):
            raise Refusal(f"this is {_named(path) or kind}")
    text = re.sub(r"<!--.*?-->", "", head.decode(unicode_form(head) or "utf-8", "ignore"), flags=re.S)
    root = re.match(r"\ufeff?\s*(?:<[?!][^>]*>\s*)*<([\w:]+)", text)
    if root and root[1].lower() in _BY_ROOT:
        raise Refusal(f"this is {_BY_ROOT[root[1].lower()]}")


def check_kind(path: Path, data: bytes) -> None:
    """For a file that no reader took: refuse it by its keys or its suffix, if they say what it is."""
    text = data[:_KEYS_WITHIN].decode(unicode_form(data) or "utf-8", "ignore")
    keys = set(re.findall(r'"(\w{1,30})"\s*:', text))
    by_keys = (kind for groups, kind in _BY_KEYS.items() if all(keys.intersection(each.split("|")) for each in groups))
    if kind := _named(path) or next(by_keys, ""):
        raise Refusal(f"this is {kind}")


def _named(path: Path) -> str:
    return next((kind for suffix, kind in _BY_SUFFIX.items() if re.fullmatch(suffix, path.suffix[1:].lower())), "")
