"""Importing libraries without the parts of them that a start never uses, which are a sixth of it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType
from typing import Any

OF_THE_PROGRAM = "tempfile urllib.parse msgspec._json_schema"
"""What platformdirs, pathlib and msgspec import for features that few runs come to."""
OF_TEXTUAL = (
    "textual.command textual.widgets._toast textual.widgets._tooltip textual.canvas textual.markup textual.fuzzy "
    "textual.suggestions textual.css._help_text textual.file_monitor textual.layouts.grid textual.layouts.stream "
    "rich.table rich.tree rich.panel rich.markup rich.emoji rich.pager rich.align rich.padding rich.box "
    "textual.renderables.text_opacity textual.renderables.background_screen textual._auto_scroll mimetypes pickle"
)
"""For its palette, toasts, tooltips, downloads and markup, which are not used, and for the wording of its errors."""


class _Postponed(ModuleType):
    """While libraries load, its names are stand-ins that call the real ones. They are no use as base classes."""

    loading = True

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if not self.loading:
            return self.real(name)
        return type(name, (), {"__new__": lambda _, *given, **named: self.real(name)(*given, **named)})

    def real(self, name: str) -> Any:
        self.step_aside()
        return vars(self).setdefault(name, getattr(import_module(self.__name__), name))

    def step_aside(self) -> None:
        self.loading = False
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]


@contextmanager
def postponing(names: str, absent: str = "") -> Iterator[None]:
    """What is imported here gets these modules when it first calls them, and finds those that are `absent` missing.

    Whatever imports one of them afterwards gets the real one.
    """
    modules = {name: _Postponed(name) for name in names.split()} | dict.fromkeys(absent.split())
    modules = {name: module for name, module in modules.items() if name not in sys.modules}
    sys.modules.update(modules)  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name, module in modules.items():
            if module:
                module.step_aside()
            else:
                del sys.modules[name]
