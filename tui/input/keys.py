"""An action that a key, a click or the palette can take."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from engine.base.messages import msgc
from tui.text.spans import Act
from tui.text.values import Value

_LATIN = "qwertyuiop[]asdfghjkl;'zxcvbnm,.QWERTYUIOP{}ASDFGHJKL:\"ZXCVBNM<>"
_RUSSIAN = "йцукенгшщзхъфывапролджэячсмитьбюЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮ"
_SAME_KEY = dict(zip(_RUSSIAN, _LATIN, strict=True))
_SHOWN = {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn", "ctrl+p": "^P", "f1": "F1"}
_UNLETTERED = {
    " ": msgc("key", "Space"),
    "left": msgc("key", "Left"),
    "right": msgc("key", "Right"),
    "up": msgc("key", "Up"),
    "down": msgc("key", "Down"),
}
"""No keyboard has these names printed on it, so they are translated."""

T = TypeVar("T")
ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Action(Value, frozen=True):
    keys: tuple[str, ...]
    label: str
    run: Act
    help: str = ""
    ready: bool = True
    """Whether it would work now. If not, its key still runs it, so that it can say why."""
    rank: int = 1
    """Its claim to the footer: 0 is always there, 1 if there is room, 2 never."""
    name: str = ""
    """What code knows it by, in any language."""

    @property
    def key(self) -> str:
        return shown(self.keys[0] if self.keys else "")


class Tip(Value, frozen=True):
    text: str
    keys: tuple[str, ...] = ()
    """What it advises pressing, in order."""


def shown(key: str) -> str:
    if key in _UNLETTERED:
        return str(_UNLETTERED[key])
    return _SHOWN.get(key) or (key.title() if len(key) > 1 else key)


def cycled(choices: Sequence[T], now: object, step: int = 1) -> T:
    """The choice that a key steps to, round and round. From outside them, it is the first."""
    return choices[(choices.index(now) + step) % len(choices) if now in choices else 0]


def find(actions: Iterable[Action], key: str) -> Action | None:
    """A letter also answers to the letter on the same key of a Russian layout."""
    key = _SAME_KEY.get(key, key)
    matches = [action for action in actions if key in action.keys]
    return next((action for action in matches if action.ready), matches[0] if matches else None)
