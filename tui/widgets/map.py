"""The scrolling map, with its coordinates, its overview and the name of a cell."""

from collections.abc import Callable
from typing import cast

from textual import events
from textual.geometry import Region

from engine.grid import Cell, cell_name, column_name
from tui.drawing.canvas import Look
from tui.drawing.ground import BARE, Mark, tile
from tui.drawing.land import Land
from tui.drawing.overview import Window
from tui.drawing.scene import ZOOMS, Scene, fitting_zoom, gutter, plan, scrolled
from tui.text.spans import Row, Span, fit, width_of
from tui.widgets.lines import MouseAction, Painted
from tui.widgets.shared_app import SharedApp


class Map(Painted):
    """Repaints only the lines of cells whose pictures change, and scrolls in jumps."""

    def __init__(self, point: Callable[[Cell, str], object]) -> None:
        """`point` is told a cell and what the mouse did there: press, drag, release or menu."""
        super().__init__("map")
        self._point = point
        self._scene = Scene()
        self._land = Land(self._scene.board)
        self._marks: dict[Cell, Mark] = {}
        self._tiles: dict[Cell, tuple[Row, ...]] = {}
        self._overview: tuple[Row, ...] = ()
        self._caption: Row = []
        self._held: Cell | None = None
        self._hovered: Cell | None = None
        self.look = Look()
        self._terminal: object = None
        self._room = (0, 0)
        """The most that it has had in this terminal. A preview that grows for a while doesn't change the zoom."""
        self.plan = plan(self._scene.board, 0, 0, 0)
        self.origin: Cell = (0, 0)
        self.zoom: int | None = None
        """Which of `ZOOMS`; None for the largest that fits."""

    @property
    def window(self) -> Window:
        (x, y), at = self.origin, self.plan
        return Window(range(x, x + at.columns), range(y, y + at.rows))

    def place_of(self, cell: Cell) -> tuple[int, int]:
        """Its first character."""
        at = self.plan
        return at.left + (cell[0] - self.origin[0]) * at.across, at.top + (cell[1] - self.origin[1]) * at.down

    # Taking in changes

    def show(self, scene: Scene) -> None:
        old, self._scene = self._scene, scene
        board, moved = scene.board, (scene.cursor, scene.anchor, scene.eye) != (old.cursor, old.anchor, old.eye)
        changed = (board is not old.board and board != old.board) or (scene.lit, scene.light) != (old.lit, old.light)
        if changed:
            self._land = Land(board, scene.lit, scene.light)
        if moved:
            self._hovered = None
        if (board.width, board.height) != (old.board.width, old.board.height):
            self.on_resize()
        elif not ((moved or changed) and self._follow()):
            regions = self._renew_cells(changed) + self._renew_caption()
            if changed or scene.sides != old.sides:
                regions += self._renew_overview()
            self.touch(regions + self._coordinates(old.cursor, scene.cursor))

    def _renew_cells(self, everywhere: bool) -> list[Region]:
        old, self._marks = self._marks, self._scene.marks(self.window)
        marks, regions = self._marks, []
        doubtful = self._tiles if everywhere else [at for at in {*old, *marks} if old.get(at) != marks.get(at)]
        for cell in [cell for cell in doubtful if cell in self._tiles]:
            before, (x, y) = self._tiles.pop(cell), self.place_of(cell)
            lines = enumerate(zip(before, self._tile(cell), strict=True), y)
            regions += [Region(x, line, self.plan.across, 1) for line, (was, now) in lines if was != now]
        return regions

    def _renew_caption(self) -> list[Region]:
        """Where there is no row to spare, it shows for the mouse alone, in place of the columns' names.

        If it is too long, the ground gives way to what is on it.
        """
        at, old, cell = self.plan, self._caption, self._hovered or self._scene.cursor
        shown = self._hovered or (self._caption_row and not self._scene.named)
        self._caption = [Span(cell_name(cell), "bold"), Span(f" {self._scene.describe(cell)}", "dim")] if shown else []
        while self._caption and width_of(self._caption) > self.outer_size.width - at.left:
            name, about = self._caption
            if ";" not in about.text:
                break
            self._caption = [name, about._replace(text=about.text[about.text.index(";") + 1 :])]
        if old == self._caption:
            return []
        if not self._caption_row:
            return [Region(0, 0, self.outer_size.width, 1)]
        return [Region(at.left, at.bottom, max(width_of(old), width_of(self._caption)), 1)]

    @property
    def _caption_row(self) -> int:
        return self.plan.bottom if self.plan.bottom < self.outer_size.height else 0

    def _renew_overview(self) -> list[Region]:
        at, old, scene = self.plan, self._overview, self._scene
        if not at.overview:
            self._overview = ()
            return []
        self._overview = at.overview.rows(self._land, self.window, scene.sides, self.look.filled)
        lines = (y for y, row in enumerate(self._overview) if old[y : y + 1] != (row,))
        return [Region(at.right + 1, at.top + y, at.overview.width, 1) for y in lines]

    def _coordinates(self, before: Cell, after: Cell) -> list[Region]:
        """Those of the cursor are picked out."""
        at, window, regions = self.plan, self.window, []
        for cell in (before, after):
            x, y = self.place_of(cell)
            if before[0] != after[0] and cell[0] in window.xs:
                regions.append(Region(x, at.top - 1, at.across, 1))
            if before[1] != after[1] and cell[1] in window.ys:
                regions.append(Region(max(0, at.left - 4), y + (at.down - 1) // 2, min(4, at.left), 1))
        return regions

    def repaint(self) -> None:
        app = cast(SharedApp, self.app)
        self.look = Look(self.plan.across, self.plan.down, app.filled)
        self._tiles.clear()
        self._renew_cells(everywhere=True)
        self._renew_caption()
        self._renew_overview()
        super().repaint()

    # Zoom and scrolling

    def _follow(self) -> bool:
        scene = self._scene
        x, y = map(scrolled, self.origin, self.plan[2:4], scene.eye or scene.cursor, scene.anchor or (None, None))
        return self._scroll(x, y)

    def _scroll(self, x: int, y: int) -> bool:
        at, board, before = self.plan, self._scene.board, self.origin
        self.origin = max(0, min(x, board.width - at.columns)), max(0, min(y, board.height - at.rows))
        if self.origin != before:
            self._hovered = None
            self.repaint()
        return self.origin != before

    def toggle_zoom(self) -> None:
        """Each step is larger, then the smallest; and the one that fits follows the terminal again."""
        fitting = fitting_zoom(self._scene.board, *self._room)
        step = ((fitting if self.zoom is None else self.zoom) + 1) % len(ZOOMS)
        if step > fitting + 1 and ZOOMS[step][1] * 5 > self._room[1]:
            step = 0
        self.zoom = None if step == fitting else step
        self.on_resize()

    def on_resize(self) -> None:
        board, (width, height) = self._scene.board, self.outer_size
        terminal = self.screen.size, self.screen.classes, width
        self._room = width, max(height, self._room[1] if terminal == self._terminal else 0)
        zoom = fitting_zoom(board, *self._room) if self.zoom is None else self.zoom % len(ZOOMS)
        self.plan, self._hovered, self._terminal = plan(board, *self._room, zoom).cropped(height), None, terminal
        if not self._follow():
            self.repaint()

    # Drawing

    def _tile(self, cell: Cell) -> tuple[Row, ...]:
        if cell not in self._tiles:
            self._tiles[cell] = tile(self._land.at(cell), self._marks.get(cell, BARE), self.look)
        return self._tiles[cell]

    def _heading(self) -> Row:
        at, (xs, ys), board = self.plan, self.window, self._scene.board
        more = [(xs[0] > 0, xs.stop < board.width, " ←→↔"), (ys[0] > 0, ys.stop < board.height, " ↑↓↕")]
        arrows = "".join(glyphs[before + 2 * after] for before, after, glyphs in more)
        names = (Span(column_name(x).center(at.across), "key" if x == self._scene.cursor[0] else "dim") for x in xs)
        return [Span(arrows.rjust(at.left), "key"), *names]

    def row(self, y: int) -> Row:
        at, window = self.plan, self.window
        number, part = divmod(y - at.top, at.down)
        if y == self._caption_row and self._caption:
            spans = [Span(" " * at.left), *self._caption]
            return fit(spans, self.outer_size.width)
        if y == at.top - 1:
            return self._heading()
        spans = [Span(" " * at.right)]
        if 0 <= number < at.rows:
            row = window.ys[number]
            name = f"{row + 1} " * (part == (at.down - 1) // 2)
            spans = [Span(name.rjust(at.left), "key" if row == self._scene.cursor[1] and name else "dim")]
            for x in window.xs:
                spans += (self._tiles.get((x, row)) or self._tile((x, row)))[part]
        if 0 <= y - at.top < len(self._overview):
            spans += [Span(" "), *self._overview[y - at.top]]
        return spans

    # The mouse

    def _cell_at(self, event: events.MouseEvent) -> Cell | None:
        at = self.plan
        cell = self.origin[0] + (event.x - at.left) // at.across, self.origin[1] + (event.y - at.top) // at.down
        return cell if self.window.holds(cell) else None

    def _report(self, cell: Cell, what: str) -> None:
        self.post_message(MouseAction(lambda: self._point(cell, what)))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if cell := self._cell_at(event):
            self._held = cell if event.button == 1 else None
            self._report(cell, "press" if event.button == 1 else "menu")
        else:
            self._page(event)

    def _page(self, event: events.MouseEvent) -> None:
        """A click on the overview or on the coordinates brings that place to the middle."""
        at, (x, y) = self.plan, self.origin
        across, down = event.x - at.left, event.y - at.top
        if at.overview and event.x > at.right and 0 <= down < at.overview.height:
            x, y = at.overview.cell_at(event.x - at.right - 1, down)
            self._scroll(x - at.columns // 2, y - at.rows // 2)
        elif down == -1:
            self._scroll(x + across // at.across - at.columns // 2, y)
        elif -gutter(self._scene.board) <= across < 0:
            self._scroll(x, y + down // at.down - at.rows // 2)

    def _hover(self, cell: Cell | None) -> None:
        if cell != self._hovered:
            self._hovered = cell
            self.touch(self._renew_caption())

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._hover(cell := self._cell_at(event))
        if self._held and event.button == 1 and cell and cell != self._held:
            self._held = cell
            self._report(cell, "drag")

    def on_leave(self) -> None:
        self._hover(None)

    def on_mouse_up(self) -> None:
        if self._held:
            self._report(self._held, "release")
        self._held = None

    def _wheel(self, event: events.MouseEvent, cells: int) -> None:
        sideways = event.shift or event.ctrl
        self._scroll(self.origin[0] + cells * sideways, self.origin[1] + cells * (not sideways))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, -3)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, 3)
