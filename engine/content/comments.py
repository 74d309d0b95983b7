"""Carrying a GM's comments over to the encounter file that replaces theirs."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit
from tomlkit.container import Container
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, Comment, Item, Table

from engine.base import limits
from engine.base.disk import decode, read_bytes
from engine.base.refusal import Refusal
from engine.content.toml import STRING_OR_COMMENT, read_toml
from engine.grid.board import TERRAIN
from engine.model.events import Event
from engine.model.state import Fight

Place = tuple[str, ...]
"""The keys that lead to an item. One of a list, such as a figure, goes by its name."""

_LEGEND = re.compile("#(?: +(?:{}))+".format("|".join(re.escape(" ".join(each)) for each in TERRAIN.items())))
_NAME = re.compile(r"""\bname *= *(["'])(.*?)\1""")


class Remark(NamedTuple):
    place: Place
    text: str
    beside: bool = False


def comments_in(text: str) -> list[str]:
    """Without the map's legend, which is written afresh."""
    found = (each.rstrip() for each in STRING_OR_COMMENT.findall(text) if each.startswith("#"))
    return [each for each in found if not _LEGEND.fullmatch(each)]


def _walk(container: Container, place: Place = ()) -> Iterator[tuple[Place, Item]]:
    """Every header, key and comment, in the order of the file."""
    for key, item in container.body:
        here = (*place, key.key) if key else place
        for each in item.body if isinstance(item, AoT) else [item]:
            if isinstance(each, Table):
                inner = (*here, str(each.get("name", ""))) if isinstance(item, AoT) else here
                if not each.is_super_table():
                    yield inner, each
                yield from _walk(each.value, inner)
            elif key or isinstance(each, Comment):
                yield here, each


def _lines(place: Place, array: Array) -> Iterator[tuple[Place, str]]:
    for line in array.as_string().split("\n"):
        yield (*place, name[2]) if (name := _NAME.search(line)) else place, line


def _remarks(document: Container) -> Iterator[Remark]:
    """A comment belongs to what stands before it on its line, or else to what follows it."""
    waiting: list[str] = []
    first = True
    for place, item in _walk(document):
        if isinstance(item, Comment):
            waiting += comments_in(item.trivia.comment)
            continue
        yield from (Remark(() if first else place, each) for each in waiting)
        waiting, first = [], False
        for inner, line in _lines(place, item) if isinstance(item, Array) else ():
            if inner != place:
                yield from (Remark(inner, each) for each in waiting)
                yield from (Remark(inner, each, beside=True) for each in comments_in(line))
                waiting = []
            else:
                waiting += comments_in(line)
        yield from (Remark(place, each) for each in waiting)
        yield from (Remark(place, each, beside=True) for each in comments_in(item.trivia.comment))
        waiting = []


def _annotated(text: str, remarks: list[Remark]) -> str:
    """A remark whose place is gone stands above the nearest thing that held that place."""
    document = tomlkit.parse(text)
    items = {place: item for place, item in _walk(document) if not isinstance(item, Comment)}
    places: set[Place] = set(items)
    for place, item in items.items():
        if isinstance(item, Array):
            places.update(inner for inner, _ in _lines(place, item))
    above: dict[Place, str] = defaultdict(str)
    beside: dict[Place, str] = {}
    for remark in remarks:
        place = remark.place
        while place and place not in places:
            place = place[:-1]
        if remark.beside and place == remark.place:
            beside[place] = remark.text
        elif place or not remark.place:
            above[place] += f"{remark.text}\n"
    for place, item in items.items():
        if isinstance(item, Array):
            inner_places = [inner for inner in (*above, *beside) if inner[:-1] == place]
            item = _spread(document, place, item, above, beside) if inner_places else item
        item.trivia.indent += above.get(place, "")
        if place in beside:
            item.trivia.comment_ws, item.trivia.comment = "  ", beside[place]
    return above.get((), "") + document.as_string()


def _spread(document: Any, place: Place, array: Array, above: dict[Place, str], beside: dict[Place, str]) -> Item:
    """Put in the list's stead one with a line for each of its tables, and their comments."""
    lines = ["["]
    for each in array:
        inner = (*place, str(each.get("name", "") if isinstance(each, dict) else each))
        lines += [f"  {comment}" for comment in above.get(inner, "").split("\n")[:-1]]
        lines.append(f"  {each.as_string()},  {beside.get(inner, '')}".rstrip())
    holder = document
    for key in place[:-1]:
        holder = next(each for each in holder if each["name"] == key) if isinstance(holder, AoT) else holder[key]
    holder[place[-1]] = spread = tomlkit.value("\n".join([*lines, "]"]))
    return spread


def _followed(place: Place, renamed: Mapping[str, str]) -> Place:
    """The place under a figure's new name. One whose name has passed to another figure is gone."""
    if len(place) < 2 or place[0] != "figure":
        return place
    gone = place[1] not in renamed and place[1] in renamed.values()
    return place[:1] if gone else (place[0], renamed.get(place[1], place[1]), *place[2:])


def renames(fight: Fight, latest_first: Iterable[Event], file: str) -> dict[str, str]:
    """What each figure is called now, by its name when this file was last written, or else when the figure entered."""
    former = {who: figure.name for who, figure in fight.figures.items()}
    for event in latest_first:
        if event.kind == "loaded" or (event.kind == "edit.saved" and Path(str(event.facts["file"])).name == file):
            break
        if event.kind == "edit.renamed" and event.who in former and isinstance(old := event.facts["old"], str):
            former[event.who] = old
    return {old: fight.name_of(who) for who, old in former.items()}


def carried_over(old: str, new: str, renamed: Mapping[str, str] = {}) -> str:
    """The new text with every comment of the old. Those about something that is gone come last."""
    if not (comments := Counter(comments_in(old))):
        return new
    with suppress(Refusal, TOMLKitError):
        read_toml(old)  # it refuses what would take minutes to parse
        document = tomlkit.parse(old)
        there = {place[1] for place, _ in _walk(document) if len(place) == 2 and place[0] == "figure"}
        renamed = {name: now for name, now in renamed.items() if name in there}
        remarks = [each._replace(place=_followed(each.place, renamed)) for each in _remarks(document)]
        annotated = _annotated(new, remarks)
        new = annotated if read_toml(annotated) == read_toml(new) else new
    left = [
        re.sub(r"[\x00-\x08\x0a-\x1f\x7f]", " ", each) for each in (comments - Counter(comments_in(new))).elements()
    ]
    return "\n".join([new, *left, ""]) if left else new


def kept_from(path: Path, text: str, renamed: Mapping[str, str] = {}) -> str:
    """The text with the comments of the file that it is to replace, if there is one that can be read."""
    with suppress(Refusal):
        return carried_over(decode(read_bytes(path, limits.ENCOUNTER_BYTES), str(path)), text, renamed)
    return text
