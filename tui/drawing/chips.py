"""A figure's chip: its label on its side's colour, the same wherever it shows."""

from engine.referee import View
from tui.text.spans import Act, Span

CHIP = 4
"""How wide one is."""


def chip(view: View, who: str, click: Act | None = None, spent: bool = False) -> Span:
    """It is grey when `spent`, and for a figure that has left the board."""
    figure = view.fight.figures.get(who)
    role = f"chip-{figure.side}" if figure and not spent else "chip-spent"
    return Span(f" {view.labels.get(who, '··')} ", role, click)
