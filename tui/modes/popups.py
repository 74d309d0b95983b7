"""Modes that lie over the board: a menu to choose from, and pages to read."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from rich.cells import cell_len

from engine.base.messages import Text, tr, trc, worded
from engine.base.text import plain
from engine.grid import Cell
from tui.control.controller import Controller
from tui.control.mode import Mode
from tui.drawing import preview
from tui.drawing.menu import EDGES, Line, Listing, framed
from tui.input.editline import EditLine
from tui.input.keys import Action, cycled, find
from tui.text.spans import Act, Row, Span, quote_commands, width_of, wrap
from tui.text.values import Value

PAGE = 10
INTRO_WIDTH = 76
ROOMY = 24
"""A menu with more rows than this can spare some blank ones."""
MOVES = {"up": -1, "down": 1, "pageup": -PAGE, "pagedown": PAGE}


def unnumbered(summary: str) -> str:
    """One of our own summaries as a menu shows it. The help has its rules' numbers."""
    return quote_commands(re.sub(r" ?\((?:[A-Z]\d+(?:, )?)+\)", "", summary))


class Item(Value, frozen=True):
    label: str
    run: Act
    note: str = ""
    ready: bool = True
    key: str = ""
    name: str = ""
    """What code knows it by, in any language."""
    chip: Span | None = None
    heading: str = ""
    """Of the group that it begins."""

    @classmethod
    def of(cls, action: Action) -> "Item":
        return cls(action.label, action.run, unnumbered(action.help), action.ready, action.key, action.name)


class Popup(Mode):
    """Typing goes to a line of its own."""

    def __init__(self, ui: Controller, heading: str) -> None:
        super().__init__(ui)
        self.heading, self.line, self.at = heading, EditLine(), 0

    def press(self, key: str) -> None:
        if key in MOVES:
            self.wheel(MOVES[key])
        elif action := find(self.actions(), key):
            action.run()
        elif self.line.press(key):
            self.at = 0

    def paste(self, text: str) -> None:
        self.line.insert(text)

    def wheel(self, rows: int) -> None:
        self.at = max(0, self.at + rows)

    def point(self, cell: Cell, what: str) -> None:
        if what == "press":
            self.ui.leave()

    def pager(self, before: bool, after: bool) -> Row:
        up = Span("▲ " + trc("further rows", "more") + " ", "key", partial(self.wheel, -PAGE))
        down = Span("▼ " + trc("further rows", "more"), "key", partial(self.wheel, PAGE))
        return [up] * before + [down] * after


class Menu(Popup):
    """Typing narrows the list. With `typed`, text that is no item can be given as well."""

    beside_map = True

    def __init__(
        self,
        ui: Controller,
        heading: str,
        items: Sequence[Item],
        typed: Callable[[str], object] | None = None,
        text: str = "",
    ) -> None:
        super().__init__(ui, heading)
        self.items, self._typed, self._offered = items, typed, text.strip()
        self.typed_first = len(items) < 2
        """Whether what is typed comes before the items that it matches."""
        self.unlisted: Sequence[Item] = ()
        """Items that only a search brings up."""
        self.about = ""
        """A line to read above the items."""
        self.line.set(text)

    def shown(self) -> list[Item]:
        text = self.line.text.strip()
        wanted = plain(text)
        found = [
            item
            for item in (*self.items, *(self.unlisted if text else ()))
            if text == self._offered
            or all(word in plain(f"{worded(item.label)} {item.note} {item.name}") for word in wanted.split())
        ]
        found.sort(
            key=lambda item: (
                item.label.casefold() != text.casefold(),
                plain(item.label) != wanted,
                not wanted or item.name != wanted,
                not plain(item.label).startswith(f"{wanted}:"),
                not plain(item.label).startswith(wanted),
                wanted not in plain(item.label),
            )
        )
        if self._typed and text and not (found and plain(found[0].label) == wanted):
            found.insert(
                0 if text.lstrip("-").isdigit() or self.typed_first else len(found),
                Item(text, partial(self._typed, text)),
            )
        return found

    def chosen(self) -> Item | None:
        shown = self.shown()
        return shown[min(self.at, len(shown) - 1)] if shown else None

    def choose(self, item: Item | None = None) -> None:
        if item := item or self.chosen():
            self.ui.leave()
            item.run()

    def intro(self, width: int) -> list[Row]:
        return wrap([Span(self.about, "dim")], width, 0) if self.about else []

    def actions(self) -> list[Action]:
        return [Action(("enter",), tr("choose"), self.choose, rank=0), self.back()]

    def title(self) -> list[Span]:
        return [Span(worded(item.label), "bold")] if self.beside_map and (item := self.chosen()) else []

    def preview(self, width: int) -> list[Row]:
        return wrap([Span(item.note)], width, 0) if self.beside_map and (item := self.chosen()) else []

    def popup(self, width: int, height: int) -> list[Row]:
        ui, shown = self.ui, self.shown()
        if not self.beside_map:
            widest = max((cell_len(f"{item.key} {item.label}") for item in self.items), default=0)
            widest += max((cell_len(item.note) for item in self.items), default=0) + 2 * EDGES
            width = min(width, max(INTRO_WIDTH, widest))
        inner = width - EDGES
        intro = self.intro(inner)
        if not self.beside_map:
            intro += preview.refused(ui.message, inner) if ui.message else []
            intro += wrap([Span(ui.notice, "good")], inner, 0) if ui.notice else []
        hint = tr("type it") if not self.items else tr("choose, or type it") if self._typed else tr("type to search")
        rows = [*intro, [Span("› ", "key"), *self.line.row(inner - 2), Span("" if self.line.text else hint, "dim")]]
        rows = [[], *rows, []] if height > ROOMY else rows
        room, self.at = max(1, height - 2 - len(rows)), max(0, min(self.at, len(shown) - 1))
        lines = [
            Line(
                item.key, worded(item.label), item.note, item.ready, partial(self.choose, item), item.chip, item.heading
            )
            for item in shown
        ]
        listed, before, after = Listing(lines, inner, room, every_note=not self.beside_map).rows(self.at)
        listed += [[]] * ((room if self.beside_map else min(room, len(self.items))) - len(listed))
        return framed(self.heading, rows + listed, width, self.pager(before, after))


