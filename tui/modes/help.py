"""Pages to read: help, and a figure's sheet."""

from collections.abc import Sequence

from rich.cells import cell_len

from engine.base.messages import Text, msg, tr
from engine.grid import GROUND, TERRAIN
from engine.narration import abilities, look, manual
from tui import __version__
from tui.control.controller import Controller
from tui.drawing import fates, ground
from tui.modes.popups import Page, Reader
from tui.text.spans import Row, Span, cut, picked_out, quote_commands, wrap

FIRST_TURN = (
    (msg("Start"), msg("Enter starts the fight. ▶ marks who must act; n selects them.")),
    (msg("Move"), msg("Dots mark the cells in reach. Arrows show a path; Enter walks it.")),
    (msg("Attack"), msg("a aims, with the dice and odds. Tab: target, w: weapon. Enter rolls.")),
    (msg("Abilities"), msg("1 to 9 take up a weapon or an ability, and 0 lists them all.")),
    (msg("Finish"), msg("p passes. Space lists all else that the figure can do. u undoes.")),
    (msg("Mouse"), msg("Click a figure, a card or a key; click a cell twice to go there.")),
    (msg("Tools"), msg("B aims an area, M is a ruler, and Ctrl+P searches every action.")),
)
GM_TOOLS = (
    (msg("GM"), msg("g overrules anything. S shares the table over SSH, E opens the editor, and P the autopilot.")),
    (msg("Replay"), msg("On the start screen, r steps through a fight that you have played.")),
)
RULES = msg("Rules")


def _entries(entries: Sequence[tuple[Text, Text]], width: int, role: str = "key") -> list[Row]:
    indent = max((cell_len(str(name)) for name, _ in entries), default=0) + 2
    rows = ([Span(cut(str(name), indent), role), Span(quote_commands(str(text)))] for name, text in entries)
    return [line for row in rows for line in wrap(row, width, indent)]


def _legend(width: int) -> list[Row]:
    terrain = [(ground.TERRAIN[kind][0], GROUND(name)) for kind, name in TERRAIN.items() if kind in ground.TERRAIN]
    edges = [
        ("▏ _", msg("a thin wall, on the side of a cell or under it")),
        ("┋ ╍", msg("a closed door in a thin wall; ' is an open one")),
        ("║ ═", msg("a window: it stops a blade, but not a shot")),
        (tr("Ja"), msg("a hero; a foe is in capitals. ▸ must act, † has fallen, ? is hidden")),
        ("━ ▃", msg("what is left of its health; a digit beside it counts its tokens")),
        ("▒▒▒", msg("smoke")),
        ("·", msg("in reach of a move")),
        (ground.REGIONS["zone"], msg("a zone, such as fire; the cursor on it names it")),
        (ground.REGIONS["aura"], msg("within a figure's aura")),
        ("*", msg("in the area that is being aimed")),
        (fates.SHOVED, msg("where a push or a pull would end")),
        ("×", msg("the line of fire, and the target")),
        ("!", msg("an enemy who has the shooter in contact")),
        ("✓", msg("a cell from which the shot is free of that")),
    ]
    return _entries([*terrain, *edges], width, "bold")


def show_help(ui: Controller) -> None:
    view, gm = ui.view, ui.view.seat.gm
    lessons = [*FIRST_TURN, *GM_TOOLS * gm]
    lessons += [(msg(topic), msg(text)) for topic, text in view.lessons]
    keys = [(tr("Arrows"), tr("Move the cursor; with Shift, five cells."))]
    keys += [
        (action.key, f"{action.label}: {action.help}") for action in ui.resting.actions() if action.help and action.keys
    ]

    def rules(width: int, typed: str) -> list[Row]:
        found = manual.search(typed)
        own = abilities.explained(view.fight, typed.strip(), begun=True) if typed.strip() else []
        return [row for line in own for row in wrap([Span(line)], width)] + _entries(list(found.items()), width) or [
            [Span(tr("No rule mentions that. Try a word, or a number such as P9."), "dim")]
        ]

    def commands(width: int, typed: str) -> list[Row]:
        return [
            row
            for kind in manual.commands(view)
            for row in wrap([Span(quote_commands(str(manual.usage(kind))))], width, 4)
        ]

    pages: dict[Text, Page] = {
        msg("First turn"): lambda width, typed: [
            *_entries(lessons, width),
            *wrap([Span(tr("Type to look up an ability, a trait or a rule, such as P9."), "dim")], width),
        ],
        msg("Keys"): lambda width, typed: _entries(keys, width),
        msg("Map"): lambda width, typed: _legend(width),
        RULES: rules,
        msg("Commands"): commands,
        msg("About"): lambda width, typed: [
            picked_out(msg("{program}, under the MIT licence."), program=Span(f"Battleboard {__version__}", "bold")),
            [],
            *wrap([Span(str(manual.NOTICE))], width, 0),
        ],
    }
    ui.enter(Reader(ui, tr("Help"), pages, searches=RULES))


def show_lines(ui: Controller, heading: str, lines: Sequence[Text]) -> None:
    def page(width: int, typed: str) -> list[Row]:
        parts = (str(line).partition(": ") for line in lines)
        return [
            row
            for head, colon, rest in parts
            for row in wrap([Span(head + colon, "bold" * bool(colon)), Span(rest)], width)
        ]

    ui.enter(Reader(ui, heading, {heading: page}))


def show_sheet(ui: Controller) -> None:
    show_lines(ui, ui.name_of(ui.selected), look.figure(ui.view, ui.selected))
