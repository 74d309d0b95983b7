"""Writing a fight as a tidy encounter file that reads back equal."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec import NODEFAULT, Struct
from msgspec.structs import fields, replace

from engine.base import limits
from engine.base.refusal import Refusal
from engine.content import book, checking, figures
from engine.content.encounter import EDGE_KEYS
from engine.grid.board import TERRAIN
from engine.grid.cells import cell_name, parse_edge
from engine.grid.paths import fits
from engine.model.abilities import Ability, Resource, Trait
from engine.model.figure import Figure, Weapon
from engine.model.space import clearance, nearest_room, no_room
from engine.model.state import Book, Fight, Rules, Stock
from engine.registry import PRESET_OPTIONS, PRESETS, SWITCHES, all_options
from engine.rules.naming import unused_name

WIDTH = 120
_LAMPS_IN_A_LINE = 8
_HEADINGS = {Ability: "ability", Trait: "trait", Weapon: "weapon", Figure: "reserve"}
_NOWHERE = book.IncludePath()


def dumps(fight: Fight, search: book.IncludePath = _NOWHERE, as_book: bool = False) -> str:
    """What has happened since the fight began belongs to a save, and is left out. `search` is the new file's."""
    fight = replace(fight, figures={who: figure for who, figure in fight.figures.items() if not figure.summoned})
    included = _still_included(fight.book, search)
    brought = {checking.key(entry): entry for entry in checking.entries(included.book)}
    own = [entry for entry in checking.entries(fight.book) if brought.get(checking.key(entry)) != entry]
    origins = dict.fromkeys(brought.keys() - set(map(checking.key, own)), "")
    lists = {"include": included.book.includes, "names": checking.undeclared(fight, origins, included.names)}
    tokens = {key: part.tokens for key, part in fight.parts.items() if isinstance(part, Stock) and part.tokens}
    heading = {} if as_book else {"title": fight.title, **tokens}
    sections = [
        pairs(heading | {key: words for key, words in lists.items() if words}),
        *([] if as_book else (["[rules]", *pairs(rules_table(fight.rules))], ["[map]", *_map(fight)])),
        ["[map.lamps]", *pairs(fight.board.lamps)] if len(fight.board.lamps) > _LAMPS_IN_A_LINE else [],
        ["[map.notes]", *pairs(fight.notes)] if fight.notes else [],
        *([f"[shared.{side}]", *pairs(as_table(pool))] for side, pool in fight.shared.items()),
        *([f"[[{_HEADINGS[type(entry)]}]]", *pairs(entry_table(entry, fight.book))] for entry in own),
        *(
            ["[[figure]]", *pairs(figure_table(figure, fight.book) | _aloft(fight, figure) | _wounds(fight, figure))]
            for figure in _standing_apart(fight)
        ),
        *(["[[figure]]", *pairs(table)] for table in _reinforcements(fight)),
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines) + "\n"


def _still_included(held: Book, search: book.IncludePath) -> book.Definitions:
    """The includes that can be found from there, and that would bring nothing that the fight lacks."""
    kept, keys = book.Definitions(), set(map(checking.key, checking.entries(held)))
    for name in held.includes:
        with suppress(Refusal):
            more = book.Reader(search).included((*kept.book.includes, name), search)
            kept = more if keys.issuperset(map(checking.key, checking.entries(more.book))) else kept
    return kept


def entry_table(entry: Ability | Trait | Weapon | Figure, held: Book = figures.NO_BOOK) -> dict[str, Any]:
    """An ability, a trait, a weapon or a reserve figure, as it is read."""
    table: dict[str, Any] = figure_table(entry, held) if isinstance(entry, Figure) else as_table(entry)
    table.pop("at", None)
    return table


def figure_table(figure: Figure, held: Book = figures.NO_BOOK) -> dict[str, Any]:
    """The figure as `read_figure` takes it. What it has from the book goes by its name."""
    table = {key: item for key, item in as_table(figure).items() if key in figures.KEYS}
    for key in table.keys() & {"abilities", "traits", "weapons"}:
        known = getattr(held, key)
        table[key] = [each.name if known.get(each.name) == each else as_table(each) for each in getattr(figure, key)]
    return table | {"at": cell_name(figure.at)}


def _wounds(fight: Fight, figure: Figure) -> dict[str, Any]:
    boxes = {track: min(filled, limits.NUMBER) for track in figures.WOUNDS if (filled := figure.values.get(track))}
    return {"wounds": boxes} if boxes and fight.phase == "setup" else {}


def rules_table(rules: Rules, outright: bool = False) -> dict[str, Any]:
    """The nearest preset and what differs from it, or every choice `outright`."""

    def keys(each: Rules) -> dict[str, Any]:
        switches = {name: name in each.switches for name in SWITCHES}
        options = {name: each.options.get(name, all_options()[name].default) for name in PRESET_OPTIONS}
        return {"order": each.order, "combat": each.combat, **switches, **options}

    if outright:
        return keys(rules) | rules.options
    tables = (
        {"preset": name, **{key: item for key, item in keys(rules).items() if item != keys(preset)[key]}}
        for name, preset in PRESETS.items()
    )
    others = {name: value for name, value in rules.options.items() if name not in PRESET_OPTIONS}
    return min(tables, key=lambda table: ("combat" in table, len(table))) | others


