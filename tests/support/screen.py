"""Two ways to work the board: `Screen` runs the Textual app without a terminal, and `Bench` runs only the ui."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any, Self

from rich.cells import cell_len
from textual import events

from engine.base import library
from engine.base.language import speaking
from engine.grid.cells import Cell
from engine.model.seats import GM_SEAT, Seat
from engine.table.table import Table
from tui.app import BattleboardApp
from tui.board_controller import BoardController
from tui.control.controller import Controller
from tui.drawing.footer import footer, share_out
from tui.input.keys import Action
from tui.panes.count import count
from tui.panes.figures import board_marks
from tui.panes.preview import preview
from tui.panes.side import side
from tui.panes.title import title
from tui.text.spans import Row


def sample(name: str = "docks", *lines: str, seed: int = 1) -> Table:
    """A shipped sample without a save, after these commands."""
    table = Table.open(library.sample(name), seed)
    for line in lines:
        table.send(line)
    return table


def row_text(row: Row) -> str:
    return "".join(span.text for span in row)


def text_of(rows: list[Row]) -> str:
    return "\n".join(map(row_text, rows))


class Driver:
    ui: Controller

    def press(self, *keys: str) -> None:
        """Each is one character, or a name such as `enter`, `escape` or `shift+tab`."""
        raise NotImplementedError

    def type(self, text: str) -> None:
        self.press(*text)

    def command(self, line: str) -> None:
        self.press(":", *line, "enter")

    def steer_to(self, cell: Cell) -> None:
        """Bring the cursor there with the arrows."""
        across, down = (to - at for to, at in zip(cell, self.ui.cursor, strict=True))
        self.press(*["right"] * across, *["left"] * -across, *["down"] * down, *["up"] * -down)

    def offers(self, label: str) -> bool:
        return any(action.ready and action.label == label for action in self.ui.mode.actions())


class Bench(Driver):
    """A ui, drawn as at 80×24 after every input, with everything but the map's ground. It is its own frame."""

    def __init__(self, table: Table, seat: Seat = GM_SEAT, size: tuple[int, int] = (80, 24)) -> None:
        self.size = size
        self.ui = BoardController(table, seat, self)
        self.do(lambda: None)

    def do(self, act: Callable[[], object]) -> None:
        ui, (width, height) = self.ui, self.size
        ui.attempt(act)
        self.marks = board_marks(ui)
        beside = 34 if width < 110 else 42
        self.rows: list[Row] = [
            *(ui.mode.popup(beside if ui.mode.beside_map else width, height - 3) or []),
            *preview(ui, width, 12, share_out(ui.mode.featured(), width)[1]),
            *footer(ui.mode.featured(), width),
            title(ui, width),
            count(ui, width),
            *(row for part in side(ui, beside, height - 3) for row in part),
            *ui.log.rows(width, 6),
        ]

    @property
    def text(self) -> str:
        return text_of(self.rows)

    def press(self, *keys: str) -> None:
        for key in keys:
            self.do(partial(self.ui.mode.press, key))

    def click(self, text: str) -> None:
        clicks = [span.click for row in self.rows for span in row if span.click and text in span.text]
        assert clicks, f"{self.text}\n{text!r} can't be clicked"
        self.do(clicks[0])

    def click_cell(self, cell: Cell, what: str = "press") -> None:
        self.do(partial(self.ui.mode.point, cell, what))

    def leave_table(self) -> None: ...
    def replay(self) -> None: ...
    def ring(self) -> None: ...

    def own_actions(self) -> list[Action]:
        return []


class Screen(Driver):
    """The whole app, as a context manager. Without a table it begins at the start screen."""

    def __init__(self, table: Table | None = None, size: tuple[int, int] = (80, 24), **options: Any) -> None:
        self.app = BattleboardApp(table, **options)
        self._session = self.app.run_test(size=size)
        self._runner = asyncio.Runner()

    def __enter__(self) -> Self:
        self._pilot = self._runner.run(self._session.__aenter__())
        self._runner.run(self._pilot.pause())
        self.settle()
        return self

    def __exit__(self, *_: object) -> None:
        with self._runner:
            self._runner.run(self._session.__aexit__(None, None, None))

    def settle(self) -> None:
        """Let messages pass from the app to a widget and back up, and then let the layout catch up."""

        async def drain() -> None:
            for _ in range(4):
                await self._pilot.pause(0)

        self._runner.run(drain())

    @property
    def ui(self) -> Controller:
        return self.app.screen.ui

    @property
    def text(self) -> str:
        self._runner.run(self._pilot.pause())
        return self.glance()

    def glance(self) -> str:
        """The text, without waiting for the process to fall idle."""
        self.settle()
        return self._runner.run(self._read())

    async def _read(self) -> str:
        with speaking(self.app.language):
            return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    def press(self, *keys: str) -> None:
        async def post() -> None:
            for key in keys:
                self.app.post_message(events.Key(key, key if len(key) == 1 else None))

        self._runner.run(post())
        self.settle()

    def click_at(self, column: int, row: int) -> None:
        self._runner.run(self._pilot.click(offset=(column, row)))
        self.settle()

    def click(self, text: str) -> None:
        """Click the lowest place where the text shows."""
        shown = self.text
        rows = [(row, line) for row, line in enumerate(shown.splitlines()) if text in line]
        assert rows, f"{shown}\n{text!r} is not on the screen"
        row, line = rows[-1]
        self.click_at(cell_len(line[: line.index(text)]), row)

    def click_cell(self, cell: Cell) -> None:
        board = self.app.screen.map
        x, y = board.place_of(cell)
        self.click_at(board.region.x + x + 1, board.region.y + y)

    def resize(self, columns: int, rows: int) -> None:
        self._runner.run(self._pilot.resize_terminal(columns, rows))
        self.settle()
