"""Checking the tables of a hand-written file against our types, with errors that name the key and the cure."""

from collections.abc import Collection
from functools import cache, reduce
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, inspect

from engine.base import limits
from engine.base.messages import Message, Text, msg
from engine.base.refusal import Refusal, hint
from engine.base.text import clean, excerpt

S = TypeVar("S", bound=Struct)

info_of = cache(inspect.type_info)


def words_of(info: inspect.Type) -> list[str]:
    """The fixed words that a value of this shape may be, or hold."""
    if isinstance(info, inspect.LiteralType):
        return [word for word in info.values if isinstance(word, str) and word]
    if isinstance(info, inspect.UnionType):
        return [word for each in info.types for word in words_of(each)]
    inner = getattr(info, "item_type", None) or getattr(info, "value_type", None)
    return words_of(inner) if inner else []


def key_of(where: Text, key: str) -> Message:
    """The place of a key in a file."""
    return msg("{place}, key '{key}'", place=where, key=key)


def table_in(where: Text, key: str) -> Message:
    """The place of a nested table."""
    return msg("{place}, {table}", place=where, table=key)


def describe(info: inspect.Type) -> Message:
    """What a value of this type looks like, in a GM's words."""
    match info:
        case inspect.IntType(ge=int(low), le=int(high)):
            return msg("a whole number from {low} to {high}", low=low, high=high)
        case inspect.FloatType(multiple_of=float(step)):
            return msg("a number from {step} to {high}, in steps of {step}", step=step, high=limits.NUMBER)
        case inspect.FloatType():
            return msg("a number from 0 to {high}", high=limits.NUMBER)
        case inspect.BoolType():
            return msg("{words:or}", words=("true", "false"))
        case inspect.LiteralType(values=values):
            return msg("{words:or}", words=(f'"{value}"' for value in values if value))
        case inspect.UnionType(types=types):
            kinds = (describe(each) for each in types if not isinstance(each, inspect.NoneType))
            return reduce(lambda one, other: msg("{one}, or {other}", one=one, other=other), kinds)
        case inspect.TupleType(item_types=items):
            return msg("a list of {length}, each {kind}", length=len(items), kind=describe(items[0]))
        case inspect.VarTupleType(item_type=item, min_length=least, max_length=int(most)) if least == most:
            return msg("a list of {length}, each {kind}", length=most, kind=describe(item))
        case inspect.VarTupleType(item_type=item, max_length=int(most)):
            return msg("a list of up to {length}, each {kind}", length=most, kind=describe(item))
        case inspect.VarTupleType(item_type=item):
            return msg("a list, each {kind}", kind=describe(item))
        case inspect.StructType() | inspect.DictType():
            return msg("a table, as in { key = value }")
    return msg("text in quotes")


def table(raw: Any, keys: Collection[str], where: Text) -> dict[str, Any]:
    """A table that has only these keys, in any letter case."""
    if not isinstance(raw, dict):
        raise Refusal("{place} must be a table, as in { key = value }.", place=where)
    found = {}
    for key, item in raw.items():
        if (name := key.strip().lower()) not in keys:
            raise Refusal("{place}: unknown key {key}. {hint}", place=where, key=excerpt(key), hint=hint(name, keys))
        if name in found:
            raise Refusal("{place}: the key '{key}' is there twice. Keep one.", place=where, key=name)
        found[name] = item
    return found


def _tidied(raw: Any, info: inspect.Type, where: Text) -> Any:
    """Clean text, fold the case of fixed words, and check the keys of nested tables."""
    match info:
        case inspect.UnionType(types=types):
            return _tidied(raw, types[0], where) if not isinstance(raw, str) or len(types) == 2 else clean(raw)
        case inspect.StructType(cls=kind):
            return msgspec.to_builtins(record(raw, kind, where))
        case inspect.VarTupleType(item_type=item) if isinstance(raw, list):
            return [_tidied(each, item, where) for each in raw]
        case inspect.TupleType(item_types=items) if isinstance(raw, list):
            return [_tidied(each, items[0], where) for each in raw]
        case inspect.LiteralType() if isinstance(raw, str):
            return clean(raw).lower()
    return clean(raw) if isinstance(raw, str) else raw


def value(raw: Any, shape: Any, where: Text) -> Any:
    info = info_of(shape)
    try:
        return msgspec.convert(_tidied(raw, info, where), shape)
    except msgspec.ValidationError:
        shown = str(raw).lower() if isinstance(raw, bool) else str(raw)
        raise Refusal(
            "{place}: {given} won't do. It must be {kind}.", place=where, given=excerpt(shown), kind=describe(info)
        ) from None


def record(raw: Any, kind: type[S], where: Text) -> S:
    fields = {field.encode_name: field for field in _fields(kind)}
    given = table(raw, fields, where)
    for name, field in fields.items():
        if field.required and name not in given:
            wanted = describe(info_of(field.type))
            raise Refusal("{place}: the key '{key}' is missing. Add it, as {kind}.", place=where, key=name, kind=wanted)
    return kind(**{fields[key].name: value(item, fields[key].type, key_of(where, key)) for key, item in given.items()})


_fields = cache(msgspec.structs.fields)


def plain(checked: Any) -> Any:
    """The value as it comes back from JSON, so that a saved state equals the one that was saved."""
    return msgspec.json.decode(msgspec.json.encode(checked))
