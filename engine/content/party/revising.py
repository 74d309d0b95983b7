"""Changing a few values of a hand-written TOML file, and leaving all else as it is."""

import tomllib
from collections import Counter
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, Table

from engine.content import comments, writer

Raw = dict[str, Any]
HEADINGS = ("ability", "trait", "weapon", "reserve", "hero")
_WHOLE = ("state", "kept")
"""Tables whose values make sense only together."""
MOST_USES = 50
"""Of one parsed form. It keeps a blank for every key that was deleted, so it would grow and slow for ever."""


def _name(entry: Any) -> Any:
    return entry.get("name", entry.get("like")) if isinstance(entry, dict) else entry


def merged(theirs: Any, base: Any, ours: Any) -> Any:
    """What the file has, with what has changed from `base` to `ours`. None stands for a key that isn't there."""
    if base == ours:
        return theirs
    if isinstance(theirs, dict) and all(isinstance(each, dict | None) for each in (base, ours)):
        base, ours, spelt = base or {}, ours or {}, {key.casefold(): key for key in theirs}
        found = dict(theirs)
        for key in ours | base:
            own = spelt.get(key.casefold(), key)
            whole = key in _WHOLE and base.get(key) != ours.get(key)
            found[own] = ours.get(key) if whole else merged(theirs.get(own), base.get(key), ours.get(key))
        return {key: item for key, item in found.items() if item is not None} or None
    lists = theirs, base, ours
    if all(isinstance(each, list) for each in lists) and len({repr([*map(_name, each)]) for each in lists}) == 1:
        return list(map(merged, *lists))
    return ours


def _lines(key: str, entry: Raw) -> str:
    return "\n".join([f"[[{key}]]", *writer.pairs(entry)]) + "\n"


def dumps(raw: Raw) -> str:
    head = "\n".join(writer.pairs({key: item for key, item in raw.items() if key not in HEADINGS})) + "\n"
    return "\n".join([head, *(_lines(key, entry) for key in HEADINGS for entry in raw.get(key, ()))])


def _add(table: Any, key: str, item: Any) -> None:
    """Before the blank lines and comments that lead up to the next heading."""
    body, tail = table.value.body if isinstance(table, Table) else [], list[Any]()
    while body and body[-1][0] is None:
        tail.insert(0, body.pop())
    table[key] = tomlkit.value(writer.written(item))
    body += tail


def _conform(place: Any, old: Any, new: Any) -> None:
    if isinstance(new, dict):
        for key in old.keys() - new.keys():
            del place[key]
    for key, item in new.items() if isinstance(new, dict) else enumerate(new):
        if isinstance(new, dict) and key not in old:
            _add(place, str(key), item)
        elif item == old[key]:
            continue
        elif (isinstance(place[key], Table) and isinstance(item, dict)) or (
            isinstance(place[key], AoT | Array) and isinstance(item, list) and len(item) == len(old[key])
        ):
            _conform(place[key], old[key], item)
        else:
            place[key] = tomlkit.value(writer.written(item))


def _without_dropped(document: Any, old: Raw, new: Raw) -> Raw:
    """Delete the headed tables that `new` lacks, so that the others keep their layout. Gives the rest of `old`."""
    for key in HEADINGS:
        entries, names = list(old.get(key, ())), [*map(_name, new.get(key, ()))]
        for at in reversed(range(len(entries))):
            if len(entries) > len(names) > 0 and _name(entries[at]) not in names:
                del document[key][at], entries[at]
                old = old | {key: entries}
    return old


class Draft:
    """A text, and what it reads as. Its parsed form is slow to make, so that is handed on to the next."""

    def __init__(self, text: str, raw: Raw, document: tomlkit.TOMLDocument | None = None, uses: int = 0) -> None:
        self.text, self.raw, self._document, self._uses = text, raw, document, uses

    def revised(self, new: Raw) -> "Draft":
        """Changed to read as `new`. No comment is lost."""
        old, document, self._document = self.raw, self._document, None
        with suppress(TOMLKitError, ValueError, TypeError, KeyError):
            document = document or tomlkit.parse(self.text)
            old = _without_dropped(document, old, new)
            held = {key: item[: len(old.get(key, ()))] if key in HEADINGS else item for key, item in new.items()}
            _conform(document, old, {key: item for key, item in held.items() if key in old or key not in HEADINGS})
            added = (_lines(key, entry) for key in HEADINGS for entry in new.get(key, [])[len(old.get(key, ())) :])
            text = "\n".join([(conformed := document.as_string()).rstrip("\n") + "\n", *added])
            if self.text and tomllib.loads(text) == new:
                lost = Counter(comments.comments_in(self.text)) - Counter(comments.comments_in(text))
                text += "".join(f"{each}\n" for each in lost.elements())
                reusable = text == conformed and self._uses < MOST_USES
                return Draft(text, new, document, self._uses + 1) if reusable else Draft(text, new)
        return Draft(comments.carried_over(self.text, dumps(new)), new)
