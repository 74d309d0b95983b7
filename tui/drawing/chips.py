"""A figure's chip: its label on its side's colour, the same wherever it shows."""

import re

from rich.cells import cell_len, set_cell_size

from engine.referee import View
from tui.text.spans import Act, Span

CHIP = 4
"""How wide one is."""


def chip(view: View, who: str, click: Act | None = None, spent: bool = False) -> Span:
    """It is grey when `spent`, and for a figure that has left the board."""
    figure = view.fight.figures.get(who)
    role = f"chip-{figure.side}" if figure and not spent else "chip-spent"
    return Span(f" {view.labels.get(who, '··')} ", role, click)


def shortened(name: str, width: int) -> str:
    """At most so wide. A name that is cut keeps its number."""
    if cell_len(name) <= width:
        return name
    number = found[0] if (found := re.search(r" ?[0-9]{1,3}$", name)) and len(found[0]) + 2 < width else ""
    return set_cell_size(name, max(0, width - len(number) - 1)).rstrip() + "…" + number
