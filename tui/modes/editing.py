"""The editor: tools that paint the map, and keys for the figures and the rest of the encounter."""

from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from engine.board.cells import Cell, cell_name
from engine.board.grid import EDGES, TERRAIN, Board
from engine.board.space import nearest_room
from engine.commands.base import Command
from engine.commands.filing import Import, SaveAs
from engine.commands.ground import BORDERS, COMPASS, GROUNDS, Border, Note, Paint, Resize, Room, Title
from engine.commands.outfitting import Add, stock
from engine.commands.overrides import Place, Remove
from engine.commands.unveiling import Hide, Reveal
from engine.figure import Figure
from engine.files.library import slug
from engine.narration import look
from engine.referee import Preview
from engine.refusal import Refusal
from engine.text import clean
from tui.drawing import ground, preview
from tui.drawing.ground import Mark
from tui.keys import Action
from tui.modes import bindings
from tui.modes.base import Mode
from tui.modes.composing import PickCell, compose
from tui.modes.forms import FigureForm, RulesForm, ask_text
from tui.modes.popups import Item, Menu
from tui.spans import Act, Row, Span, fit, flow, rule, wrap

if TYPE_CHECKING:
    from tui.desk import Desk

TOOLS = {
    "brush": ("b", "Enter or a click paints a cell. Space puts the brush down, to paint as you move."),
    "line": ("l", "Enter at each end, or drag."),
    "rectangle": ("r", "Enter at two corners, or drag."),
    "fill": ("f", "Enter or a click fills all the joined cells of the same kind."),
    "room": ("o", "Enter at two corners, or drag. Tab chooses solid or thin walls."),
    "edge": ("e", "Tab chooses the side. Enter twice for one cell, or at each end of a run; or click or drag."),
}
BORROWED = {"undo", "redo", "zoom", "ruler", "command", "help", "theme", "ASCII", "player's eyes"}


