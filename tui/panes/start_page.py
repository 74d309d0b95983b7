"""How the start screen looks: its name, the list of choices, and a picture of the chosen fight."""

from collections.abc import Callable
from typing import NamedTuple

from rich.cells import cell_len

from engine.base.language import naming
from engine.base.messages import tr
from engine.referee import View
from engine.table import Table
from tui.drawing import preview
from tui.drawing.die import die
from tui.drawing.menu import grounded
from tui.drawing.wordmark import WORDMARK
from tui.input.keys import Action
from tui.panes import picture
from tui.text.spans import Act, Row, Span, beside, clickable, fit, width_of, wrap

BLANK: Row = []
ROOMY = 14
"""The rows that the large die, the headings and the gaps take."""
WIDEST = 160
NARROWEST = 60
"""Below this there is no room for a picture."""


class Choice(NamedTuple):
    group: str
    title: str
    note: str
    view: Callable[[], View | None]
    """What its picture shows."""
    run: Act
    others: tuple[Action, ...] = ()
    """What else can be done with it."""
    aside: str = ""


def _panel(rows: list[Row], width: int, height: int) -> list[Row]:
    return [grounded("on-panel", row, width) for row in (rows + [BLANK] * height)[:height]]


def _listed(choices: list[Choice], at: int, width: int, height: int, roomy: bool) -> list[Row]:
    rows, end = list[Row](), 0
    for number, choice in enumerate(choices):
        if not number or choice.group != choices[number - 1].group:
            rows += [*[BLANK] * roomy, [Span(f" {choice.group}", "dim bold")]]
        here = number == at
        role, lead = ("chip-now", " ▶ ") if here else ("", "   ")
        lines = wrap([Span(lead + choice.title, role)], width - 1, len(lead))
        if (gap := width - 1 - width_of(lines[-1]) - cell_len(choice.aside)) > 1:
            lines[-1].append(Span(" " * gap + choice.aside, role or "dim"))
        lines = [fit([span._replace(role=span.role or role) for span in line], width, role) for line in lines]
        rows += clickable(lines, choice.run)
        end = len(rows) if here else end
    return rows[max(0, min(end + 1, len(rows)) - height) :]


def _shown(choice: Choice, width: int, height: int, roomy: bool, filled: bool) -> list[Row]:
    """The chosen fight: its name and its line, its picture, and who is in it."""
    edge = 1 + roomy
    inner, gap, view = width - 2 * edge, [BLANK] * roomy, choice.view()
    rows = [*gap, *wrap([Span(choice.title, "heading")], inner, 0), *wrap([Span(choice.note)], inner, 0), BLANK]
    if view:
        naming(Table(view.fight).shipped)
        names = [*gap, *picture.cast(view, inner, max(2, height // 7)), *gap]
        room = height - len(rows) - len(names)
        drawn = picture.picture(view, inner, room, filled)
        spare = room - len(drawn)
        rows += [*[BLANK] * (spare // 2), *drawn, *[BLANK] * (spare - spare // 2), *names]
    return clickable([[Span(" " * edge), *row] for row in rows], choice.run)


def start_page(choices: list[Choice], at: int, message: str, filled: bool, width: int, height: int) -> list[Row]:
    margin, width = Span(" " * (max(0, width - WIDEST) // 2)), min(width, WIDEST)
    roomy = height >= len(choices) + ROOMY
    words = [
        *[BLANK] * roomy,
        *(WORDMARK if roomy and filled and width > 70 else [[Span(tr("BATTLEBOARD"), "heading")]]),
    ]
    motto = [Span(tr("Tabletop fights, with the bookkeeping done for you."), "dim")]
    head = beside(die(5, large=roomy), words + wrap(motto, width - 11, 0), 2)
    head += [BLANK] * (height > len(head) + len(choices) + 3)
    head += preview.refused(message, width) if message else []
    room = max(1, height - len(head) - roomy)
    left = width if width < NARROWEST else max(29, min(44, width * 36 // 100))
    rows = _panel(_listed(choices, at, left, room, room >= len(choices) + 6), left, room)
    if right := max(0, width - left - 1):
        rows = beside(rows, _panel(_shown(choices[at], right, room, roomy, filled), right, room))
    return [[margin, *row] for row in head + rows]