class Sheet(Menu):
    """A menu that stays open under whatever is chosen from it, and is built afresh as things change."""

    beside_map = False

    def __init__(self, ui: Controller, heading: str) -> None:
        super().__init__(ui, heading, [])

    def build(self) -> list[Item]:
        raise NotImplementedError

    def shown(self) -> list[Item]:
        self.items = self.build()
        return super().shown()

    def choose(self, item: Item | None = None) -> None:
        if item := item or self.chosen():
            self.line.set("")
            self.at = next((at for at, each in enumerate(self.items) if each.label == item.label), 0)
            item.run()


Page = Callable[[int, str], list[Row]]
"""Rows for a width and for whatever has been typed."""


class Reader(Popup):
    """One or more pages. Typing goes to the page named `searches`, if there is one."""

    def __init__(self, ui: Controller, heading: str, pages: dict[Text, Page], searches: Text = "") -> None:
        super().__init__(ui, heading)
        self._pages, self._searches, self._page = pages, searches, next(iter(pages))

    def turn(self, page: Text = "") -> None:
        self._page, self.at = page or cycled(list(self._pages), self._page), 0

    def actions(self) -> list[Action]:
        turn = Action(("tab",), tr("next page"), self.turn, ready=len(self._pages) > 1, rank=0)
        more = Action(("pagedown",), tr("scroll"), partial(self.wheel, PAGE), rank=0)
        return [turn, more, self.back(trc("a popup", "close"))._replace(keys=("escape", "enter"))]

    def press(self, key: str) -> None:
        if len(key) == 1 and self._searches and self._page != self._searches:
            self.turn(self._searches)
        super().press(key)

    def popup(self, width: int, height: int) -> list[Row]:
        width, head = min(width, 100), list[Row]()
        if len(self._pages) > 1:
            head.append(
                [
                    Span(f" {name} ", "chip-now" if name == self._page else "key", partial(self.turn, name))
                    for name in self._pages
                ]
            )
            head += [[]] * (height > ROOMY)
        if self._page == self._searches:
            head.append([Span(tr("Look up:") + " ", "dim"), *self.line.row(width - 14)])
        rows, room = self._pages[self._page](width - 4, self.line.text), max(1, height - 2 - len(head))
        self.at = max(0, min(self.at, len(rows) - room))
        body = rows[self.at : self.at + room]
        if len(self._pages) > 1:
            body += [[]] * (room - len(body))
        else:
            width = min(width, max(44, cell_len(self.heading) + 8, *(width_of(row) + 4 for row in rows)))
        return framed(self.heading, head + body, width, self.pager(self.at > 0, self.at + room < len(rows)))
