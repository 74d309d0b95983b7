"""The keys that work now."""

from collections.abc import Sequence

from tui.input.keys import Action
from tui.text.spans import Row, Span, fit, flow


def button(action: Action, ground: str = "") -> Row:
    return [Span(action.key, f"{ground} key", action.run), Span(f" {action.label}", ground, action.run)]


def footer(actions: Sequence[Action], width: int, height: int) -> list[Row]:
    """In at most so many rows. When they don't all fit, the last of those that may be left out are."""
    shown = [action for action in actions if action.ready and action.rank < 2 and action.keys]
    while len(rows := flow((button(action, "on-bar") for action in shown), width - 1)) > height:
        spare = [number for number, action in enumerate(shown) if action.rank]
        if not spare:
            break
        del shown[spare[-1]]
    roomy = flow((button(action, "on-bar") for action in shown), width - 2, " " * 4)
    rows = roomy if len(roomy) == len(rows) else rows
    return [
        fit([span._replace(role=span.role or "on-bar") for span in [Span(" "), *row]], width, "on-bar") for row in rows
    ]
