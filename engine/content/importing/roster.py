"""Rosters: a row is a figure with one weapon, and the same name again adds a weapon."""

import re
from collections import Counter
from functools import cache, partial
from itertools import zip_longest
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, inspect
from msgspec.structs import fields

from engine.base import catalogues, limits
from engine.base.messages import Message, msg, msgs
from engine.base.refusal import Refusal, at, hint
from engine.base.text import excerpt, plain, some
from engine.content import shapes
from engine.content.figures import SIMPLE_KEYS, TABLES, WOUNDS, figure_place, read_figure, read_weapon, written_weapon
from engine.content.importing import entries, headings, sparing, ways
from engine.content.importing.headings import called
from engine.content.importing.pieces import Piece, Recruit, check_crowd
from engine.content.importing.sheet import Row, Sheet
from engine.content.kinds import ROSTER
from engine.grid.cells import column_name
from engine.model.figure import SIDES, Armour, Side
from engine.registry import all_stats

_SPELLINGS = {"armor": "armour", "defense": "defence"}
_SIDES = dict.fromkeys(("hero", "pc", "pcs", "party", "player", "players"), "heroes")
_SIDES |= dict.fromkeys(("foe", "enemy", "enemies", "monster", "monsters"), "foes")
_TOTAL = re.compile(
    r"(?:grand |sub-? ?)?(?:totals?|totale|totaal|totalt|sum|summa|summe|suma|somme|gesamt|insgesamt|razem|celkem|i alt"
    r"|yhteensa|yht|итого?|всего|сумма|общии итог|разом|усього|всього|合計|合计|总计|average|среднее|keskiarvo)"
    r"(?: (?:heroes|foes|neutral|enemies|monsters|figures|count))?"
    r"(?:[\s*_:=×x–—-]{0,5}(?:[0-9]+(?: \w+)?|\([^()]*\)|\[[^][]*\]))?"
)
"""A spreadsheet's name for a row that adds up the others, without its accents. A count or a remark may follow."""
_SHARED = set(written_weapon().__struct_fields__) & set(Armour.__struct_fields__) - {"name"}
_NEVER_BARE = ("type", "hit", "modes")
"""Such a heading is seldom about the weapon, unless it says so."""
_LISTS = ("abilities", "traits")


class Column(NamedTuple):
    path: tuple[str, ...]
    """Where its value goes in a figure's table."""
    info: inspect.Type


class Draft(NamedTuple):
    line: int
    table: dict[str, Any]
    weapons: list[dict[str, Any]]
    rows: Counter[tuple[str, ...]]
    """How often each of its rows is there."""


@cache
def _columns() -> dict[str, Column]:
    text, whole = shapes.info_of(str), shapes.info_of(int)
    found = {key: Column((key,), shapes.info_of(shape)) for key, shape in SIMPLE_KEYS.items()}
    found |= {"name": Column(("name",), text), "at": Column(("at",), text), "count": Column(("count",), whole)}
    for group, kind in (("armour", Armour), ("weapon", written_weapon())):
        for field in fields(kind):
            name, info = field.encode_name, shapes.info_of(field.type)
            found[f"{group}_{name}"] = Column((group, name), info)
            if name not in _NEVER_BARE:
                found[group if name == "name" else name] = Column((group, name), info)
            inner = info.types[0] if isinstance(info, inspect.UnionType) else info
            for part in inner.fields if isinstance(inner, inspect.StructType) else ():
                found[f"{name}_{part.encode_name}"] = Column((group, name, part.encode_name), part.type)
    found |= {key: Column((key,), text) for key in ("squad", *TABLES, *_LISTS)}
    found["damage_type"] = found["weapon_type"]
    found |= {f"wounds_{track}": Column(("wounds", track), whole) for track in WOUNDS}
    found |= {stat: Column(("stats", stat), whole) for stat in all_stats()}
    return found | {key: Column((key,), text) for key in ways.KEYS}


def _english(heading: str) -> str | None:
    words = re.split(r"[\s._-]+", heading.lower().strip("#*:' "))
    name = "_".join(_SPELLINGS.get(word, word) for word in words)
    return name if name in _columns() else None


def column(heading: str) -> str | None:
    return _english(heading) or headings.english(heading, _foreign(catalogues.FOLDER)[0])


def own_headings() -> list[str]:
    """Those that other languages have words for. The longer ones that only repeat a shorter are left out."""
    known = _columns()
    longer = {name for name in known for short in known if len(short) < len(name) and known[short] == known[name]}
    return [name for name in known if name not in longer]


@cache
def _foreign(locales: Path) -> tuple[dict[str, str], dict[str, str]]:
    return headings.foreign(own_headings(), headings.HEADING, "stat"), headings.foreign(SIDES, headings.SIDE, "side")


