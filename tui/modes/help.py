"""Pages to read: help, and the answer to a command."""

from collections.abc import Sequence

from rich.cells import cell_len

from engine.base.messages import Message, Text, msg, tr
from engine.commands import syntax_of
from engine.narration import abilities, manual
from engine.referee import View
from tui import __version__
from tui.control.controller import Controller
from tui.drawing import pages
from tui.drawing.arsenal import ENTRY
from tui.drawing.legend import legend
from tui.input.keys import Action
from tui.modes.popups import Page, Reader
from tui.text.spans import Row, Span, cut, picked_out, quote_commands, wrap

FIRST_TURN = (
    (msg("Start"), msg("Enter starts the fight. Gold marks who must act; n selects them.")),
    (msg("Move"), msg("Dots mark your reach. Arrows show a path; Enter walks it.")),
    (msg("Attack"), msg("a aims, and shows the odds. Tab: target, w: weapon. Enter rolls.")),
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
ROLES = {"figure": msg("For a figure: NAME: COMMAND"), "gm": msg("For the GM"), "anyone": msg("For anyone")}


def _first_turn(ui: Controller, width: int) -> list[Row]:
    groups = {
        msg("A turn"): FIRST_TURN,
        msg("For the GM"): GM_TOOLS * ui.view.seat.gm,
        msg("In this fight"): tuple((msg(topic), msg(text)) for topic, text in ui.view.lessons),
    }
    column = 1 + max(cell_len(str(name)) for name, _ in FIRST_TURN)
    rows = _sections({title: pages.named(each, width, least=column) for title, each in groups.items()}, width)
    return [*rows, [], *wrap([Span(tr("Type to look up an ability, a trait or a rule, such as P9."), "dim")], width)]


def _sections(sections: dict[Message, list[Row]], width: int) -> list[Row]:
    return [row for title, rows in sections.items() for row in pages.section(title, rows, width)][1:]


def _keys(ui: Controller, width: int) -> list[Row]:
    """In three columns: the key, its name, and what it does."""
    arrows = Action((tr("Arrows"),), tr("cursor"), ui.leave, tr("Move the cursor; with Shift, five cells."))
    actions = [arrows, *(each for each in ui.resting.actions() if each.help and each.keys and each.name != ENTRY)]
    figure, screen = (
        {(each.keys, each.label) for each in some} for some in (ui.figure_actions(), ui.frame.own_actions())
    )
    keys, names = (max(cell_len(getattr(each, part)) for each in actions) for part in ("key", "label"))
    own, table, looks = (list[tuple[Row, Text]]() for _ in range(3))
    for each in actions:
        label = [Span(f" {cut(each.key, keys)} ", "key"), Span(each.label, "bold")]
        known_by = each.keys, each.label
        (own if known_by in figure else looks if known_by in screen else table).append((label, each.help))
    groups = {msg("The selected figure"): own, msg("The table"): table, msg("This screen"): looks}
    column = min(keys + names + 2, 2 * width // 5)
    return _sections({title: pages.labelled(entries, width, column) for title, entries in groups.items()}, width)


def _commands(view: View, width: int) -> list[Row]:
    sections: dict[Message, list[Row]] = {}
    for kind in manual.commands(view):
        entry = [Span(f" {syntax_of(kind).usage}", "key")], tr(kind.summary())
        sections.setdefault(ROLES[kind.role], []).extend(pages.labelled([entry], width, 2 * width // 5))
    return _sections(sections, width)


def show_help(ui: Controller) -> None:
    view = ui.view

    def rules(width: int, typed: str) -> list[Row]:
        found = {number: quote_commands(text) for number, text in manual.search(typed).items()}
        own = abilities.explained(view.fight, typed.strip(), begun=True) if typed.strip() else []
        return [row for line in own for row in wrap([Span(line)], width)] + pages.named(list(found.items()), width) or [
            [Span(tr("No rule mentions that. Try a word, or a number such as P9."), "dim")]
        ]

    tabs: dict[Text, Page] = {
        msg("First turn"): lambda width, typed: _first_turn(ui, width),
        msg("Keys"): lambda width, typed: _keys(ui, width),
        msg("Map"): lambda width, typed: legend(width, ui.look),
        RULES: rules,
        msg("Commands"): lambda width, typed: _commands(view, width),
        msg("About"): lambda width, typed: [
            picked_out(msg("{program}, under the MIT licence."), program=Span(f"Battleboard {__version__}", "bold")),
            [],
            *wrap([Span(str(manual.NOTICE))], width, 0),
        ],
    }
    ui.enter(Reader(ui, tr("Help"), tabs, searches=RULES))


def show_lines(ui: Controller, heading: str, lines: Sequence[Text]) -> None:
    def page(width: int, typed: str) -> list[Row]:
        parts = (str(line).partition(": ") for line in lines)
        return [
            row
            for head, colon, rest in parts
            for row in wrap([Span(head + colon, "bold" * bool(colon)), Span(rest)], width)
        ]

    ui.enter(Reader(ui, heading, {heading: page}))
