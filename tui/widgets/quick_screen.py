"""A screen that paints once for each change, and at once. It leans on private names of Textual.

Textual's own waits for a timer, paints every pass of a layout, and renders whole widgets for a change of one cell.
"""

import asyncio
import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Any, Protocol, Self, cast

from rich.console import Console
from textual import events
from textual._compositor import CompositorUpdate
from textual.geometry import Region, Size
from textual.message import Message
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from tui.text.pen import Pen
from tui.text.spans import Row

MOST_PASSES = 5


class Writing(Protocol):
    """What a widget needs of its app."""

    def pen(self, ground: str) -> Pen: ...


class Codes(CompositorUpdate):
    def __init__(self, codes: str) -> None:
        self._codes = codes

    def render_segments(self, console: Console) -> str:
        return f"{self._codes}\x1b[0m"


def _lines(widget: "Box | QuickScreen", crop: Region) -> list[Strip]:
    """For Textual's own use, as in a screenshot."""
    pen = cast(Writing, widget.app).pen(widget.GROUND)
    return [Strip(pen.segments(widget.row(y), crop.x, crop.right)) for y in crop.line_range]


@cache
def _handlers(kind: Any, name: str) -> list[tuple[type, Any]]:
    return [(each, found) for each in kind.__mro__ if (found := vars(each).get(f"_{name}") or vars(each).get(name))]


class _Dispatching:
    """Textual searches every base class at each message. Nothing here uses `@on`, so the result can be kept."""

    def _get_dispatch_methods(self, method_name: str, message: Message) -> Iterable[tuple[type, Any]]:
        for kind, handler in _handlers(cast(Any, type(self)), method_name):
            if message._no_default_action:
                break
            yield kind, handler.__get__(self, kind)


class Box(_Dispatching, Widget, inherit_css=False):
    """Lays out its children and paints nothing, so the screen shows between them."""

    PAINTS = False
    GROUND = ""
    """The role that lies under all its text, such as a panel's."""

    def __init__(self, *children: Widget, id: str | None = None) -> None:
        super().__init__(*children, id=id)
        self.disable_messages(events.Resize, events.Show, events.Hide)

    def on_resize(self) -> None:
        """The screen calls this in the middle of a layout, before anything is painted."""

    def row(self, y: int) -> Row:
        return []

    def render_lines(self, crop: Region) -> list[Strip]:
        return _lines(self, crop) if self.PAINTS else []

    def _size_updated(self, size: Size, virtual_size: Size, container_size: Size, layout: bool = True) -> bool:
        """Nothing here scrolls by Textual's means."""
        self._size, self._container_size = size, container_size
        self.set_reactive(Widget.virtual_size, virtual_size)
        return False

    def refresh(self, *regions: Region, layout: bool = False, **others: Any) -> Self:
        """Only a layout is Textual's business: what is painted here says for itself when it has changed."""
        if layout:
            self._layout_required = True
            self._layout_updates += 1
            self._layout_cache.clear()
            self.clear_cached_dimensions()
            if self.is_attached:
                cast(QuickScreen, self.screen).paint_soon()
        return self

    def _check_refresh(self) -> None: ...

    def _get_dispatch_methods(self, method_name: str, message: Message) -> Iterable[tuple[type, Any]]:
        """There is nothing to do when idle, which it is after each message."""
        return () if method_name == "on_idle" else super()._get_dispatch_methods(method_name, message)


Stretch = tuple["Box | QuickScreen", int, int, int, int]
"""A widget, its first column, which of its rows this is, and the columns between which it shows."""


class _Stretches(dict[int, list[Stretch]]):
    """For one layout: each line of the screen, shared out among the widgets that are foremost on it."""

    def __init__(self, visible: Mapping[Widget, tuple[Region, Region]]) -> None:
        self.visible = visible
        self._layers = [
            (widget, region.x, region.y, *region.intersection(clip).corners)
            for widget, (region, clip) in visible.items()
            if isinstance(widget, Box | QuickScreen) and widget.PAINTS
        ]

    def __missing__(self, y: int) -> list[Stretch]:
        found, gaps = self.setdefault(y, []), [(0, sys.maxsize)]
        for widget, x, first, left, top, right, bottom in self._layers:
            if top <= y < bottom:
                open_gaps, gaps = gaps, []
                for a, b in open_gaps:
                    if (start := max(a, left)) < (stop := min(b, right)):
                        found.append((widget, x, y - first, start, stop))
                    gaps += [gap for gap in ((a, min(b, left)), (max(a, right), b)) if gap[0] < gap[1]]
        return found


