"""Reading an encounter file into a fight that is ready to start."""

import re
import tomllib
from itertools import accumulate
from pathlib import Path
from typing import Any, Literal

from msgspec.structs import replace

from engine.base import limits
from engine.base.reading import decode, read_bytes
from engine.base.refusal import Refusal, at
from engine.base.text import clean, excerpt
from engine.content import shapes
from engine.content.figures import read_figure
from engine.grid.board import DOOR, FLOOR, OPEN_DOOR, SECRET_DOOR, TERRAIN, WALL, WINDOW, Board
from engine.grid.cells import cell_name, edge_name, parse_cell, parse_edge
from engine.model import fog
from engine.model.figure import Amount
from engine.model.space import no_room
from engine.model.state import Fight, Rules
from engine.referee.resolving import stage
from engine.registry import COMBATS, DEFAULT_PRESET, ORDERS, PRESETS, SWITCHES, all_options
from engine.rules import harm
from engine.tokens.hero import HeroPool

EDGE_KEYS = {"walls": WALL, "doors": DOOR, "windows": WINDOW, "open_doors": OPEN_DOOR, "secret_doors": SECRET_DOOR}
_TYPOGRAPHY = {
    "“”„«»‘’": 'If curly quotes stand round a value, type straight ones: ".',
    "\xa0\u202f\u200b": "The line has a no-break or invisible space. Type it again with ordinary spaces.",
    "−–": "If a dash stands for a minus, type a hyphen: -.",
}
STRING_OR_COMMENT = re.compile(
    r'"""(?:"{0,2}(?:[^"\\]++|\\.))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'''(?:'{0,2}[^']++)*+'{0,5}|'[^'\n]*+'?|#[^\n]*+",
    re.DOTALL,
)


def load(path: Path) -> Fight:
    return parse(decode(read_bytes(path, limits.ENCOUNTER_BYTES), str(path)), str(path), path.stem)


def blank(width: int = 14, height: int = 9) -> Fight:
    """A walled room with nobody in it."""
    rows = (WALL * width, *[WALL + FLOOR * (width - 2) + WALL] * (height - 2), WALL * width)
    return Fight("New encounter", PRESETS[DEFAULT_PRESET], Board(rows), {})


def parse(text: str, source: str, title: str = "Encounter") -> Fight:
    """`source` names the file in errors; `title` serves if the file has none."""
    with at(source):
        return build(read_toml(text), title)


def _check_outline(text: str) -> None:
    """Refuse what the TOML parser would spend minutes or gigabytes on."""
    bare = STRING_OR_COMMENT.sub("x", text)
    depths = accumulate(1 if bracket[0] in "[{" else -1 for bracket in re.finditer(r"[][{}]", bare))
    if any(depth > limits.NESTING for depth in depths):
        raise Refusal(f"brackets are nested too deeply: the limit is {limits.NESTING}. Check that each is closed.")
    if sum(map(bare.count, ".[{")) > limits.TABLES:
        raise Refusal(f"there are too many tables, lists and dotted keys: the limit is {limits.TABLES}. Remove some.")
    if re.search(rf"(?:\.[\w \t-]++){{{limits.NESTING}}}", bare):
        raise Refusal(f"a dotted key has too many parts: the limit is {limits.NESTING}. Put any text in quotes.")
    if re.search(r"\b0[xob]\w{100}", bare):
        raise Refusal(f"a number is far too long. Use one from -{limits.NUMBER} to {limits.NUMBER}.")


def read_toml(text: str) -> dict[str, Any]:
    _check_outline(text)
    try:
        return tomllib.loads(text)
    except ValueError as error:
        place = re.search(r"at line ([0-9]+)", str(error))
        line = text.split("\n")[int(place[1]) - 1] if place else ""
        cure = next((cure for chars, cure in _TYPOGRAPHY.items() if set(chars) & set(line)), "Mend that line.")
        raise Refusal(f"this is not valid TOML: {clean(str(error))[:200]}. {cure}") from None


