"""The keys that work now."""

from collections.abc import Sequence

from tui.input.keys import Action
from tui.text.spans import Row, Span, fit, flow


def button(action: Action, ground: str = "") -> Row:
    return [Span(action.key, f"{ground} key", action.run), Span(f" {action.label}", ground, action.run)]


def share_out(actions: Sequence[Action], width: int, height: int = 1) -> tuple[list[Action], list[Action]]:
    """Those that fit in so many rows, and the rest. The last of those that may be left out go first."""
    wanted = [action for action in actions if action.ready and action.rank < 2 and action.keys]
    shown = list(wanted)
    while len(flow(map(button, shown), width - 1)) > height:
        del shown[max(range(len(shown)), key=lambda at: (shown[at].rank, at))]
    return shown, [action for action in wanted if action not in shown]


def footer(actions: Sequence[Action], width: int, height: int) -> list[Row]:
    buttons = [button(action, "on-bar") for action in share_out(actions, width, height)[0]]
    rows = min(flow(buttons, width - 1, " " * 4), flow(buttons, width - 1), key=len)
    return [
        fit([span._replace(role=span.role or "on-bar") for span in [Span(" "), *row]], width, "on-bar") for row in rows
    ]
