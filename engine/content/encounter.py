"""Reading an encounter file into a fight that is ready to start."""

from pathlib import Path
from typing import Any, Literal

from msgspec.structs import replace

from engine.base import limits
from engine.base.disk import decode, read_bytes
from engine.base.messages import Message, Text, msg, msgs
from engine.base.refusal import Refusal, at
from engine.base.text import clean, excerpt
from engine.content import book, checking, features, kinds, shapes
from engine.content.abilities import name_in
from engine.content.figures import KEYS as FIGURE_KEYS
from engine.content.figures import figure_place, read_figure
from engine.content.shapes import key_of
from engine.content.toml import read_toml
from engine.grid.board import DOOR, FLOOR, GROUND, OPEN_DOOR, SECRET_DOOR, TERRAIN, WALL, WINDOW, Board
from engine.grid.cells import cell_name, edge_name, parse_cell, parse_edge
from engine.model import books, fog
from engine.model.figure import Figure
from engine.model.records import Amount, Positive
from engine.model.space import no_room
from engine.model.state import Arrival, Fight, Rules, Stock
from engine.referee.resolving import stage
from engine.registry import COMBATS, DEFAULT_PRESET, ORDERS, PRESETS, SWITCHES, all_options
from engine.rules import harm

EDGE_KEYS = {"walls": WALL, "doors": DOOR, "windows": WINDOW, "open_doors": OPEN_DOOR, "secret_doors": SECRET_DOOR}
_NOWHERE = book.IncludePath()


def load(path: Path, root: Path | None = None) -> Fight:
    """What it includes may not leave `root`."""
    with kinds.encounter_wanted(path):
        text = decode(read_bytes(path, limits.ENCOUNTER_BYTES), str(path))
        return parse(text, str(path), path.stem, book.IncludePath.of(path, root))


def blank(width: int = 14, height: int = 9) -> Fight:
    """A walled room with nobody in it."""
    rows = (WALL * width, *[WALL + FLOOR * (width - 2) + WALL] * (height - 2), WALL * width)
    return Fight("New encounter", PRESETS[DEFAULT_PRESET], Board(rows), {})


def parse(text: str, source: Text, title: str = "Encounter", search: book.IncludePath = _NOWHERE) -> Fight:
    """`source` names the file in errors; `title` serves if the file has none."""
    with at(source):
        return build(read_toml(text), title, search)


def _top_key(key: str) -> Message:
    return msg("key '{key}'", key=key)


def read_book(raw: dict[str, Any], search: book.IncludePath) -> tuple[Fight, list[Message]]:
    """A file with no map, as an empty room that holds its book, and the words that it leaves undefined."""
    defined = book.Reader(search).definitions(book.top_table(raw), search)
    fight = replace(blank(), book=defined.book, shared=defined.shared)
    unknown = checking.Checker(fight, defined.names, defined.origins).unknown()
    return fight, [each.message for each in unknown]


def build(raw: dict[str, Any], title: str, search: book.IncludePath = _NOWHERE) -> Fight:
    stocks = {kind.tag(): kind for kind in Stock.__subclasses__()}
    top = book.top_table(raw)
    if book.is_book(top):
        raise Refusal("there is no [map], so this is a book. Name it in an encounter's `include`, or add a map.")
    if "map" not in top:
        raise Refusal('there is no [map]. Add one, with grid = """ and a row of dots for each row of floor.')
    title = shapes.value(top.get("title", title), str, _top_key("title"))[: 2 * limits.NAME]
    ground = shapes.table(top["map"], ("grid", *EDGE_KEYS, *features.KEYS, "fog", "notes", "start"), "[map]")
    play = stage(Fight(title, read_rules(top.get("rules", {})), read_board(ground), {}))
    for key, kind in stocks.items():
        if tokens := shapes.value(top.get(key, 0), Amount, _top_key(key)):
            play.put_part(kind(tokens))
    play.update(notes=_read_notes(ground.get("notes", {}), play.fight.board))
    starts = shapes.value(ground.get("start", []), tuple[str, ...], key_of("[map]", "start"))
    with at(key_of("[map]", "start")):
        play.update(starts=features.checked_starts(play.fight.board, map(parse_cell, starts)))
    defined = book.Reader(search).definitions(top, search)
    play.update(book=defined.book, shared=defined.shared)
    listed = top.get("figure", [])
    if not isinstance(listed, list):
        raise Refusal("begin each figure with [[figure]], in double brackets.")
    if len(listed) > limits.FIGURES:
        raise Refusal(
            msgs(
                "there is {count} figure, and the limit is {most}. Remove some.",
                "there are {count} figures, and the limit is {most}. Remove some.",
                len(listed),
                most=limits.FIGURES,
            )
        )
    for number, entry in enumerate(listed, 1):
        entry, arrives, aloft = _parted(entry, number)
        figure = read_figure(entry, number, play.fight.book)
        if figure.name.casefold() in (each.name.casefold() for each in play.fight.cast):
            place = key_of(figure_place(number), "name")
            raise Refusal("{place}: '{who}' is used twice. Give each a name of its own.", place=place, who=figure)
        if problem := no_room(replace(play.fight, figures={}) if arrives else play.fight, figure, figure.at):
            place = key_of(figure_place(figure.name), "at")
            raise Refusal("{place}: {problem}. Move it to free floor.", place=place, problem=problem)
        figure = _in_the_air(figure, aloft, play.fight.board) if aloft else figure
        if arrives:
            play.update(coming=(*play.fight.coming, Arrival(arrives, figure)))
        else:
            play.put(harm.equipped(play, figure))
    play.update(book=books.with_traits_of(play.fight.book, play.fight.cast))
    checking.check(fight := play.fight, defined.names, defined.origins)
    if shapes.value(ground.get("fog", False), bool, key_of("[map]", "fog")):
        play.update(memory=fog.learn(fog.blank_memory(fight.board), fight.board, fog.lit(fight)))
    return play.fight