def build(raw: dict[str, Any], title: str) -> Fight:
    top = shapes.table(raw, ("title", "hero_pool", "rules", "map", "figure"), "the top of the file")
    if "map" not in top:
        raise Refusal('there is no [map]. Add one, with grid = """ and a row of dots for each row of floor.')
    title = shapes.value(top.get("title", title), str, "key 'title'")[: 2 * limits.NAME]
    ground = shapes.table(top["map"], ("grid", *EDGE_KEYS, "fog", "notes"), "[map]")
    play = stage(Fight(title, read_rules(top.get("rules", {})), read_board(ground), {}))
    if tokens := shapes.value(top.get("hero_pool", 0), Amount, "key 'hero_pool'"):
        play.put_part(HeroPool(tokens))
    play.update(notes=_read_notes(ground.get("notes", {}), play.fight.board))
    listed = top.get("figure", [])
    if not isinstance(listed, list):
        raise Refusal("begin each figure with [[figure]], in double brackets.")
    if len(listed) > limits.FIGURES:
        raise Refusal(f"there are {len(listed)} figures, and the limit is {limits.FIGURES}. Remove some.")
    for number, entry in enumerate(listed, 1):
        figure = read_figure(entry, number)
        if figure.name.casefold() in map(str.casefold, play.fight.figures):
            raise Refusal(f"figure {number}, key 'name': '{figure.name}' is used twice. Give each a name of its own.")
        if problem := no_room(play.fight, figure, figure.at):
            raise Refusal(f"figure '{figure.name}', key 'at': {problem}. Move it to free floor.")
        play.put(harm.equipped(play, figure))
    fight = play.fight
    if shapes.value(ground.get("fog", False), bool, "[map], key 'fog'"):
        play.update(memory=fog.learn(fog.blank_memory(fight.board), fight.board, fog.lit(fight)))
    return play.fight


def _read_notes(raw: Any, board: Board) -> dict[str, str]:
    notes = {}
    for name, text in shapes.value(raw, dict[str, str], "[map], key 'notes'").items():
        with at("[map], key 'notes'"):
            if not board.holds(cell := parse_cell(name)):
                raise Refusal(f"{excerpt(name)} is off the map. Pin the note to a cell that is on it.")
        notes[cell_name(cell)] = clean(text)
    return notes


def _word(raw: Any, words: dict[str, Any], key: str) -> str:
    return str(shapes.value(raw, Literal[tuple(words)], f"[rules], key '{key}'"))


def rule_keys() -> tuple[str, ...]:
    return "preset", "order", "combat", *SWITCHES, *all_options()


def read_rules(raw: Any) -> Rules:
    options = all_options()
    given = shapes.table(raw, rule_keys(), "[rules]")
    preset = PRESETS[_word(given.get("preset", DEFAULT_PRESET), PRESETS, "preset")]
    switches = [
        name
        for name in SWITCHES
        if shapes.value(given.get(name, name in preset.switches), bool, f"[rules], key '{name}'")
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
        and (checked := shapes.value(given[name], option.shape, f"[rules], key '{name}'")) != option.default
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
        raise Refusal(f"it is {width}×{len(rows)} cells, and the limit is {limits.MAP_SIDE} each way. Make it smaller.")
    for y, row in enumerate(rows, 1):
        if unknown := [(x, char) for x, char in enumerate(row, 1) if char not in TERRAIN]:
            x, char = unknown[0]
            legend = ", ".join(f"{letter} {meaning}" for letter, meaning in TERRAIN.items())
            raise Refusal(f"row {y}, column {x}: {char!r} is no terrain. Use: {legend}.")
    return tuple(row.ljust(width, WALL) for row in rows)


def read_board(given: dict[str, Any]) -> Board:
    with at("[map], key 'grid'"):
        if not isinstance(given.get("grid"), str):
            raise Refusal('it must be the rows of the map, between """ and """.')
        board = Board(read_grid(given["grid"]))
    edges: dict[str, str] = {}
    for key, kind in EDGE_KEYS.items():
        for text in shapes.value(given.get(key, []), tuple[str, ...], f"[map], key '{key}'"):
            with at(f"[map], key '{key}'"):
                a, b = parse_edge(text)
                if not (board.holds(a) and board.holds(b)):
                    raise Refusal(f"{excerpt(text)} is off the map. Name two cells that are on it.")
                if edges.setdefault(edge_name(a, b), kind) != kind:
                    raise Refusal(f"{excerpt(text)} is under another key as well. Keep it under one.")
    return Board(board.rows, edges)
