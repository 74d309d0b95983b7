"""Checking the tables of a hand-written file against our types, with errors that name the key and the cure."""

from collections.abc import Collection
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, inspect

from engine.base import limits
from engine.base.refusal import Refusal, hint
from engine.base.text import clean, excerpt, listed

S = TypeVar("S", bound=Struct)

info_of = cache(inspect.type_info)


def describe(info: inspect.Type) -> str:
    """What a value of this type looks like, in a GM's words."""
    match info:
        case inspect.IntType(ge=int(low), le=int(high)):
            return f"a whole number from {low} to {high}"
        case inspect.FloatType(multiple_of=float(step)):
            return f"a number from {step} to {limits.NUMBER}, in steps of {step}"
        case inspect.FloatType():
            return f"a number from 0 to {limits.NUMBER}"
        case inspect.BoolType():
            return "true or false"
        case inspect.LiteralType(values=values):
            return listed((f'"{value}"' for value in values if value), "or")
        case inspect.UnionType(types=types):
            return ", or ".join(describe(each) for each in types if not isinstance(each, inspect.NoneType))
        case inspect.TupleType(item_types=items):
            return f"a list of {len(items)}, each {describe(items[0])}"
        case inspect.VarTupleType(item_type=item, min_length=least, max_length=most):
            size = f" of {most}" if most and least == most else f" of up to {most}" if most else ""
            return f"a list{size}, each {describe(item)}"
        case inspect.StructType() | inspect.DictType():
            return "a table, as in { key = value }"
    return "text in quotes"


def table(raw: Any, keys: Collection[str], where: str) -> dict[str, Any]:
    """A table that has only these keys, in any letter case."""
    if not isinstance(raw, dict):
        raise Refusal(f"{where} must be a table, as in {{ key = value }}.")
    found = {}
    for key, item in raw.items():
        if (name := key.strip().lower()) not in keys:
            raise Refusal(f"{where}: unknown key {excerpt(key)}. {hint(name, keys)}")
        if name in found:
            raise Refusal(f"{where}: the key '{name}' is there twice. Keep one.")
        found[name] = item
    return found


def _tidied(raw: Any, info: inspect.Type, where: str) -> Any:
    """Clean text, fold the case of fixed words, and check the keys of nested tables."""
    match info:
        case inspect.UnionType(types=types):
            return _tidied(raw, types[0], where) if not isinstance(raw, str) or len(types) == 2 else clean(raw)
        case inspect.StructType(cls=kind):
            return msgspec.to_builtins(record(raw, kind, where))
        case inspect.VarTupleType(item_type=item) if isinstance(raw, list):
            return [_tidied(each, item, where) for each in raw]
        case inspect.LiteralType() if isinstance(raw, str):
            return clean(raw).lower()
    return clean(raw) if isinstance(raw, str) else raw


def value(raw: Any, shape: Any, where: str) -> Any:
    info = info_of(shape)
    try:
        return msgspec.convert(_tidied(raw, info, where), shape)
    except msgspec.ValidationError:
        shown = str(raw).lower() if isinstance(raw, bool) else str(raw)
        raise Refusal(f"{where}: {excerpt(shown)} won't do. It must be {describe(info)}.") from None


def record(raw: Any, kind: type[S], where: str) -> S:
    fields = {field.encode_name: field for field in _fields(kind)}
    given = table(raw, fields, where)
    for name, field in fields.items():
        if field.required and name not in given:
            raise Refusal(f"{where}: the key '{name}' is missing. Add it, as {describe(info_of(field.type))}.")
    return kind(
        **{fields[key].name: value(item, fields[key].type, f"{where}, key '{key}'") for key, item in given.items()}
    )


_fields = cache(msgspec.structs.fields)


def plain(checked: Any) -> Any:
    """The value as it comes back from JSON, so that a saved state equals the one that was saved."""
    return msgspec.json.decode(msgspec.json.encode(checked))
