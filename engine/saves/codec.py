"""The state as JSON, whole or as the parts that changed."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import msgspec
from msgspec import Raw, Struct

from engine.base.messages import Phrase
from engine.model.events import Event
from engine.model.state import Fight, Part, Pending
from engine.saves import migrations
from engine.saves.migrations import VERSION

Path = tuple[str | int, ...]
Change = tuple[Path] | tuple[Path, Any]
"""A place and its new value. Without a value, the key at that place is deleted."""

MALFORMED = (msgspec.MsgspecError, ValueError, LookupError, TypeError, AttributeError, RecursionError, MemoryError)
"""What JSON of the wrong shape raises, in a decoder or in a migration."""
UNREADABLE = Phrase("save.unreadable", "This part of the log can't be read.")


@cache
def tagged(family: Any) -> dict[str, type]:
    """Every struct of a family, by tag."""
    found: dict[str, type] = {}
    for child in family.__subclasses__():
        if issubclass(child, Struct) and child.__struct_config__.tag:
            found[str(child.__struct_config__.tag)] = child
        found |= tagged(child)
    return found


def _member(family: Any, data: Any) -> Any:
    if family not in (Part, Pending) or not isinstance(data, dict) or data.get("type") not in tagged(family):
        raise ValueError("it holds a rule that this version doesn't know")
    return msgspec.convert(data, tagged(family)[data["type"]], dec_hook=_member)


def encode(value: object) -> Raw:
    return Raw(msgspec.json.encode(value))


def decode_fight(data: Raw | bytes, version: int = VERSION, patches: Sequence[Raw] = ()) -> Fight:
    """A state and the patches after it are replayed as plain JSON in their own format, and the result is migrated."""
    if patches or version < VERSION:
        plain = msgspec.json.decode(data)
        for patch in patches:
            _apply(plain, patch)
        data = msgspec.json.encode(migrations.state(plain, version))
    return msgspec.json.decode(data, type=Fight, dec_hook=_member)


def decode_events(data: Raw, version: int = VERSION) -> tuple[Event, ...]:
    """The log is read only as it is shown, which is too late to refuse the save."""
    try:
        if version < VERSION:
            data = encode([migrations.event(event, version) for event in msgspec.json.decode(data) or ()])
        events: tuple[Event, ...] | None = msgspec.json.decode(data, type=tuple[Event, ...] | None)
    except MALFORMED:
        return (Event("note", facts={"text": UNREADABLE()}, audience="gm"),)
    return events or ()


def changes(old: Any, new: Any, path: Path = ()) -> Iterator[Change]:
    """What turns `old` into `new`. Unchanged parts are the same objects, so most are passed over at once."""
    if old is new:
        return
    if isinstance(new, Struct) and type(old) is type(new):
        for field in new.__struct_fields__:
            if (before := getattr(old, field)) is not (after := getattr(new, field)):
                yield from changes(before, after, (*path, field))
    elif isinstance(new, dict) and isinstance(old, dict) and _keeps_order(old, new):
        yield from (((*path, key),) for key in old if key not in new)
        for key, value in new.items():
            if key not in old:
                yield (*path, key), value
            elif old[key] is not value:
                yield from changes(old[key], value, (*path, key))
    elif path[-1:] == ("rows",) and len(old) == len(new):
        yield from (((*path, y), row) for y, row in enumerate(new) if row != old[y])
    elif old != new or isinstance(new, dict):
        yield path, new


def _keeps_order(old: dict[str, Any], new: dict[str, Any]) -> bool:
    """Whether deleting some keys and appending others gives the new order, which rules depend on."""
    kept = [key for key in old if key in new]
    return kept == list(new)[: len(kept)]


def _apply(state: dict[str, Any], patch: Raw) -> None:
    for (*parents, last), *value in msgspec.json.decode(patch):
        place = state
        for key in parents:
            place = place.setdefault(key, {})  # a field at its default is left out of the JSON
        if value:
            place[last] = value[0]
        else:
            del place[last]
