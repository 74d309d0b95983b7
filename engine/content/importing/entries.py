"""Reading a spreadsheet's cell as the value that a key takes. What won't convert is passed on, to be refused."""

import re
import unicodedata
from typing import Any

from msgspec import inspect

from engine.base.refusal import Refusal
from engine.base.text import excerpt
from engine.content.toml import read_toml

BLANKS = frozenset(("", "-", "–", "—", "n/a"))
_TRUTHS = dict.fromkeys(("true", "yes", "y", "x", "1", "да", "истина", "tosi", "kyllä", "wahr", "vrai"), True)
_TRUTHS |= dict.fromkeys(("false", "no", "n", "0", "нет", "ложь", "epätosi", "ei", "falsch", "faux"), False)


def number(text: str) -> int | float | str:
    plain = unicodedata.normalize("NFKC", text).removeprefix("'").replace("−", "-").replace("–", "-")
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}", plain):
        raise Refusal(
            "{given} could be thousands or a fraction. Write it with at most two decimals.", given=excerpt(text)
        )
    if not re.fullmatch(r"[+-]?([0-9]{1,9}([.,][0-9]{0,17})?|[.,][0-9]{1,17})([eE][+-]?[0-9]{1,2})?", plain):
        return text
    amount = float(plain.replace(",", "."))
    return int(amount) if amount.is_integer() else amount


def rated(text: str) -> Any:
    """Names with a value each, as in `magic 5, first aid = 2`, or else a table."""
    pairs = [re.fullmatch(r"(.+?)[\s:=]+([-+−]?\w+)", each.strip()) for each in re.split("[,;|]", text) if each.strip()]
    if "{" in text or not all(pairs):
        return convert(text, inspect.DictType(inspect.StrType(), inspect.AnyType()))
    return {"_".join(pair[1].split()): number(pair[2]) for pair in pairs if pair}


def convert(text: str, info: inspect.Type) -> Any:
    match info:
        case inspect.UnionType(types=types):
            return convert(text, next((each for each in types if isinstance(each, inspect.IntType)), types[0]))
        case inspect.IntType() | inspect.FloatType():
            return number(text)
        case inspect.BoolType():
            return _TRUTHS.get(text.lower(), text)
        case inspect.VarTupleType(item_type=inspect.StrType()):
            return [word for each in re.split("[,;/|]", text.strip("[]")) if (word := each.strip(" \"'"))]
        case inspect.VarTupleType(item_type=inspect.StructType()):
            try:
                return read_toml(f"cell = [{text.removeprefix('[').removesuffix(']')}]")["cell"]
            except Refusal:
                return text
        case inspect.VarTupleType() | inspect.TupleType():
            if re.fullmatch(r"[0-9]+[.,]0+", text):
                return [number(text)]
            return [number(each) for each in re.split(r"[\s,;/|]+|(?<=[0-9])[-–]", text.strip("[]() ")) if each]
        case inspect.StructType() | inspect.DictType():
            try:
                return read_toml(f"cell = {{ {text.removeprefix('{').removesuffix('}')} }}")["cell"]
            except Refusal:
                return text
    return text