class QuickScreen(_Dispatching, Screen[None], inherit_bindings=False, inherit_css=False):
    AUTO_FOCUS = GROUND = ""
    PAINTS = True

    def __init__(self) -> None:
        self._painting_soon = False
        self._stretches = _Stretches({})
        super().__init__()

    def touch(self, widget: Widget, regions: Iterable[Region]) -> None:
        """Paint these parts of a widget again."""
        if place := self._compositor.visible_widgets.get(widget):
            left, top, _, _ = place[0]
            self._compositor._dirty_regions.update([Region(x + left, y + top, *size) for x, y, *size in regions])
            self.paint_soon()

    def refresh(self, *regions: Region, repaint: bool = True, **others: Any) -> Self:
        if repaint and self.is_attached:
            self.touch(self, regions or [self.outer_size.region])
        return super().refresh(repaint=False, **others)

    def row(self, y: int) -> Row:
        return []

    def render_lines(self, crop: Region) -> list[Strip]:
        return _lines(self, crop)

    def paint_soon(self) -> None:
        """After one more round of the loop, in which the widgets get the messages that were sent with this."""
        if not self._painting_soon:
            self._painting_soon, loop = True, asyncio.get_running_loop()
            loop.call_soon(loop.call_soon, self._paint)

    def _compositor_refresh(self) -> None:
        self.paint_soon()

    def _paint(self) -> None:
        app, compositor = self.app, self._compositor
        if not (self.is_running and self.is_attached and app.screen_stack and self.is_active):
            self._painting_soon = False
            return
        if app._batch_count:
            self._painting_soon = False
            self.call_later(self.paint_soon)
            return
        try:
            if self._stale_layouts():
                self._refresh_layout()
            self._painting_soon = False
            spans = list(compositor._regions_to_spans(compositor._dirty_regions))
            compositor._dirty_regions.clear()
            self._dirty_widgets.clear()
            if codes := "".join(self._strokes(spans)):
                app._display(self, Codes(codes))  # type: ignore[arg-type]
        except Exception as error:
            app._handle_exception(error)
        app._update_mouse_over(self)
        if self._callbacks:
            self.check_idle()

    def _strokes(self, spans: Iterable[tuple[int, int, int]]) -> Iterator[str]:
        if (visible := self._compositor.visible_widgets) is not self._stretches.visible:
            self._stretches = _Stretches(visible)
        pen, pens = cast(Writing, self.app).pen, dict[str, Pen]()
        for y, found in groupby(spans, itemgetter(0)):
            dirty = list(found)
            for widget, x, line, left, right in self._stretches[y]:
                row = None
                for _, begin, end in dirty:
                    if left < end and begin < right:
                        start, stop, ground = max(begin, left), min(end, right), widget.GROUND
                        row = widget.row(line) if row is None else row
                        ink = pens[ground] if ground in pens else pens.setdefault(ground, pen(ground))
                        yield f"\x1b[{y + 1};{start + 1}H{ink.codes(row, start - x, stop - x)}"

    def _stale_layouts(self) -> bool:
        """Whether any widget has asked for another layout. Its ancestors then forget theirs."""
        widgets, found = list[Widget](self._nodes), False
        for widget in widgets:
            widgets += widget._nodes
            if widget._layout_required:
                widget._layout_required, found = False, True
                for ancestor in cast(list[Widget], widget.ancestors[:-1]):
                    ancestor._clear_arrangement_cache()
                    ancestor._layout_updates += 1
        return found

    def _refresh_layout(self, size: Size | None = None, scroll: bool = False) -> None:
        """Widgets draw themselves at their new sizes, and some then want others, so it may take several passes."""
        self._stale_layouts()
        for _ in range(MOST_PASSES):
            before = {widget: widget.outer_size for widget in self._compositor.visible_widgets}
            super()._refresh_layout(size)
            for widget in reversed(list(self._compositor.visible_widgets)):
                if isinstance(widget, Box) and widget.outer_size != before.get(widget):
                    widget.on_resize()
            if not self._stale_layouts():
                break