class Editing(Mode):
    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk)
        self.tool, self.ground, self.border, self.facing, self.thin = "brush", "wall", "wall", "west", False
        self._stroke: list[Cell] = []
        """Where the tool went down, and for the brush every cell since."""

    def valid(self) -> bool:
        return self.desk.view.seat.gm and all(map(self.desk.view.fight.board.holds, self._stroke))

    # Tools

    def intent(self) -> Command:
        here = self.desk.cursor
        first = self._stroke[0] if self._stroke else here
        match self.tool:
            case "room":
                return Room(first, here, self.thin)
            case "edge":
                return Border(self.border, self.facing, first, here)
            case "line" | "rectangle":
                return Paint(self.ground, self.tool, (first, here))
            case "fill":
                return Paint(self.ground, "fill", (here,))
        return Paint(self.ground, "line" if self._stroke else "brush", tuple(self._stroke or [here]))

    def _put_down(self) -> None:
        self._stroke = [self.desk.cursor]

    def _apply(self) -> None:
        command, self._stroke = self.intent(), []
        self.desk.submit(command)

    def _enter(self) -> None:
        self._apply() if self._stroke or self.tool in ("brush", "fill") else self._put_down()

    def cursor_moved(self) -> None:
        if self._stroke and self.tool == "brush":
            self._stroke.append(self.desk.cursor)

    def point(self, cell: Cell, what: str) -> None:
        """A drag makes a whole shape. For a line, a rectangle or a room, so do two clicks."""
        self.desk.put_cursor(cell)
        if what == "menu" or (what == "press" and not self._stroke and cell in self.desk.view.occupants):
            self._figure_menu()
        elif what == "press":
            self._apply() if self._stroke else self._put_down()
        elif what == "drag":
            self.cursor_moved()
        elif self._stroke and (cell != self._stroke[0] or self.tool in ("brush", "fill", "edge")):
            self._apply()

    def _choose(self, setting: str, value: object) -> None:
        setattr(self, setting, value)
        self._stroke = [] if setting == "tool" else self._stroke

    def _turn(self) -> None:
        sides = list(COMPASS)
        self.facing, self.thin = sides[(sides.index(self.facing) + 1) % len(sides)], not self.thin

    def _materials(self) -> list[tuple[str, Span, str, bool, partial[None]]]:
        """For the tool in hand: each material's key, glyph, name, whether it is chosen, and how to choose it."""
        if self.tool == "edge":
            return [
                (
                    str(key),
                    Span(ground.FLAT_EDGES.get(kind or "", "   "), "door"),
                    EDGES.get(kind or "", "none"),
                    name == self.border,
                    partial(self._choose, "border", name),
                )
                for key, (name, kind) in enumerate(BORDERS.items(), 1)
            ]
        return [
            (
                str(key),
                Span(*ground.TERRAIN.get(kind, (" . ", "dim"))),
                TERRAIN[kind].removesuffix(" ground").removeprefix("partial ").removeprefix("closed "),
                name == self.ground,
                partial(self._choose, "ground", name),
            )
            for key, (name, kind) in enumerate(GROUNDS.items(), 1)
            if self.tool != "room"
        ]

    # Figures

    def _pointed(self) -> Figure:
        if not (figure := self.desk.view.occupants.get(self.desk.cursor)):
            raise Refusal("Put the cursor on a figure first.")
        return figure

    def _add(self, name: str, figure: Figure) -> None:
        at = nearest_room(self.desk.view.fight, replace(figure, name=""), self.desk.cursor) or self.desk.cursor
        self.desk.submit(Add(name, at))
        self.desk.put_cursor(at)

    def _bestiary(self) -> None:
        view = self.desk.view
        items = [
            Item(
                name,
                partial(self._add, name, each),
                f"{each.side} · {', '.join(weapon.name for weapon in each.weapons)}",
            )
            for name, each in (stock(view.play).figures | view.fight.figures).items()
        ]
        self.desk.enter(Menu(self.desk, f"Add a figure at {cell_name(self.desk.cursor)}", items))

    def _move(self) -> None:
        name = self._pointed().name
        self.desk.enter(PickCell(self.desk, f"Move {name}", lambda cell: self.desk.submit(Place(name, cell))))

    def _hide(self) -> None:
        figure = self._pointed()
        self.desk.submit(Reveal(figure.name) if figure.hidden else Hide(figure.name))

    def _figure_actions(self) -> list[Action]:
        desk, figure = self.desk, self.desk.view.occupants.get(self.desk.cursor)
        action = partial(Action, ready=bool(figure))
        return [
            action(("i",), "edit figure", lambda: desk.enter(FigureForm(desk, self._pointed().name))),
            action(("d",), "duplicate", lambda: self._add(self._pointed().name, self._pointed())),
            action(("m",), "move", self._move),
            action(("h",), "reveal" if figure and figure.hidden else "hide", self._hide),
            action(("x", "delete"), "remove", lambda: desk.submit(Remove(self._pointed().name))),
        ]

    def _figure_menu(self) -> None:
        items = [Item.of(action) for action in (*self._figure_actions(), *self._encounter_actions()) if action.ready]
        self.desk.enter(
            Menu(self.desk, f"{cell_name(self.desk.cursor)}: {look.cell(self.desk.view, self.desk.cursor)}", items)
        )

    # The encounter

    def _note(self) -> None:
        desk, here = self.desk, self.desk.cursor
        text = desk.view.fight.notes.get(cell_name(here), "")
        items = [Item("take the note away", partial(desk.submit, Note(here)))] * bool(text)
        desk.enter(
            Menu(desk, f"Note at {cell_name(here)}", items, lambda typed: desk.submit(Note(here, clean(typed))), text)
        )

    def _save(self, name: str) -> None:
        try:
            self.desk.submit(SaveAs(name))
        except Refusal:
            shelf = self.desk.view.play.shelf
            if not (shelf and shelf.place(SaveAs(name).name).exists()):
                raise
            items = [
                Item("no, keep it", lambda: None),
                Item("yes, replace it", partial(self.desk.submit, SaveAs(name, True))),
            ]
            self.desk.enter(Menu(self.desk, f"{name} exists. Replace it?", items))

    def _import(self) -> None:
        desk, shelf = self.desk, self.desk.view.play.shelf
        items = [Item(name, partial(desk.submit, Import((name,)))) for name in (shelf.files() if shelf else ())]
        desk.enter(
            Menu(
                desk,
                "Import a map, a roster or a character",
                items,
                lambda path: desk.submit(Import((path.strip("'\""),))),
            )
        )

    def _encounter_actions(self) -> list[Action]:
        desk, fight = self.desk, self.desk.view.fight
        return [
            Action(("a",), "add figure", self._bestiary, rank=0),
            Action(("n",), "note", self._note, rank=2),
            Action(("R",), "rules", lambda: desk.enter(RulesForm(desk)), rank=2),
            Action(("s",), "resize", partial(compose, desk, Resize), rank=2),
            Action(("t",), "title", partial(ask_text, desk, "Title", Title, fight.title), rank=2),
            Action(("I",), "import", self._import, rank=2),
            Action(
                ("w",),
                "save as",
                lambda: desk.enter(Menu(desk, "Write an encounter file", [], self._save, f"{slug(fight.title)}.toml")),
                rank=2,
            ),
        ]

    def actions(self) -> list[Action]:
        cancel = Action(
            ("escape",), "cancel", partial(self._choose, "tool", self.tool), ready=bool(self._stroke), rank=0
        )
        return [
            Action(
                ("enter",),
                "finish" if self._stroke else "paint" if self.tool in ("brush", "fill") else "begin",
                self._enter,
                rank=0,
            ),
            Action(
                (" ",),
                "brush up" if self._stroke else "brush down",
                self._apply if self._stroke else self._put_down,
                ready=self.tool == "brush",
            ),
            Action(
                ("tab",), "side" if self.tool == "edge" else "walls", self._turn, ready=self.tool in ("edge", "room")
            ),
            *self._figure_actions(),
            *self._encounter_actions(),
            *(Action((key,), tool, partial(self._choose, "tool", tool), rank=2) for tool, (key, _) in TOOLS.items()),
            *(Action((key,), name, choose, rank=2) for key, _, name, _, choose in self._materials()),
            *(action for action in bindings.general(self.desk) if action.label in BORROWED),
            cancel,
            self.back("done")._replace(ready=not self._stroke),
        ]

    # Drawing

    def board(self) -> Board:
        showing = self._stroke or self.tool == "edge"
        seen = self.desk.foresee(self.intent()) if showing else None
        return seen.after.board if isinstance(seen, Preview) else super().board()

    def marks(self) -> dict[Cell, Mark]:
        return dict.fromkeys(self._stroke[:1], Mark("•", "key", "path"))

    def side(self, width: int, height: int) -> list[Row]:
        def option(key: str, name: str, chosen: bool, choose: Act, *before: Span) -> Row:
            return [Span(key, "key", choose), *before, Span(" "), Span(name, "chosen" * chosen, choose)]

        tools = [
            option(key, tool, tool == self.tool, partial(self._choose, "tool", tool))
            for tool, (key, _) in TOOLS.items()
        ]
        materials = [
            fit(option(key, name, chosen, choose, Span(" "), glyph), width // 2)
            for key, glyph, name, chosen, choose in self._materials()
        ]
        if self.tool == "edge":
            materials += [
                option("", side, side == self.facing, partial(self._choose, "facing", side)) for side in COMPASS
            ]
        elif self.tool == "room":
            materials = [
                option("", name, thin == self.thin, partial(self._choose, "thin", thin))
                for name, thin in (("solid walls", False), ("thin walls", True))
            ]
        board = self.desk.view.fight.board
        others = [option(action.key, action.label, False, action.run) for action in self._encounter_actions()]
        return [
            rule(width, Span("Editor", "heading"), Span(f" {board.width}×{board.height}", "dim")),
            *flow(tools, width),
            *flow(materials, width, ""),
            rule(width),
            *flow(others, width),
        ]

    def title(self) -> list[Span]:
        here = self.desk.cursor
        return [Span(cell_name(here), "bold"), Span(f" {look.cell(self.desk.view, here)}", "dim")]

    def preview(self, width: int) -> list[Row]:
        if self._stroke and isinstance(seen := self.desk.foresee(self.intent()), Refusal):
            return preview.refused(str(seen), width)
        return wrap([Span(f"{self.tool.title()}: ", "bold"), Span(TOOLS[self.tool][1])], width)
