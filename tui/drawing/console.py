"""Under the map: what the mode has to say, and the log."""

from typing import TYPE_CHECKING

from tui.drawing import preview
from tui.spans import Row, Span, clickable, rule, wrap

if TYPE_CHECKING:
    from tui.desk import Desk

LOG_WIDTH = 118
"""Longer rows are hard to follow."""


def console(desk: "Desk", width: int, height: int, with_log: bool = True) -> list[Row]:
    """The preview takes the rows it needs, and the log has the rest."""
    inner = max(1, width - 2)
    refusal = (
        preview.refused(desk.message, inner)
        if desk.message
        else wrap([Span(desk.notice, "good")], inner)
        if desk.notice
        else []
    )
    if desk.coach and not refusal and (tip := desk.coach.tip(desk)):
        refusal = wrap([Span("Tip: ", "good bold"), Span(tip, "good")], inner)
    body = [row for row in desk.mode.preview(inner) if row not in refusal]
    body = body[: max(1, height - 1 - len(refusal))] + refusal
    rows = [rule(width, *desk.mode.title()), *([Span(" "), *row] for row in body)]
    if (room := height - len(rows) - 1) > 0 and with_log:
        log = desk.log.rows(min(inner, LOG_WIDTH), room)
        title = f"Log, {desk.log.back} rows back" if desk.log.back else "Log · PgUp scrolls, L shows all"
        rows += clickable([rule(width, Span(title, "dim"))], desk.show_log)
        rows += [[]] * (room - len(log)) + [[Span(" "), *row] for row in log]
    return rows