def _side(text: str) -> str:
    word = _SIDES.get(text.lower(), text.lower())
    return word if word in SIDES else headings.english(text, _foreign(catalogues.FOLDER)[1]) or word


def read(sheet: Sheet, side: Side | None = None) -> Piece:
    return sparing.read(sheet, partial(_read, side=side), column, _english)


def _read(sheet: Sheet, side: Side | None) -> Piece:
    remarks = [
        msg("Dropped line {line}, above the header: {text}.", line=row.line, text=excerpt(row.cells[0]))
        for row in sheet.above
    ]
    names = _header(sheet, remarks)
    drafts: dict[str, Draft] = {}
    last = ""
    for row in sheet.rows:
        if [column(cell) for cell in row.cells] == names:
            continue
        if row.cells[0].startswith(("# ", "//", "```")) and not any(row.cells[1:]):
            remarks.append(msg("Dropped line {line}, a comment.", line=row.line))
            continue
        if total := _total(row, names):
            remarks.append(
                msg("Dropped line {line}, {text}, which adds up the others.", line=row.line, text=excerpt(total))
            )
            continue
        with at(msg("line {line}", line=row.line)):
            table = _table(row, names)
            if not table:
                continue
            if "name" not in table:
                if not last or set(table) != {"weapon"}:
                    raise Refusal("the name is missing. Fill it in, or delete the row.")
                remarks.append(
                    msg("Guessed that line {line}, with no name, is another weapon of the figure above.", line=row.line)
                )
            last = table.get("name", last).casefold()
            draft = drafts.setdefault(last, Draft(row.line, {}, [], Counter()))
            cells = tuple(cell.casefold() for name, cell in zip_longest(names, row.cells, fillvalue="") if name)
            draft.rows[cells] += 1
            if draft.rows[cells] == 1:
                _merge(draft, table, remarks)
            check_crowd(len(drafts))
    if not drafts:
        raise Refusal("the roster has a header but no figures. Add a row for each.")
    if "side" not in names and not side:
        remarks.append(msg("Guessed that all are foes, as there is no column 'side'."))
    recruits: list[Recruit] = []
    listed: dict[str, dict[str, list[str]]] = {}
    for draft in drafts.values():
        with at(msg("line {line}", line=draft.line)):
            lists = {key: entries.convert(draft.table.pop(key, ""), shapes.info_of(tuple[str, ...])) for key in _LISTS}
            _read_tables(draft, remarks)
            _read_ways(draft, remarks)
            made = _recruits(draft, None if "side" in names else side or "foes", remarks)
            listed |= {recruit.figure.name: lists for recruit in made}
            recruits += made
            check_crowd(len(recruits))
    return Piece(ROSTER, remarks, recruits=recruits, listed=listed, sided="side" in names)


def _read_tables(draft: Draft, remarks: list[Message]) -> None:
    """Such a column often holds prose, which is no reason to refuse the roster."""
    for key, read_table in TABLES.items():
        if key in draft.table:
            try:
                read_table(given := entries.rated(draft.table.pop(key)), _place(key))
                draft.table[key] = given
            except Refusal as refusal:
                remarks.append(msg("Dropped a value on line {line}: {why}", line=draft.line, why=refusal.message))


def _read_ways(draft: Draft, remarks: list[Message]) -> None:
    """These columns too may hold prose, such as `darkvision 60`."""
    for key in (key for key in ways.KEYS if key in draft.table):
        if (value := ways.read(key, text := draft.table.pop(key))) is None:
            line = msg("Dropped {text} on line {line}: the column '{key}' takes {kind}.", kind=ways.takes(key))
            remarks.append(line.filled(text=excerpt(text), line=draft.line, key=called(key)))
        else:
            (draft.table.setdefault("stats", {}) if key == "light" else draft.table)[key] = value


def _total(row: Row, names: list[str | None]) -> str:
    """The word that marks a row of sums. A figure that happens to be called so has a side, a cell or a weapon."""
    given = {name: cell for name, cell in zip(names, row.cells, strict=False) if cell.lower() not in entries.BLANKS}
    word = given.get("name") or next(filter(None, row.cells))
    worded = any(given.get(name, word) != word and not given[name].isdigit() for name in ("side", "at", "weapon"))
    return word if not worded and _TOTAL.fullmatch(plain(word).strip("*_=:. ")) else ""


