"""Importing Textual without the parts of it that this program never uses, which are a tenth of its start."""

import gc
import sys
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tui.app import BattleboardApp

UNUSED = ("textual.command", "textual.widgets._toast", "textual.widgets._tooltip", "rich.table", "uuid", "mimetypes")
"""For Textual's palette, toasts, tooltips and downloads, which are all turned off. Nor does asyncio need `ssl`."""


class _StandIn(ModuleType):
    def __getattr__(self, name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)
        return type(name, (), {})


def load_app() -> "type[BattleboardApp]":
    """Whatever else wants one of those modules later gets the real one."""
    left_out = [name for name in (*UNUSED, "ssl") if name not in sys.modules]
    sys.modules.update({name: _StandIn(name) if name in UNUSED else None for name in left_out})  # type: ignore[misc]
    try:
        import textual.app  # noqa: F401
    finally:
        for name in left_out:
            del sys.modules[name]
    from tui.app import BattleboardApp

    gc.freeze()  # what was imported is here to stay, so no collection need look at it
    return BattleboardApp