def as_table(item: Any) -> Any:
    if isinstance(item, Weapon):  # with a range and no kind, it would read back as ranged
        return {"name": item.name, "kind": item.kind} | as_table(figures.as_written(item))
    if isinstance(item, Resource) and item.grows:
        return {"start": item.start} | ({} if item.max is None else {"max": item.max}) | {"grows": item.grows}
    if isinstance(item, Resource):
        return item.max if item.start == item.max else {"start": item.start} | ({"max": item.max} if item.max else {})
    if isinstance(item, Struct):
        table = {}
        for field in fields(item):
            default = field.default if field.default_factory is NODEFAULT else field.default_factory()
            if (held := getattr(item, field.name)) != default:
                table[field.encode_name] = as_table(held)
        return table
    if isinstance(item, dict):
        return {key: as_table(each) for key, each in item.items()}
    if isinstance(item, tuple | list):
        return [as_table(each) for each in item]
    return int(item) if isinstance(item, float) and item.is_integer() else item


def _aloft(fight: Fight, figure: Figure) -> dict[str, int]:
    return {"aloft": cells} if figure.flies and (cells := clearance(fight, figure)) else {}


def _standing_apart(fight: Fight) -> list[Figure]:
    """In a file everyone is on their feet, so one who lies under another figure is moved aside."""
    placed = replace(fight, figures={who: figure for who, figure in fight.figures.items() if figure.active})
    for who, figure in fight.figures.items():
        at = nearest_room(placed, figure, figure.at) if no_room(placed, figure, figure.at) else figure.at
        placed.figures[who] = replace(figure, at=at or figure.at, status="ok")
    return [placed.figures[who] for who in fight.figures]


def _reinforcements(fight: Fight) -> Iterator[dict[str, Any]]:
    """The map and the names in use may have changed since one was placed."""
    empty, names = replace(fight, figures={}, phase="setup"), [*fight.names]
    for arrival in fight.coming:
        figure = arrival.figure
        at = nearest_room(empty, figure, figure.at) if no_room(empty, figure, figure.at) else figure.at
        names.append(unused_name(names, figure.name))
        table = figure_table(replace(figure, name=names[-1], at=at or figure.at), fight.book)
        yield table | _aloft(fight, figure) | _wounds(empty, figure) | {"arrives": arrival.round}


def _map(fight: Fight) -> Iterator[str]:
    board = fight.board
    used = set().union(*board.rows)
    yield "# " + "   ".join(f"{letter} {meaning}" for letter, meaning in TERRAIN.items() if letter in used)
    yield from ('grid = """', *board.rows, '"""')
    edges = {
        key: sorted((name for name, each in board.edges.items() if each == kind), key=parse_edge)
        for key, kind in EDGE_KEYS.items()
    }
    if board.heights:
        yield from ('heights = """', *board.heights, '"""')
    features = {
        "start": [cell_name(cell) for cell in fight.starts if fits(board, cell, 1)],
        "stairs": [f"{cell_name(a)}-{cell_name(b)}" for a, b in board.stairs],
        "locked": board.locked,
        "light": board.light != "bright" and board.light,
        "lamps": len(board.lamps) <= _LAMPS_IN_A_LINE and board.lamps,
    }
    yield from pairs({key: item for key, item in (edges | features).items() if item})
    if fight.memory is not None:
        yield "fog = true"


def pairs(table: dict[str, Any]) -> list[str]:
    lines = []
    for key, item in table.items():
        line = f"{_key(key)} = {written(item)}"
        tables = isinstance(item, list) and any(isinstance(each, dict) for each in item)
        if tables and (len(item) > 1 or len(line) > WIDTH):
            lines += [f"{_key(key)} = [", *(f"  {written(each)}," for each in item), "]"]
        elif key in (*EDGE_KEYS, "stairs", "locked") and len(line) > WIDTH:
            import textwrap

            rows = textwrap.wrap(written(item)[1:-1] + ",", WIDTH - 2, break_on_hyphens=False)
            lines += [f"{key} = [", *(f"  {row}" for row in rows), "]"]
        else:
            lines.append(line)
    return lines


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else written(key)


def written(item: Any) -> str:
    if isinstance(item, dict):
        return "{ " + ", ".join(f"{_key(key)} = {written(each)}" for key, each in item.items()) + " }" if item else "{}"
    if isinstance(item, list | tuple):
        return f"[{', '.join(map(written, item))}]"
    import json

    return json.dumps(item, ensure_ascii=False).replace("\x7f", "\\u007f")  # the one escape that JSON lacks