def _header(sheet: Sheet, remarks: list[Message]) -> list[str | None]:
    names = [column(cell) for cell in sheet.header.cells]
    if len(names) > 500:
        raise Refusal("it has more than 500 columns, which is the limit. Remove some.")
    for index, (name, heading) in enumerate(zip(names, sheet.header.cells, strict=True)):
        if name and name in names[:index]:
            raise Refusal(
                "line {line}: the column '{key}' is there twice. Keep one.", line=sheet.header.line, key=called(name)
            )
        if heading and not name:
            remarks.append(_unknown(heading))
        elif not heading and any(any(row.cells[index : index + 1]) for row in sheet.rows):
            remarks.append(msg("Dropped column {letter}, which has no heading.", letter=column_name(index)))
    if shared := [name for name in names if name and name in _SHARED and f"armour_{name}" not in names]:
        remarks.append(
            msg(
                "Guessed that {keys} is the weapon's in a row that has one, and else the armour's. "
                "A heading such as '{heading}' settles it.",
                keys=some(list(map(called, shared))),
                heading=called(f"armour_{shared[0]}").replace("_", " ", 1),
            )
        )
    return names


def _place(name: str) -> Message:
    return msg("column '{key}'", key=called(name))


def _unknown(heading: str) -> Message:
    near = hint(heading, [*map(called, _columns()), *_columns()])
    if "word" in near.facts:
        return msg("Dropped the unknown column {heading}. {hint}", heading=excerpt(heading), hint=near)
    return msg("Dropped the unknown column {heading}.", heading=excerpt(heading))


def _table(row: Row, names: list[str | None]) -> dict[str, Any]:
    if any(row.cells[len(names) :]):
        raise Refusal(
            msgs(
                "it has {count} value, and the header {headings}. Put quotes round a value that holds the delimiter, "
                "or name the right one with --delimiter.",
                "it has {count} values, and the header {headings}. Put quotes round a value that holds the delimiter,"
                " or name the right one with --delimiter.",
                len(row.cells),
                headings=len(names),
            )
        )
    given = {
        name: text for name, text in zip(names, row.cells, strict=False) if name and text.lower() not in entries.BLANKS
    }
    table: dict[str, Any] = {}
    for name, text in given.items():
        with at(_place(name)):
            if name in _SHARED and not given.keys() & {"weapon", "weapon_name"} and f"armour_{name}" not in names:
                name = f"armour_{name}"
            elif name == "armour" and "protection" not in given and isinstance(entries.number(text), int):
                name = "protection"
            (*groups, key), info = _columns()[name]
            place = table
            for group in groups:
                place = place.setdefault(group, {})
            if not isinstance(place, dict) or key in place:
                raise Refusal("another column gives the same value. Keep one.")
            place[key] = _side(text) if name == "side" else entries.convert(text, info)
    return table


def _merge(draft: Draft, table: dict[str, Any], remarks: list[Message]) -> None:
    def keep(known: dict[str, Any], new: dict[str, Any]) -> None:
        for key, item in new.items():
            if isinstance(item, dict):
                keep(known.setdefault(key, {}), item)
            elif str(known.setdefault(key, item)).casefold() != str(item).casefold():
                raise Refusal(
                    "{name} has another '{key}' on line {line}. The same name again "
                    "adds a weapon: give another figure a name of its own, or use the column 'count'.",
                    name=excerpt(draft.table["name"]),
                    key=called(key),
                    line=draft.line,
                )

    weapon = table.pop("weapon", None)
    keep(draft.table, table)
    if weapon:
        if "name" not in weapon:
            weapon["name"] = called("weapon")
            line = msg("Guessed the name '{weapon}' for what {name} wields, as it has none.", weapon=weapon["name"])
            remarks.append(line.filled(name=draft.table["name"]))
        draft.weapons.append(weapon)
        read_weapon(draft.weapons[-1], figure_place(draft.table["name"]))


def _recruits(draft: Draft, side: Side | None, remarks: list[Message]) -> list[Recruit]:
    table = {"at": "A1", **draft.table, "weapons": draft.weapons}
    count = shapes.value(table.pop("count", 1), Annotated[int, Meta(ge=0, le=limits.FIGURES)], _place("count"))
    if (copies := max(draft.rows.values())) > 1:
        if min(draft.rows.values()) < copies:
            raise Refusal(
                "some rows of {name} are repeated. Delete them, or use the column 'count'.", name=excerpt(table["name"])
            )
        check_crowd(count := count * copies)
        remarks.append(
            msgs(
                "Guessed that the {rows} identical rows of {name} are {count} figure.",
                "Guessed that the {rows} identical rows of {name} are {count} figures.",
                count,
                rows=copies,
                name=table["name"],
            )
        )
    if not count:
        remarks.append(msg("Dropped {name}, whose count is 0.", name=table["name"]))
    elif not side and "side" not in table:
        raise Refusal(
            "{name} has no side. Write heroes, foes or neutral, or delete the row.", name=excerpt(table["name"])
        )
    names = [table["name"]] if count == 1 else [f"{table['name']} {number}" for number in range(1, count + 1)]
    return [Recruit(read_figure({"side": side, **table, "name": name}), "at" in draft.table) for name in names]
