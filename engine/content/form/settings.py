"""The fixed words that the keys of a form can have, as terms: a file holds the English, and a seat reads its own."""

from collections.abc import Container, Iterator
from typing import Any

from msgspec import inspect

from engine.base.messages import Terms
from engine.base.typed import SETTING, setting_kind
from engine.content import shapes
from engine.content.editing import DEFAULT
from engine.content.figures import written_weapon
from engine.model.abilities import Ability, Area, Trait
from engine.model.figure import Figure
from engine.registry import all_options

ANY = Terms(SETTING, ("true", "false", DEFAULT))


def _keys(kind: type, only: Container[str] | None = None) -> Iterator[tuple[str, inspect.Type]]:
    info: Any = shapes.info_of(kind)
    return ((each.encode_name, each.type) for each in info.fields if only is None or each.name in only)


def _declare() -> None:
    keys = [pair for kind in (written_weapon(), Area, Ability, Trait) for pair in _keys(kind)]
    keys += _keys(Figure, ("side", "dice", "vision", "immune"))
    keys += [(name, shapes.info_of(option.shape)) for name, option in all_options().items()]
    for key, info in keys:
        Terms(setting_kind(key), shapes.words_of(info))


_declare()
