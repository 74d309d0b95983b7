"""Pages to read: help, a figure's sheet and the whole log."""

from rich.cells import cell_len

from engine.grid import TERRAIN
from engine.narration import look, manual
from tui import __version__
from tui.control.controller import Controller
from tui.control.mode import Mode
from tui.drawing import ground
from tui.modes.popups import MOVES, Page, Reader, framed
from tui.text.spans import Row, Span, cut, quote_commands, wrap

FIRST_TURN = (
    ("Start", "Enter starts the fight. ▶ marks who must act; n selects them."),
    ("Move", "Dots mark the cells in reach. Arrows show a path; Enter walks it."),
    ("Attack", "a aims, with the dice and odds. Tab: target, w: weapon. Enter rolls."),
    ("Finish", "p passes. Space lists all else that the figure can do. u undoes."),
    ("Mouse", "Click a figure, a card or a key; click a cell twice to go there."),
    ("Tools", "B aims an area, M is a ruler, and Ctrl+P searches every action."),
)
GM_TOOLS = (
    ("GM", "g overrules anything. S shares the table over SSH, E opens the editor, and P the autopilot."),
    ("Replay", "On the start screen, r steps through a fight that you have played."),
)


def _entries(entries: list[tuple[str, str]], width: int, role: str = "key") -> list[Row]:
    indent = max((cell_len(name) for name, _ in entries), default=0) + 2
    rows = ([Span(cut(name, indent), role), Span(quote_commands(text))] for name, text in entries)
    return [line for row in rows for line in wrap(row, width, indent)]


def _legend(width: int) -> list[Row]:
    terrain = [(ground.TERRAIN[kind][0], name) for kind, name in TERRAIN.items() if kind in ground.TERRAIN]
    edges = [
        ("▏ _", "a thin wall, on the side of a cell or under it"),
        ("┋ ╍", "a closed door in a thin wall; ' is an open one"),
        ("║ ═", "a window: it stops a blade, but not a shot"),
        ("Ja", "a hero; a foe is in capitals. ▸ must act, † has fallen, ? is hidden"),
        ("·", "in reach of a move"),
        ("×", "the line of fire, and the target"),
        ("!", "an enemy who has the shooter in contact"),
        ("✓", "a cell from which the shot is free of that"),
    ]
    return _entries(terrain + edges, width, "bold")


def show_help(ui: Controller) -> None:
    play, gm = ui.view.play, ui.view.seat.gm
    lessons = [*FIRST_TURN, *GM_TOOLS * gm, *(lesson for system in play.systems for lesson in system.lessons)]
    keys = [("Arrows", "Move the cursor; with Shift, five cells.")]
    keys += [
        (action.key, f"{action.label}: {action.help}") for action in ui.resting.actions() if action.help and action.keys
    ]

    def rules(width: int, typed: str) -> list[Row]:
        found = manual.search(typed)
        return _entries(list(found.items()), width) or [
            [Span("No rule mentions that. Try a word, or a number such as P9.", "dim")]
        ]

    def commands(width: int, typed: str) -> list[Row]:
        return [
            row
            for kind in manual.commands(play, gm)
            for row in wrap([Span(quote_commands(manual.usage(kind)))], width, 4)
        ]

    pages: dict[str, Page] = {
        "First turn": lambda width, typed: [
            *_entries(lessons, width),
            *wrap([Span("Type a word or a number, such as P9, to look up a rule.", "dim")], width),
        ],
        "Keys": lambda width, typed: _entries(keys, width),
        "Map": lambda width, typed: _legend(width),
        "Rules": rules,
        "Commands": commands,
        "About": lambda width, typed: [
            [Span(f"Battleboard {__version__}", "bold"), Span(", under the MIT licence.")],
            [],
            *wrap([Span(manual.NOTICE)], width, 0),
        ],
    }
    ui.enter(Reader(ui, "Help", pages, searches="Rules"))


def show_lines(ui: Controller, heading: str, lines: list[str]) -> None:
    def page(width: int, typed: str) -> list[Row]:
        parts = (line.partition(": ") for line in lines)
        return [
            row
            for head, colon, rest in parts
            for row in wrap([Span(head + colon, "bold" * bool(colon)), Span(rest)], width)
        ]

    ui.enter(Reader(ui, heading, {heading: page}))


def show_sheet(ui: Controller) -> None:
    show_lines(ui, ui.selected, look.figure(ui.view, ui.selected))


class WholeLog(Mode):
    def wheel(self, rows: int) -> None:
        self.ui.log.scroll(rows)

    def press(self, key: str) -> None:
        if key in MOVES:
            self.wheel(MOVES[key])
        else:
            super().press(key)

    def popup(self, width: int, height: int) -> list[Row]:
        foot = [
            Span("▲ earlier ", "key", lambda: self.wheel(-height // 2)),
            Span("▼ later", "key", lambda: self.wheel(height // 2)),
        ]
        return framed("Log", self.ui.log.rows(width - 4, height - 2), width, foot)


def show_log(ui: Controller) -> None:
    ui.enter(WholeLog(ui))
