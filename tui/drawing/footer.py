"""The keys that work now."""

from collections.abc import Sequence

from rich.cells import cached_cell_len

from tui.input.keys import Action
from tui.text.spans import Row, Span, fit, flow


def button(action: Action, ground: str = "") -> Row:
    return [Span(action.key, f"{ground} key", action.run), Span(f" {action.label}", ground, action.run)]


def claimants(actions: Sequence[Action]) -> list[Action]:
    return [action for action in actions if action.ready and action.rank < 2 and action.keys]


def share_out(actions: Sequence[Action], width: int) -> tuple[list[Action], list[Action]]:
    """Those that fit in a row, and the rest. The last of those that may be left out go first."""
    wanted = claimants(actions)
    sizes = [cached_cell_len(f"{action.key} {action.label}  ") for action in wanted]
    kept, over = sorted(range(len(wanted)), key=lambda at: wanted[at].rank), sum(sizes) - 1 - width
    while over > 0 and len(kept) > 1:
        over -= sizes[kept.pop()]
    return [wanted[at] for at in sorted(kept)], [action for at, action in enumerate(wanted) if at not in kept]


def footer(actions: Sequence[Action], width: int) -> list[Row]:
    buttons = [button(action, "on-bar") for action in share_out(actions, width)[0]]
    rows = min(flow(buttons, width - 1, " " * 4), flow(buttons, width - 1), key=len)
    return [
        fit([span if span.role else Span(span.text, "on-bar") for span in [Span(" "), *row]], width, "on-bar")
        for row in rows
    ]