def _parted(entry: Any, number: int) -> tuple[Any, int, int]:
    """A figure's table without `arrives` and `aloft`, and those two, or 0."""
    if not isinstance(entry, dict):
        return entry, 0, 0
    where = figure_place(name_in(entry, number))
    given = shapes.table(entry, (*FIGURE_KEYS, "arrives", "aloft"), where)
    arrives = shapes.value(given.pop("arrives"), Positive, key_of(where, "arrives")) if "arrives" in given else 0
    return given, arrives, shapes.value(given.pop("aloft", 0), Amount, key_of(where, "aloft"))


def _in_the_air(figure: Figure, cells: int, board: Board) -> Figure:
    """V7: so far above its ground."""
    if not figure.flies:
        place = key_of(figure_place(figure.name), "aloft")
        raise Refusal("{place}: only a flier can start in the air. Add `flies = true`, or remove the key.", place=place)
    return replace(figure, aloft=min(figure.height(board) + cells, limits.NUMBER))


def _read_notes(raw: Any, board: Board) -> dict[str, str]:
    notes = {}
    for name, text in shapes.value(raw, dict[str, str], key_of("[map]", "notes")).items():
        with at(key_of("[map]", "notes")):
            if not board.holds(cell := parse_cell(name)):
                raise Refusal("{cell} is off the map. Pin the note to a cell that is on it.", cell=excerpt(name))
        notes[cell_name(cell)] = clean(text)
    return notes


def _word(raw: Any, words: dict[str, Any], key: str) -> str:
    return str(shapes.value(raw, Literal[tuple(words)], key_of("[rules]", key)))


def rule_keys() -> tuple[str, ...]:
    return "preset", "order", "combat", *SWITCHES, *all_options()


def read_rules(raw: Any) -> Rules:
    options = all_options()
    given = shapes.table(raw, rule_keys(), "[rules]")
    preset = PRESETS[_word(given.get("preset", DEFAULT_PRESET), PRESETS, "preset")]
    given = preset.options | given
    switches = [
        name
        for name in SWITCHES
        if shapes.value(given.get(name, name in preset.switches), bool, key_of("[rules]", name))
    ]
    rules = Rules(
        _word(given.get("order", preset.order), ORDERS, "order"),
        _word(given.get("combat", preset.combat), COMBATS, "combat"),
        tuple(switches),
    )
    chosen = {
        name: shapes.plain(checked)
        for name, option in options.items()
        if name in given
        and (checked := shapes.value(given[name], option.shape, key_of("[rules]", name))) != option.default
    }
    return replace(rules, options=chosen)


def read_grid(text: str) -> tuple[str, ...]:
    """M2. Short rows are filled up with wall."""
    rows = [row.rstrip().replace("\xa0", WALL).replace(" ", WALL) for row in text.split("\n")]
    drawn = [y for y, row in enumerate(rows) if row]
    if not drawn:
        raise Refusal("it is empty. Draw the map with . for floor and # for wall.")
    rows = rows[drawn[0] : drawn[-1] + 1]
    width = max(map(len, rows))
    if max(width, len(rows)) > limits.MAP_SIDE:
        raise Refusal(
            "it is {width}×{height} cells, and the limit is {most} each way. Make it smaller.",
            width=width,
            height=len(rows),
            most=limits.MAP_SIDE,
        )
    for y, row in enumerate(rows, 1):
        if unknown := [(x, char) for x, char in enumerate(row, 1) if char not in TERRAIN]:
            x, char = unknown[0]
            legend = [msg("{letter} {ground}", letter=letter, ground=GROUND(word)) for letter, word in TERRAIN.items()]
            raise Refusal(
                "row {row}, column {column}: {mark} is no terrain. Use: {legend:,}.",
                row=y,
                column=x,
                mark=repr(char),
                legend=legend,
            )
    return tuple(row.ljust(width, WALL) for row in rows)


def read_board(given: dict[str, Any]) -> Board:
    with at(key_of("[map]", "grid")):
        if not isinstance(given.get("grid"), str):
            raise Refusal('it must be the rows of the map, between """ and """.')
        board = Board(read_grid(given["grid"]))
    edges: dict[str, str] = {}
    for key, kind in EDGE_KEYS.items():
        for text in shapes.value(given.get(key, []), tuple[str, ...], key_of("[map]", key)):
            with at(key_of("[map]", key)):
                a, b = parse_edge(text)
                if not (board.holds(a) and board.holds(b)):
                    raise Refusal("{edge} is off the map. Name two cells that are on it.", edge=excerpt(text))
                if edges.setdefault(edge_name(a, b), kind) != kind:
                    raise Refusal("{edge} is under another key as well. Keep it under one.", edge=excerpt(text))
    return features.with_features(Board(board.rows, edges), given)
